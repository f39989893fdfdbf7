#include <nlohmann/json.hpp>
#include <set>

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

TEST_CASE("dump lists islands by size, places with no way in, traps and links") {
    // A ledge drops to the yard, and the yard to a pit and on to another. A lift joins the yard and a tower both ways.
    blob::Model model = floor_plan({"#.####.#.#.#.##"});
    const auto link = [](RegionId from, double from_x, RegionId to, double to_x, std::uint16_t name = 0) {
        const Vec3 start{from_x, 0, 1}, end{to_x, 0, 1};
        return Join{from, to, start, start, end, end, name == 0 ? JoinKind::jump_down : JoinKind::authored, 0, name};
    };
    model.layers[0].joins = {link(0, 1, 1, 5), link(4, 11, 5, 15), link(5, 15, 6, 19, 2), link(4, 11, 7, 23, 1),
                             link(7, 23, 4, 11, 1)};
    model.layers[0].link_names = {"lift", "chute", "lost"};
    const Json layer = first_layer(model);
    const auto values = [](const Json& list, const auto& of) {
        std::multiset<double> found;
        for (const Json& item : list) found.insert(of(item).template get<double>());
        return found;
    };
    const auto x_of = [](const Json& place) { return place["position"][0]; };
    CHECK((layer["islands"].size() == 2 && layer["islands"][0]["area"] == 32 && layer["islands"][1]["area"] == 8));
    CHECK(values(layer["no_way_in"], x_of) == std::multiset<double>{1});
    CHECK(values(layer["traps"], x_of) == std::multiset<double>{15, 19});
    const Json& links = layer["named_links"];
    CHECK((links[0]["two_way"] == true && links[1]["two_way"] == false && links[2]["placed"] == false));
    const std::string text = dumped(model, {});
    for (const char* row : {"no way in    #0: 4.00 m2 in 1 region, at 1,0,1", "traps ",
                            "chute: 15,0,1 to 19,0,1, one way", "lost: left out"})
        CHECK(mentions(text, row));
}

TEST_CASE("dump names volumes, and covers what a layer records about its source") {
    blob::Model model = floor_plan({"#~.#"});
    model.volumes = {{"dock/pool_01", 1, {{2, -1, 0}, {4, 1, 2}}}};
    blob::Layer& own = model.layers[0];
    own.marks = {{0, {{0, false}}}, {1, {{0, true}}}};
    own.barriers = {{{4, 0, 1}, {6, 0, 1}, {5, 0, 1}, 0.5, BarrierCause::gap}};
    own.occluders = {Triangle{{{5, 0, 0}, {5, 2, 0}, {5, 0, 2}}}};
    const Json root = Json::parse(dumped(model, {.json = true, .full = true}));
    const Json& layer = root["layers"][0];
    CHECK((layer["volumes"][0]["name"] == "dock/pool_01" && layer["volumes"][0]["cost"] == 4));
    CHECK((layer["barriers"][0]["cause"] == "gap" && layer["barriers"][0]["place"] == Json{5, 0, 1}));
    CHECK(layer["occluders"][0][0][0].get<double>() == Approx(5).margin(0.01));
    for (const Json& record : layer["records"])
        CHECK(record.contains("in_volumes") == (record["area_type"] == "water"));
    for (const char* section : {"zones", "barriers", "occluders"}) CHECK(layer["sections"].at(section) > 0);
    CHECK(root["sections"].at("volumes") > 0);
    const std::string text = dumped(model, {.full = true});
    for (const char* row :
         {"dock/pool_01 (water), at 3,0,1", "near_volumes dock/pool_01", "barriers     cause gap measure 0.5"})
        CHECK(mentions(text, row));
}

TEST_CASE("a name sends no control codes to the terminal") {
    blob::Model model = floor_plan({"#"});
    model.parts = {{"deck\x1b[2J\nB"}};
    CHECK(mentions(dumped(model, {}), "deck?[2J?B"));
}

}  // namespace
}  // namespace navbake::test
