#include <nlohmann/json.hpp>

#include "inspect/dump/dump.hpp"

#include "inspect/blobs.hpp"
#include "kit/catch.hpp"
#include "support/json.hpp"

namespace navbake::test {
namespace {

std::string dumped(const blob::Model& model, const inspect::DumpSettings& settings) {
    std::string text;
    inspect::dump(*file_of(model), settings, [&](std::string_view part) { text += part; });
    return text;
}

Json first_layer(const blob::Model& model) { return Json::parse(dumped(model, {.json = true}))["layers"].at(0); }

TEST_CASE("dump counts each kind of layer") {
    const Json walk = first_layer(floor_plan({"##~.#"}));
    CHECK(walk["kind"] == "walk");
    CHECK(walk["regions"] == 4);
    CHECK(walk["area"] == 16);
    CHECK(walk["links"] == 4);
    CHECK(walk["components"] == 2);
    CHECK(walk["open_edges"] == 12);
    CHECK(walk["area_types"].at(1)["area"] == 4);

    const Json fly = first_layer(flight_boxes({{{0, 0, 0}, {2, 2, 2}}, {{2, 0, 0}, {5, 1, 1}}}));
    CHECK(fly["volume"].get<double>() == Approx(11));
    CHECK(fly["links"] == 2);

    const Json graph = first_layer(waypoint_row());
    CHECK(graph["nodes"] == 3);
    CHECK(graph["links"] == 4);
}

TEST_CASE("dump accounts for every byte, and for what sharing saves") {
    blob::Model model = floor_plan(std::vector<std::string>(16, std::string(16, '#')));
    model.layers[0].pieces[0].normals.assign(256, 0x1234);
    const Json root = Json::parse(dumped(model, {.json = true}));
    double total = 0;
    for (const Json& section : root["sections"]) total += section.get<double>();
    CHECK(total == root["bytes"]);

    const Json& layer = root["layers"].at(0);
    CHECK(layer["link_array"]["entries"] == 1024);
    CHECK(layer["link_array"]["stored"] < 1024);
    CHECK(layer["link_array"]["bytes_saved"] > 0);
    CHECK(layer["normal_palette"]["entries"] == 1);
    CHECK(layer["normal_palette"]["bytes_saved"] == 510);
}

TEST_CASE("a full dump lists the regions that exist") {
    blob::Model model = floor_plan({"###"});
    model.layers[0].removed = {1};
    const Json layer = Json::parse(dumped(model, {.json = true, .full = true}))["layers"].at(0);
    CHECK(layer["records"].size() == 2);
    CHECK(layer["links"] == 0);
    CHECK(mentions(dumped(model, {.full = true}), "corners      4,0,0 4,0,2 6,0,2 6,0,0\n"));
}

TEST_CASE("dump finds the region near a point in the input's axes") {
    blob::Model model = floor_plan({"#~"});
    model.up = Axis::z;
    const blob::File file = file_of(model);
    const Json record = Json::parse(inspect::dump_near(file.layer(), {1, 3, 50}, true));
    CHECK(record["area_type"] == "water");
    CHECK(record["distance"] == 50);
    CHECK(record["centre"] == Json{1, 3, 0});
    CHECK(error_of([&] { (void)inspect::dump_region(file.layer(), 2, false); }).code() == Exit::bad_settings);
}

TEST_CASE("a name sends no control codes to the terminal") {
    blob::Model model = floor_plan({"#"});
    model.parts = {{"deck\x1b[2J\nB"}};
    CHECK(mentions(dumped(model, {}), "deck?[2J?B"));
}

}  // namespace
}  // namespace navbake::test
