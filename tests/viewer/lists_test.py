"""Islands, links and parts."""

import json
import statistics
import unittest

import pages
from browser import ViewerTest, numbers

LADDER, JUMP, NO_WAY_IN = (255, 240, 90), (255, 64, 204), (255, 30, 30)


def first_layer(blob):
    return json.loads(pages.navbake("dump", blob, "--json"))["layers"][0]


class Islands(ViewerTest):
    def test_islands_are_listed_by_size_and_can_be_visited(self):
        self.open(pages.rooms(), up="z")
        islands = first_layer("rooms.nav")["islands"]
        sizes = [float(entry.split()[2]) for entry in self.entries("islands")]
        self.assertEqual(len(sizes), len(islands))
        self.assertEqual(sizes, sorted(sizes, reverse=True))
        self.press("Island 2", "islands")
        self.assert_near(numbers(self.address()["view"])[:3], (27, 1005, 0), 0.1)
        self.assertEqual(self.row("record", "Component"), str(islands[1]["component"]))
        self.assertIn("island 2", self.text("#legend"))

    def test_the_legend_names_the_area_types(self):
        self.open(pages.level(), "colour=area")
        self.assertIn("water", self.text("#legend"))

    def test_the_top_of_the_crate_has_no_way_in(self):
        self.open(pages.level(), "jumps=off")
        top = next(place for place in first_layer("level.nav")["no_way_in"] if 0.5 < place["position"][1] < 2)["position"]
        self.assertTrue(any(entry.startswith("No way in") for entry in self.entries("places")))
        self.open(pages.level(), "jumps=off&view=%g,%g,%g,12,0,1.2" % tuple(top))
        self.assertGreater(self.count_near(top, 4, NO_WAY_IN), 20)
        self.click_at(top)
        self.assertIn("No way in", self.row("record", "Cut off"))


class Links(ViewerTest):
    def ends_of(self, label):
        self.open(pages.level())
        self.entries("links")
        self.press(label, "links")
        points = self.find_all("#record dd")[2:4]
        return [numbers(self.driver.execute_script("return arguments[0].lastChild.data", cell)) for cell in points]

    def test_a_two_way_ladder_has_two_heads_and_rungs_and_can_be_clicked(self):
        ends = self.ends_of("ladder")
        middle = [(a + b) / 2 for a, b in zip(*ends)]
        self.open(pages.level(), "view=%g,%g,%g,20,0.6,0.4" % tuple(middle))
        # A bare line would have 2 pixels for each of its length.
        for end in ends:
            self.assertGreater(self.count_near(end, 9, LADDER), 1.5 * 2 * 9)
        self.assertGreater(self.count_near(middle, 9, LADDER), 1.3 * 2 * 19)
        self.click_at(middle)
        self.assertEqual(self.text("#record h2"), "Link: ladder")
        self.assertEqual(self.row("record", "Leads"), "both ways")
        self.assertIn("ladder or lift", self.text("#legend"))

    def test_a_jump_shows_from_above_and_is_listed_where_it_lands(self):
        start, end = self.ends_of("jump down")
        self.open(pages.level(), "view=%g,%g,%g,20,0,1.57" % tuple(end))
        self.assertGreater(self.count_near(end, 6, JUMP), 10)
        self.assertEqual(self.count_near(end, 6, LADDER), 0)
        self.click_at([(a + b) / 2 for a, b in zip(start, end)])
        self.assertEqual(self.row("record", "Leads"), "one way")
        self.find_all("#record button")[1].click()
        self.assertIn("jump down from", self.row("record", "Links in"))


class Parts(ViewerTest):
    NAMES = ["west hub", "entrance", "corridor", "east hub", "exit"]

    def test_open_space_is_no_part(self):
        self.open(pages.assembly("fly"), "colour=part&tool=select&source=off&view=16,0,0,90,0,1.57&depth=0.49")
        self.assertEqual(self.entries("parts"), self.NAMES + ["open space"])
        colours = set()
        for point, part in [((16, 2, 17), "open space"), ((1, 2, 1), "west hub"), ((16.5, 2, 0.5), "corridor")]:
            colours.add(statistics.mode(self.pixels_near(point, 2)))
            self.click_at(point)
            self.assertEqual(self.row("record", "Part"), part)
        self.assertEqual(len(colours), 3)
        self.assertEqual([join for join in self.entries("joins") if "open space" not in join],
                         ["west hub – entrance", "west hub – corridor", "corridor – east hub", "east hub – exit"])

    def test_joins_are_named_by_their_parts_and_can_be_visited(self):
        self.open(pages.assembly("walk"))
        self.assertEqual(self.entries("parts"), self.NAMES)
        self.assertEqual(self.entries("joins"),
                         ["west hub – entrance", "west hub – corridor", "corridor – east hub", "east hub – exit"])
        self.press("corridor – east hub", "joins")
        x, _, z = numbers(self.address()["view"])[:3]
        self.assert_near((x, z), (24, 0), 3)
        self.assertEqual(self.text("#record h2"), "Join: corridor – east hub")

    def test_ground_that_was_baked_again_belongs_to_the_part_under_it(self):
        self.open(pages.assembly("walk"), "tool=select&source=off&view=32,0,0,60,0,1.57")
        self.click_at((30, 5, 5))
        self.assertEqual(self.row("record", "Part"), "east hub")


if __name__ == "__main__":
    unittest.main()
