#include "kit/catch.hpp"
#include "kit/folders.hpp"
#include "pipeline/config/cascade.hpp"
#include "support/text.hpp"

namespace navbake::pipeline {
namespace {

using test::error_of;
using test::mentions;

Config config_from(std::string_view toml, const SettingGroup& flags = {}) {
    const test::TempFolder folder;
    folder.write("navbake.toml", toml);
    return *Cascade(flags).of_asset(folder / "asset.obj");
}

SettingGroup flags_of(std::initializer_list<std::pair<const char*, const char*>> uses) {
    SettingGroup flags;
    for (const auto& [name, text] : uses) add_flag(flags, *find_setting(name), text);
    return flags;
}

constexpr std::string_view kEverything = R"(
mode = "walk, graph"
cell = 0.25
cell_height = 0.1
radius = 0.4
jump-down = 3
sparse = true
seed = [[1, 2, 3], "-4,5,6"]
bounds = [[-1, -2, -3], [4, 5, 6]]
up = "Z"
scale = 0.01
ignore = ['say "hi"\', "*é*"]
stitch = 3
[area]
Water = "*lake*"
mud = ["a", "b"]
[cost]
water = 4
[[agent]]
name = "human"
[[agent]]
name = "drone"
mode = ["fly"]
radius = 1
seed = [0, 9, 0]
ignore = "net*"
ignore-links = "ladder*"
cost.door.001 = 2
cost."east hub/door" = 3
[[agent.link]]
name = "vent"
from = [0, 0, 0]
to = [1, 0, 0]
[[volume]]
name = "Door_01"
box = [[1, 2, 3], [0, 0, 3]]
)";

}  // namespace

TEST_CASE("a file sets every kind of value") {
    const Settings settings = config_from(kEverything).settings;
    REQUIRE(settings.agents.size() == 2);
    const AgentSettings &human = settings.agents[0], &drone = settings.agents[1];
    CHECK(human.name == "human");
    CHECK(human.modes == std::vector{LayerKind::walk, LayerKind::graph});
    CHECK(human.radius == 0.4);
    CHECK(human.cell_height == 0.1);
    CHECK(human.sparse);
    CHECK(drone.modes == std::vector{LayerKind::fly});
    CHECK(drone.radius == 1.0);
    CHECK(drone.cell == 0.25);
    CHECK(settings.seeds == std::vector<Vec3>{{1, 2, 3}, {-4, 5, 6}});
    CHECK(settings.bounds == Box{{-1, -2, -3}, {4, 5, 6}});
    CHECK(settings.import.up == Axis::z);
    CHECK(settings.import.ignore == std::vector<std::string>{"say \"hi\"\\", "*é*"});
    REQUIRE(settings.import.areas.size() == 2);
    CHECK(settings.import.areas[1].name == "water");
    CHECK(settings.import.areas[1].patterns == std::vector<std::string>{"*lake*"});
    CHECK(settings.area_costs.at("water") == 4);
    CHECK(settings.stitch == 3);
    CHECK(settings.seeds_of(human) == settings.seeds);
    CHECK(settings.seeds_of(drone) == std::vector<Vec3>{{0, 9, 0}});
    CHECK(drone.costs == AreaCosts{{"door.001", 2}, {"east hub/door", 3}});
    CHECK(settings.markup.links.at(0).agents == std::vector<std::string>{"drone"});
    CHECK(settings.markup.volumes.at(0).area == "door");
    CHECK(settings.markup.volumes.at(0).box == Box{{0, 0, 3}, {1, 2, 3}});
}

TEST_CASE("the text in a blob and the text of config read back as the same settings") {
    const Config config = config_from(kEverything);
    const std::string text = to_toml(config.settings);
    CHECK(mentions(text, "cost.water = 4\n"));
    CHECK(to_toml(config_from(text).settings) == text);
    CHECK(to_toml(config_from(explain(config)).settings) == text);
    CHECK(fingerprint(config_from(explain(config)).settings.markup, "") == fingerprint(config.settings.markup, ""));
    CHECK(to_toml(Settings{}).size() < 250);
}

TEST_CASE("the import settings of a blob pass over keys from a newer navbake") {
    const scene::ImportSettings settings =
        import_settings_of("scale = 2\nnovel = 1\narea.mud = ['a']\n[[agent]]\nnew = 1");
    CHECK(settings.scale == 2.0);
    CHECK(settings.areas.at(0).patterns == std::vector<std::string>{"a"});
}

TEST_CASE("an output in a settings file is named from that file's folder") {
    const test::TempFolder folder;
    folder.write("art/navbake.toml", "report = 'logs/../r.json'");
    CHECK(Cascade().of_folder(folder / "art")->run.report == folder / "art/r.json");
}

TEST_CASE("the starter file sets nothing, and each of its lines is valid") {
    const std::string starter = starter_file();
    CHECK(to_toml(config_from(starter).settings) == to_toml(Settings{}));
    std::string enabled = starter;
    for (std::size_t at = 0; (at = enabled.find("\n# ", at)) != std::string::npos;) enabled.erase(at + 1, 2);
    const Settings settings = config_from(enabled).settings;
    CHECK(settings.agents.back().radius == 2.5);
    CHECK(settings.area_costs.at("water") == 4);
}

TEST_CASE("a bad file is refused with its line and the mend") {
    const auto [toml, expected] = GENERATE(table<std::string, std::string>({
        {"\nraduis = 1", ":2: unknown key \"raduis\"; the nearest valid key is \"radius\""},
        {"radius = \"1\"", "radius must be a number from 0 to 100000, not \"1\""},
        {"radius = nan", "not nan"},
        {"cell = 0", "cell must be a number from 0.0001"},
        {"slope = 91", "slope must be"},
        {"stitch = 1.5", "whole number"},
        {"part = 1", "true or false"},
        {"mode = \"swim\"", "walk, fly, graph"},
        {"mode = []", "walk, fly, graph"},
        {"seed = [1, 2]", "points"},
        {"seed = [1, 2, inf]", "points"},
        {"bounds = [[0, 0, 0], [1, 0, 1]]", "apart on every axis"},
        {"ignore = [3]", "globs"},
        {"height = 2020-01-01", "a date or time"},
        {"cost = 4", "cost.water = 4"},
        {"report = \"../r.json\"", "below this file's folder"},
        {"radius = ", ":1: not valid TOML"},
        {"[agent]\nname = \"a\"", "double brackets"},
        {"[[agent]]\nradius = 1", "needs a name"},
        {"[[agent]]\nname = \"a\"\n[[agent]]\nname = \"a\"", ":3: two agents"},
        {"[[agent]]\nname = \"a\"\nscale = 2", ":3: scale is the same for all agents"},
        {"[[rule]]\nradius = 1", "match ="},
        {"[[agent]]\nname = 'a'\nmarkup = 'm.obj'", ":3: markup is the same for all agents"},
        {"[volume]\nname = 'a'", "double brackets"},
        {"[[volume]]\nname = 'door'\nbxo = 1",
         R"(:3: volume "door": unknown key "bxo"; the nearest valid key is "box")"},
        {"[[volume]]\nname = 'door'\nradius = 1", "goes above its first section"},
        {"[[volume]]\nname = 'door'", "either box ="},
        {"[[volume]]\nbox = '0,0,0,1,1,1'", "it needs a type"},
        {"[[volume]]\nname = 'a'\nbox = '0,0,0,0,0,1'", "a line or a point"},
        {"[[volume]]\nblocked = true\ncost = 2\nbox = '0,0,0,1,1,1'", "no agent enters"},
        {"[[link]]\nname = 'a'\nfrom = [0, 0, 0]", "two different ends"},
        {"[[link]]\nname = 'a'\ncost = 0", ":3: link \"a\": cost must be a number"},
        {"[[rule]]\nmatch = \"nothing\"\nradius = -1", ":3: radius must be"},
    }));
    const Error error = error_of([text = toml] { return config_from(text); });
    INFO(error.what());
    CHECK(error.code() == Exit::bad_settings);
    CHECK(mentions(error.what(), "navbake.toml:"));
    CHECK(mentions(error.what(), expected));
}

TEST_CASE("settings are read as Windows saves them") {
    std::string utf16 = "\xFF\xFE";
    for (const char c : std::string_view("\tclimb = 0.5\r\n\r\nheight = 3")) utf16 += {c, '\0'};
    CHECK(config_from(utf16).settings.agents[0].height == 3);
    CHECK(config_from("\xEF\xBB\xBF"
                      "climb = 0.5\r\n")
              .settings.agents[0]
              .climb == 0.5);
}

TEST_CASE("flags are strict about numbers, gather when repeated, and beat every agent") {
    for (const char* text : {"nan", "inf", "0x10", "1m", "1,5", "", "-1"}) {
        CHECK(error_of([&] { return flags_of({{"radius", text}}); }).code() == Exit::bad_settings);
    }
    const SettingGroup flags = flags_of({{"radius", "010"},
                                         {"seed", "-3,0,1"},
                                         {"seed", "7, 8, 9"},
                                         {"area", "mud=c"},
                                         {"area", "mud=d"},
                                         {"sparse", "false"}});
    const Settings settings = config_from(kEverything, flags).settings;
    CHECK(settings.agents[1].radius == 10.0);
    CHECK(!settings.agents[0].sparse);
    CHECK(settings.seeds == std::vector<Vec3>{{-3, 0, 1}, {7, 8, 9}});
    CHECK(settings.import.areas[0].patterns == std::vector<std::string>{"c", "d"});
}

TEST_CASE("settings cascade down the tree, and remember where they came from") {
    const test::TempFolder folder;
    folder.write("navbake.toml", "mantle = 9");
    folder.write("game/navbake.toml",
                 "root = true\nheight = 1\nclimb = 0.1\nslope = 10\nspacing = 5\n"
                 "[[rule]]\nmatch = \"ships/*.glb\"\nmode = \"fly\"");
    folder.write("game/ships/navbake.toml", "climb = 0.2\nslope = 20\nspacing = 6\njump-down = 1");
    folder.write("extra.toml", "slope = 25\njump-down = 2");
    folder.write("game/ships/tug.glb.navbake.toml", "slope = 30\nspacing = 7");
    Cascade cascade(flags_of({{"spacing", "8"}}), folder / "extra.toml");

    const Config tug = *cascade.of_asset(folder / "game/ships/tug.glb");
    const AgentSettings& agent = tug.settings.agents[0];
    CHECK(std::vector{agent.mantle, agent.height, agent.climb, agent.jump_down, agent.slope, agent.spacing} ==
          std::vector<double>{0, 1, 0.2, 2, 30, 8});
    CHECK(agent.modes == std::vector{LayerKind::fly});
    CHECK(tug.origins.at("mode").ends_with("game/navbake.toml:8"));
    CHECK(tug.origins.at("spacing") == "--spacing");
    CHECK(tug.files.size() == 4);

    const AgentSettings other = cascade.of_asset(folder / "game/ships/dock.obj")->settings.agents[0];
    CHECK(other.modes.empty());
    CHECK(other.slope == 25);
}

TEST_CASE("a value that is given but does not hold is listed") {
    const auto [far, near, expected] = GENERATE(table<std::string, std::string, std::string>({
        {"radius = 1", "radius = 2", "radius = 2 (*) overrides radius = 1 (*)"},
        {"ignore = 'a'", "ignore = 'b'", "ignore = [\"b\"] (*) overrides ignore = [\"a\"] (*)"},
        {"[[agent]]\nname = 'a'\nradius = 1", "radius = 2", "radius = 1 (*) overrides radius = 2 (*) for the agent a"},
        {"[[agent]]\nname = 'a'\nslope = 20", "", "slope = 30 (--slope) overrides slope = 20 (*) for the agent a"},
        {"[[agent]]\nname = 'a'\ncost.mud = 2", "", "cost.mud = 5 (--cost) overrides cost.mud = 2 (*) for the agent a"},
        {"radius = 1\n[[agent]]\nname = 'a'\nradius = 2", "", "every agent overrides radius = 1 (*)"},
        {"[[volume]]\nname = 'pit'\nbox = '0,0,0,1,1,1'", "[[volume]]\nname = 'pit'\nbox = '0,0,0,2,2,2'",
         "the volume pit (*) overrides that of *"},
        {"radius = 1\nslope = 30\n[[agent]]\nname = 'a'\n[[agent]]\nname = 'b'\nradius = 2", "radius = 1",
         "radius = 2 *"},
        {"radius = 1\n[[rule]]\nmatch = '*'\nradius = 3\n[[agent]]\nname = 'a'", "", ""},
        {"ignore = 'a'\n[[agent]]\nname = 'a'\nignore = 'b'", "", ""},
    }));
    const test::TempFolder folder;
    folder.write("navbake.toml", far);
    folder.write("a.navbake.toml", near);
    const Config config = *Cascade(flags_of({{"slope", "30"}, {"cost", "mud=5"}})).of_asset(folder / "a.obj");
    INFO(far);
    REQUIRE(config.overrides.size() == (expected.empty() ? 0 : 1));
    for (const std::string& said : config.overrides) CHECK(matches_glob(expected, said));
}

TEST_CASE("a glob fits a name anywhere, or a path from the top") {
    CHECK(matches_path("*.fbx", "kit/Pipe.FBX"));
    CHECK(matches_path("wip", "ships/wip/tug.glb"));
    CHECK(matches_path("ships/*", "ships/big/tug.glb"));
    CHECK(matches_path("ships/big/", "ships/big/tug.glb"));
    CHECK(matches_path("**/*.obj", "level.obj"));
    CHECK(matches_path("ships/**/tug.glb", "ships/tug.glb"));
    CHECK(!matches_path("ships/*", "old/ships/tug.glb"));
    CHECK(!matches_path("/tug.glb", "ships/tug.glb"));
    CHECK(!matches_path("wip", "swipe.obj"));
}

}  // namespace navbake::pipeline
