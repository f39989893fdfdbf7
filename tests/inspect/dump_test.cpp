#include "inspect/dump/dump.hpp"

#include "inspect/blobs.hpp"
#include "kit/catch.hpp"
#include "pipeline/value.hpp"

namespace navbake::test {
namespace {

using pipeline::parse_json;
using pipeline::Value;

std::string dumped(const blob::Model& model, const inspect::DumpSettings& settings) {
    std::string text;
    inspect::dump(*file_of(model), settings, [&](std::string_view part) { text += part; });
    return text;
}

Value first_layer(const blob::Model& model) { return parse_json(dumped(model, {.json = true}))["layers"].items.at(0); }

TEST_CASE("dump counts each kind of layer") {
    const Value walk = first_layer(floor_plan({"##~.#"}));
    CHECK(walk["kind"].text == "walk");
    CHECK(walk["regions"].number == 4);
    CHECK(walk["area"].number == 16);
    CHECK(walk["links"].number == 4);
    CHECK(walk["components"].number == 2);
    CHECK(walk["open_edges"].number == 12);
    CHECK(walk["area_types"].items.at(1)["area"].number == 4);

    const Value fly = first_layer(flight_boxes({{{0, 0, 0}, {2, 2, 2}}, {{2, 0, 0}, {5, 1, 1}}}));
    CHECK(fly["volume"].number == Approx(11));
    CHECK(fly["links"].number == 2);

    const Value graph = first_layer(waypoint_row());
    CHECK(graph["nodes"].number == 3);
    CHECK(graph["links"].number == 4);
}

TEST_CASE("dump accounts for every byte, and for what sharing saves") {
    blob::Model model = floor_plan(std::vector<std::string>(16, std::string(16, '#')));
    model.layers[0].pieces[0].normals.assign(256, 0x1234);
    const Value root = parse_json(dumped(model, {.json = true}));
    double total = 0;
    for (const Value& section : root["sections"].items) total += section.number;
    CHECK(total == root["bytes"].number);

    const Value& layer = root["layers"].items.at(0);
    CHECK(layer["link_array"]["entries"].number == 1024);
    CHECK(layer["link_array"]["stored"].number < 1024);
    CHECK(layer["link_array"]["bytes_saved"].number > 0);
    CHECK(layer["normal_palette"]["entries"].number == 1);
    CHECK(layer["normal_palette"]["bytes_saved"].number == 510);
}

TEST_CASE("a full dump lists the regions that exist") {
    blob::Model model = floor_plan({"###"});
    model.layers[0].removed = {1};
    const Value layer = parse_json(dumped(model, {.json = true, .full = true}))["layers"].items.at(0);
    CHECK(layer["records"].items.size() == 2);
    CHECK(layer["links"].number == 0);
    CHECK(mentions(dumped(model, {.full = true}), "corners      4,0,0 4,0,2 6,0,2 6,0,0\n"));
}

TEST_CASE("dump finds the region near a point in the input's axes") {
    blob::Model model = floor_plan({"#~"});
    model.up = Axis::z;
    const blob::File file = file_of(model);
    const Value record = parse_json(inspect::dump_near(file.layer(), {1, 3, 50}, true));
    CHECK(record["area_type"].text == "water");
    CHECK(record["distance"].number == 50);
    CHECK(numbers_of(record["centre"]) == std::vector<double>{1, 3, 0});
    CHECK(error_of([&] { (void)inspect::dump_region(file.layer(), 2, false); }).code() == Exit::bad_settings);
}

TEST_CASE("a name cannot steer the terminal") {
    blob::Model model = floor_plan({"#"});
    model.parts = {{"deck\x1b[2J\nB"}};
    CHECK(mentions(dumped(model, {}), "deck?[2J?B"));
}

}  // namespace
}  // namespace navbake::test
