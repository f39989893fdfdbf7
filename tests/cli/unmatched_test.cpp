#include "cli/batch_runs.hpp"
#include "cli/yard.hpp"

namespace navbake::test {
namespace {

/// One asset has a pond, and the other has none.
struct TwoAssets : TempFolder {
    explicit TwoAssets(const std::string& settings) {
        write("art/navbake.toml", "root = true\n" + settings);
        write("art/wet.obj",
              floor_obj(9) + box_obj("pond", {{1, 0, 1}, {4, 0.1, 4}}) + box_obj("reed", {{6, 0, 6}, {7, 1, 7}}));
        write("art/dry.obj", floor_obj(9));
    }
};

constexpr const char* kForTheWetOne = "area.water = 'pond'\ncost.water = 4\nignore = 'reed'\n";

}  // namespace

TEST_CASE("what marks nothing gets a warning") {
    const auto [settings, expected] = GENERATE(table<std::string, std::string>({
        {"cost.dor = 4\n" + std::string(kDoorSection), "navbake.toml:2: cost 'dor' matches no area type"},
        {"cost.mantle = 4", "cost 'mantle' matches no"},
        {"area.mud = ['wall', 'bog*']", "area.mud 'bog*' matches no node"},
        {"treat-as.nav_cut = 'hole'", "treat-as.nav_cut 'hole' matches no node"},
        {"ignore-links = 'rope'", "ignore-links 'rope' matches no link"},
        {"[[agent]]\nname = 'a'\nignore = 'tree'", "ignore 'tree' matches no node"},
        {std::string(kLinkSection) + "agents = 'humn'", "no [[agent]] has that name"},
        {"[[volume]]\nname = 'gas'\nbox = '0,50,0,1,51,1'", "the volume gas marks nothing"},
        {"[[volume]]\nname = 'pit'\nblocked = true\nbox = '900,0,0,901,1,1'", "the volume pit marks nothing"},
    }));
    const TempFolder folder;
    folder.write("navbake.toml", "root = true\n" + settings);
    folder.write("yard.obj", yard_obj());
    folder.write("site.toml", "[[part]]\nsource = 'yard.obj'");
    const Ran ran = run_navbake(folder, {GENERATE("bake", "merge"), "site.toml", "-o", "a.nav", "--strict"});
    INFO(ran.err);
    CHECK(ran.code == 1);
    CHECK(mentions(ran.err, expected));
}

TEST_CASE("a misspelt cost and a glob without a match are two warnings") {
    const TwoAssets folder(kForTheWetOne);
    const Ran ran = run_navbake(
        folder, {"bake", "art/wet.obj", "-o", "a.nav", "--cost", "watr=4", "--area", "mud=nomatch*", "--strict"});
    CHECK(ran.code == 1);
    CHECK(mentions(ran.err, "2 warnings"));
    CHECK(mentions(ran.err, "the nearest is 'water'"));
}

TEST_CASE("settings that serve some assets of a folder pass a strict run") {
    const TwoAssets folder(kForTheWetOne);
    CHECK(run_batch(folder, {"--strict"}).code == 0);
    CHECK(run_batch(folder, {"--strict", "--include", "dry.obj"}).code == 0);
    CHECK(run_batch(folder, {"--strict", "--shard", "1/2"}).code == 0);
    CHECK(mentions(must_run(folder, {"bake", "art/dry.obj", "-o", "a.nav", "--strict"}).err, "'pond' matches no"));

    folder.write("art/site.toml", "part = [{source = 'dry.obj'}, {source = 'wet.obj', position = [9, 0, 0]}]");
    for (const char* command : {"bake", "merge"})
        must_run(folder,
                 {command, "art/site.toml", "-o", "a.nav", "--strict", "--ignore", "reed", "--cost", "water=2"});
}

TEST_CASE("settings that serve no asset fail a strict batch, baked or cached") {
    const std::string mistake = GENERATE("cost.watr = 4", "area.mud = 'bog'", "[[rule]]\nmatch = 'shps/*'");
    const TwoAssets folder(kForTheWetOne + mistake);
    for (int run = 0; run < 2; ++run) {
        const BatchRun ran = run_batch(folder, {"--strict"});
        CHECK(ran.code == 1);
        CHECK(mentions(ran.err, "navbake.toml:5: "));
    }
}

TEST_CASE("a mistake beside an asset fails that asset") {
    const TwoAssets folder("");
    folder.write("art/dry.navbake.toml", "cost.water = 4");
    CHECK(run_batch(folder, {"--strict"}).failed == Names{"dry.obj"});
}

TEST_CASE("an override is reported, and is no warning") {
    const TwoAssets folder("[[agent]]\nname = 'tank'\nradius = 2");
    for (const Arguments& command : {Arguments{"bake", "art/dry.obj"}, Arguments{"batch", "art"}}) {
        const Ran ran = must_run(folder, {command[0], command[1], "-o", command[0], "--strict", "--radius", "0.4"});
        CHECK(
            mentions(ran.err, "radius = 0.4 (--radius) overrides radius = 2 (art/navbake.toml:4) for the agent tank"));
    }
}

}  // namespace navbake::test
