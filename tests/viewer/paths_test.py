"""Paths, doors, obstacles and recordings."""

import unittest

import pages
from browser import Keys, ViewerTest, numbers

WHITE = (255, 255, 255)
ABOVE_ROOMS = "view=15,1005,0,45,1.571,1.5"


class Paths(ViewerTest):
    def ends(self):
        return [self.find(f"#{end}").get_attribute("value") for end in ("from", "to")]

    def test_two_clicks_give_the_path_of_the_command_line(self):
        self.open(pages.rooms(), ABOVE_ROOMS, up="z")
        self.click_at((3, 1002, 0))
        self.click_at((17, 1002, 0))
        start, goal = self.ends()
        self.assert_near(numbers(start), (3, 1002, 0), 0.15)
        self.assert_near(numbers(goal), (17, 1002, 0), 0.15)
        expected = pages.path("rooms.nav", start, goal)
        self.assertEqual(self.text("#path h2"), f"Path: {expected['length']:.2f} m")
        self.assertGreater(self.count_near(expected["points"][1], 3, WHITE), 10)

    def test_ends_can_be_typed_and_swapped(self):
        self.open(pages.level())
        self.find("#from").send_keys("3,0,2", Keys.TAB)
        self.driver.switch_to.active_element.send_keys("-12,4", Keys.ENTER)
        self.assertIn("three numbers", self.text("#notice"))
        self.driver.switch_to.active_element.send_keys(",0")
        self.press("Swap", "path")
        self.assertEqual(self.ends(), ["-12,4,0", "3,0,2"])
        self.assertEqual(self.text("#notice"), "")
        self.find("#to").send_keys(Keys.ESCAPE)
        self.assertEqual(self.ends(), ["", ""])

    def test_a_click_among_arrows_still_ends_the_path(self):
        self.open(pages.level(), "from=3,0,2&view=0,1.6,10,40,0.6,0.65")
        self.click_at((0, 1.6, 10))
        self.assertIn("Link", self.text("#record h2"))
        self.assert_near(numbers(self.ends()[1]), (0, 1.6, 10), 0.3)

    def test_an_end_that_is_moved_says_so(self):
        self.open(pages.rooms(), "from=3,1005,0&to=17,1005,0&obstacle=2.5,1004.5,0,3.5,1005.5,1", up="z")
        self.assertRegex(self.text("#path p"), r"“from” is 1\.\d m from it")

    def test_a_failed_query_is_repeated_in_its_own_layer(self):
        pages.level()
        pages.navbake("view", "level.nav", "--queries", "-", "-o", "asked.html", stdin="3 0 2  0 1.6 10")
        self.open(pages.FOLDER / "asked.html", "layer=graph")
        self.press("query 1", "warnings")
        self.assertEqual(self.address()["layer"], "walk")

    def test_a_path_names_its_links(self):
        self.open(pages.level(), "from=3,0,2&to=-14.5,5,10.5")
        self.assertEqual(self.row("path", "Links"), "ladder")
        self.entries("doors")
        next(item for item in self.find_all("#doors li") if item.text == "ladder").find_element("tag name", "input").click()
        self.assertEqual(self.text("#path p"), pages.path("level.nav", "3,0,2", "-14.5,5,10.5", "--close=ladder")["why"]["message"])

    def test_no_path_has_its_cause(self):
        self.open(pages.rooms(), ABOVE_ROOMS, up="z")
        self.click_at((17, 1002, 0))
        self.click_at((26, 1002, 0))
        self.assertEqual(self.text("#path h2"), "No path")
        self.assertEqual(self.text("#path p"), pages.path("rooms.nav", *self.ends())["why"]["message"])

    def test_a_closed_door_is_in_the_way_until_it_is_opened(self):
        self.open(pages.rooms(), "from=3,1002,0&to=17,1002,0", up="z")
        self.assertEqual(self.entries("doors"), ["door_1"])
        self.find("#doors input").click()
        self.assertEqual(self.text("#path h2"), "No path")
        self.assertIn("door_1", self.text("#path p"))
        self.driver.switch_to.active_element.send_keys(Keys.SPACE)
        self.assertRegex(self.text("#path h2"), "^Path: ")

    def test_an_obstacle_turns_the_path_aside_or_blocks_it(self):
        self.open(pages.rooms(), ABOVE_ROOMS + "&from=1,1005,0&to=17,1005,0", up="z")
        self.assertEqual(self.text("#path h2"), "Path: 16.00 m")
        self.choose("tool", "obstacle")
        self.click_at((5, 1005, 0))
        self.assertRegex(self.text("#path h2"), r"^Path: 16\.[2-9]")
        self.click_at((10.5, 1005, 0))
        self.assertIn("obstacle", self.text("#path p"))
        for _ in range(2):
            self.press("Remove", "obstacles")
        self.assertEqual(self.text("#path h2"), "Path: 16.00 m")

    def test_paths_are_found_in_flight_and_on_a_graph(self):
        for page, blob, layer, start, goal in [(pages.assembly("fly"), "fly.nav", "fly", "0,0,20", "32,0,-20"),
                                               (pages.level(), "level.nav", "graph", "3,0,2", "-12,4,0")]:
            self.open(page, f"layer={layer}&from={start}&to={goal}")
            self.assertEqual(self.text("#path h2"), f"Path: {pages.path(blob, start, goal, '--layer', layer)['length']:.2f} m")

    def test_a_recording_plays(self):
        self.open(pages.rooms(), ABOVE_ROOMS, up="z")
        before = [self.pixels_near(point, 3) for point in [(2, 1005, 0), (18, 1005.15, 0)]]
        self.find("#recording summary").click()
        self.find("#recording-file").send_keys(str(pages.FOLDER / "rooms.obj"))
        self.wait(lambda: "rooms.obj: it is not the CSV" in self.text("#notice"))
        self.find("#recording-file").send_keys(str(pages.FOLDER / "walk.csv"))
        self.wait(self.find("#play").is_enabled)
        at_the_start = self.pixels_near((18, 1005.15, 0), 3)
        self.assertNotEqual(self.pixels_near((2, 1005, 0), 3), before[0])
        self.find("#play").click()
        self.wait(lambda: self.text("#time-value") == "4.0 s" and self.text("#play") == "Play")
        self.assertNotEqual(self.pixels_near((18, 1005.15, 0), 3), at_the_start)

    def test_a_page_can_hold_its_recording(self):
        pages.rooms()
        pages.navbake("view", "rooms.nav", "--recording", "walk.csv", "-o", "recorded.html")
        self.open(pages.FOLDER / "recorded.html", "time=2", up="z")
        self.assertEqual(self.text("#time-value"), "2.0 s")

    def test_warnings_and_failed_queries_lead_to_their_places(self):
        self.open(pages.troubled())
        failure, warning = self.entries("warnings")
        self.assertIn("query 2: off_mesh", failure)
        self.assertIn("<img>", warning)
        self.press("query 2", "warnings")
        self.assert_near(numbers(self.address()["view"])[:3], (3, 0, 15), 0.01)
        self.assertEqual(self.text("#path p"), pages.path("troubled.nav", "3,0,15", "60,0,15")["why"]["message"])

    def test_names_stay_text(self):
        self.open(pages.troubled(), "select=region:0")
        self.assertEqual(self.row("record", "Part"), pages.MARKUP)
        self.assertEqual(self.find_all("img, script[src], link"), [])


if __name__ == "__main__":
    unittest.main()
