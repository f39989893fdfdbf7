"""Large levels of the corpus."""

import json
import os
import unittest

import pages
from browser import Keys, ViewerTest, numbers, skip


class Corpus(ViewerTest):
    def islands_of(self, name):
        self.open(pages.corpus_level(name))
        return json.loads(pages.navbake("dump", f"{name}.nav", "--json"))["layers"][0]["islands"]

    def test_every_island_of_truck_town_has_a_colour_of_its_own(self):
        islands = self.islands_of("truck_town")
        self.assertEqual(len(self.entries("islands")), len(islands))
        colours = {swatch.value_of_css_property("background-color") for swatch in self.find_all("#islands .swatch")}
        self.assertEqual(len(colours), len(islands))

    def test_gran_paradiso_answers_a_long_path_and_a_click(self):
        largest, second = self.islands_of("gran_paradiso")[:2]
        self.press("Island 2", "islands")
        self.assertEqual(self.row("record", "Component"), str(second["component"]))

        start = ",".join(map(str, largest["position"]))
        corner = json.loads(pages.navbake("dump", "gran_paradiso.nav", "--json", "--near=%g,%g,%g" % tuple(second["position"])))
        self.open(pages.corpus_level("gran_paradiso"), f"from={start}&view={start},150,0,1.5")
        self.click_at([value + step for value, step in zip(largest["position"], (3, 0, 3))])
        goal = self.find("#to").get_attribute("value")
        self.assert_near(numbers(goal), largest["position"], 15)
        for goal in [goal, ",".join(map(str, corner["centre"]))]:
            self.find("#to").send_keys(Keys.CONTROL + "a" + Keys.NULL, goal, Keys.ENTER)
            self.settle()
            expected = pages.path("gran_paradiso.nav", start, goal)
            self.assertIn(expected["why"]["message"] if "why" in expected else f"{expected['length']:.2f} m", self.text("#path"))


if __name__ == "__main__":
    if not os.environ.get("NAVBAKE_CORPUS"):
        skip("NAVBAKE_CORPUS is not set")
    unittest.main()
