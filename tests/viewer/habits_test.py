"""The address, the keys and the window."""

import unittest

import pages
from browser import WINDOW, Keys, ViewerTest, numbers


class Address(ViewerTest):
    def test_the_address_brings_the_view_back(self):
        self.open(pages.level())
        self.choose("layer", "graph")
        self.choose("section", "x")
        self.choose("layer", "walk")
        self.control("depth").send_keys(Keys.END)
        self.hold("w")
        self.click_at((3, 0, 2))
        self.click_at((10, -0.4, 7.5))
        address, cards, picture = self.address(), self.text("#cards"), self.picture()
        self.assertLessEqual({"view", "layer", "section", "depth", "select", "from", "to"}, address.keys())

        self.open(pages.level(), self.driver.current_url.partition("#")[2])
        self.assertEqual((self.address(), self.text("#cards"), self.text("#notice")), (address, cards, ""))
        scene = (300, 0, *WINDOW)
        pairs = zip(picture.crop(scene).getdata(), self.picture().crop(scene).getdata())
        self.assertLess(sum(abs(sum(a) - sum(b)) > 60 for a, b in pairs), 2000)

    def test_the_layer_follows_an_edit_of_the_address(self):
        self.open(pages.level(), "layer=graph")
        self.assertEqual(self.control("layer").get_attribute("value"), "graph")
        self.assertIn("nodes", self.text("#status"))
        self.driver.execute_script("location.hash = 'layer=walk'")
        self.wait(lambda: "regions" in self.text("#status"))

    def test_a_bad_value_is_named_and_leaves_the_control_as_it_was(self):
        bad = ["layer=attic", "colour=pink", "depth=7", "source=perhaps", "view=1,2", "select=region:99999", "from=a,b,c", "what=1"]
        self.open(pages.level(), "&".join(bad))
        for entry in bad:
            self.assertIn(entry, self.text("#notice"))
        values = [self.control(name).get_attribute("value") for name in ("layer", "colour", "depth")]
        self.assertEqual(values, ["walk", "region", "0.5"])
        self.assertTrue(self.control("source").is_selected())


class Habits(ViewerTest):
    def test_another_layer_keeps_the_view(self):
        self.open(pages.level(), "view=3,0,2,20,1,0.5&section=z&from=3,0,2&to=-12,0,0")
        before = self.address()
        self.choose("layer", "graph")
        self.assertEqual(self.address(), {**before, "layer": "graph"})

    def test_the_keys_move_at_once_and_leave_a_focused_menu_alone(self):
        self.open(pages.level(), "layer=graph")
        first = self.address()["view"]
        self.hold("d")
        second = self.address()["view"]
        self.assertNotEqual(second, first)
        self.driver.execute_script("arguments[0].focus()", self.control("layer"))
        self.hold("w")
        self.assertEqual(self.control("layer").get_attribute("value"), "graph")
        self.assertNotEqual(self.address()["view"], second)
        self.find("#reset").click()
        self.assertEqual(self.address()["view"], first)

    def test_the_axes_and_a_clicked_point_are_those_of_the_input(self):
        for page, up, colour in [(pages.level(), "y", (123, 224, 107)), (pages.rooms(), "z", (107, 168, 255))]:
            self.open(page, up=up)
            above_the_axes = (round(self.find("#canvas").rect["x"]) + 46, WINDOW[1] - 46 - 14)
            self.assert_near(self.picture().getpixel(above_the_axes), colour, 30)
        self.click_at((27, 1003, 0))
        self.assert_near(numbers(self.row("record", "Point")), (27, 1003, 0), 0.15)

    def test_lost_webgl_is_told_and_the_picture_returns(self):
        self.open(pages.level())
        before = self.picture()
        self.driver.execute_script(
            "window.loser = document.getElementById('canvas').getContext('webgl2').getExtension('WEBGL_lose_context');"
            "loser.loseContext()")
        self.wait(lambda: "WebGL" in self.text("#notice"))
        self.driver.execute_script("loser.restoreContext()")
        self.wait(lambda: self.text("#notice") == "")
        self.assertTrue(self.picture() == before)

    def test_a_record_and_a_path_fit_a_small_window(self):
        self.open(pages.level(), "from=3,0,2")
        self.click_at((-3, 0, 10))
        for card in ("record", "path"):
            box = self.find(f"#{card}").rect
            self.assertGreater(box["height"], 80)
            self.assertLessEqual(box["y"] + box["height"], WINDOW[1])
            self.assertLessEqual(box["x"] + box["width"], WINDOW[0])
            self.assertEqual(self.find(f"#{card}").get_property("scrollHeight"), self.find(f"#{card}").get_property("clientHeight"))


if __name__ == "__main__":
    unittest.main()
