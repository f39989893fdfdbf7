// `path --explain` on scenes with one known fault each. A suggested setting is put to the test by using it.

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <numbers>
#include <sstream>

#include "cli/program.hpp"
#include "geometry/transform.hpp"
#include "kit/catch.hpp"
#include "kit/random.hpp"
#include "support/files.hpp"
#include "support/json.hpp"

namespace navbake::test {
namespace {

Arguments operator+(Arguments first, const std::string& words) {
    std::istringstream stream(words);
    for (std::string word; stream >> word;) first.push_back(word);
    return first;
}

/// A level that is turned about the up axis, and a path along its own X.
class Level {
public:
    explicit Level(double degrees = 0) : turn_(Transform::rotation({0, degrees, 0})) {}

    Vec3 from{-7, 0, 0}, to{7, 0, 0};
    TempFolder folder;

    void add(std::span<const Triangle> triangles, const std::string& name = "solid") {
        objects_.emplace_back(name, std::vector(triangles.begin(), triangles.end()));
    }
    void add(const Box& box, const std::string& name = "solid") { add(box_triangles(box), name); }
    void add_floor(double first_x, double last_x, double y = 0, double half_width = 4) {
        add(Box{{first_x, -1, -half_width}, {last_x, y, half_width}});
    }
    /// A wall across the level at x = 0, with an opening whose middle is at `z`.
    void add_doorway(double z, double width, double height, double x = 0) {
        add(Box{{x - 0.1, 0, -4}, {x + 0.1, 4, z - width / 2}});
        add(Box{{x - 0.1, 0, z + width / 2}, {x + 0.1, 4, 4}});
        add(Box{{x - 0.1, height, z - width / 2}, {x + 0.1, 4, z + width / 2}});
    }
    void add_link(const std::string& name, Vec3 start, Vec3 end) {
        add(Box{start, start}.grown(0.05), "nav_link_" + name + "_from");
        add(Box{end, end}.grown(0.05), "nav_link_" + name + "_to");
    }
    void reverse_objects() { std::ranges::reverse(objects_); }

    void write() const {
        std::string text;
        for (const auto& [name, triangles] : objects_) {
            text += fmt::format("o {}\n", name);
            for (const Triangle& triangle : triangles) {
                for (const Vec3& p : turn_(triangle)) text += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
                text += "f -3 -2 -1\n";
            }
        }
        folder.write("level.obj", text);
    }

    /// Later flags replace earlier ones of the same name.
    void bake(const std::string& flags = "") const {
        write();
        const Arguments words = Arguments{} + flags;
        Arguments arguments = Arguments{} + "bake level.obj -o level.nav --threads 1";
        for (auto word = words.begin(); word != words.end(); ++word) {
            if (word->starts_with("--") && std::find(word + 1, words.end(), *word) != words.end()) {
                ++word;
            } else {
                arguments.push_back(*word);
            }
        }
        const Ran ran = run_navbake(folder, arguments);
        INFO(ran.err);
        REQUIRE(ran.code == 0);
    }

    [[nodiscard]] Json path(const std::string& flags = "") const {
        const Ran ran =
            run_navbake(folder, Arguments{} + fmt::format("path level.nav --explain --from={} --to={} {}",
                                                          to_string(turn_(from)), to_string(turn_(to)), flags));
        INFO(ran.err);
        Json answer = Json::parse(ran.out);
        CHECK(ran.code == (answer["status"] == "ok" ? 0 : 1));
        CHECK(answer.contains("why") == (answer["status"] != "ok"));
        return answer;
    }
    [[nodiscard]] Json why(const std::string& flags = "") const { return path(flags)["why"]; }
    [[nodiscard]] bool is_open(const std::string& flags = "") const { return path(flags)["status"] == "ok"; }

    /// Along the level's own axes.
    [[nodiscard]] Vec3 place_of(const Json& why) const {
        return turn_.inverse()(Vec3{why.at("place")[0], why.at("place")[1], why.at("place")[2]});
    }

    /// Bakes, expects the cause and the flag, and bakes again with the suggested setting. Returns the explanation.
    Json mend(const std::string& flags, const std::string& cause, const std::string& flag) const {
        bake(flags);
        Json found = why();
        INFO(found.dump());
        REQUIRE(found["cause"] == cause);
        REQUIRE(found["command"] == "bake");
        const std::string setting = found["setting"];
        CHECK(mentions(setting, flag));
        CHECK(mentions(found["message"].get<std::string>(), setting));
        bake(flags + " " + setting);
        CHECK(is_open());
        return found;
    }

private:
    Transform turn_;
    std::vector<std::pair<std::string, std::vector<Triangle>>> objects_;
};

double measure_of(const Json& why) { return why.at("measure"); }

/// Calls `check(level, random)` for an empty level along the grid, and for some at other angles.
template <class Check>
void at_any_angle(Check&& check) {
    constexpr unsigned kLevels = 5;
    for (unsigned seed = 0; seed < kLevels; ++seed) {
        Random random(seed);
        const double degrees = seed == 0 ? 0 : random.between(0, 360);
        INFO("seed " << seed << ", turned by " << degrees);
        Level level(degrees);
        check(level, random);
    }
}

TEST_CASE("explain finds a doorway that is too narrow, anywhere in its wall") {
    at_any_angle([](Level& level, Random& random) {
        const double z = random.between(-3, 3), width = random.between(0.6, 1.15);
        level.add_floor(-10, 10);
        level.add_doorway(z, width, 2.5);
        const Json why = level.mend(random.below(2) == 0 ? "" : "--mode graph", "width", "--radius");
        CHECK(measure_of(why) == Approx(width).margin(0.01));
        CHECK(distance(level.place_of(why), {0, 0, z}) < 0.2);
    });
}

TEST_CASE("explain finds a doorway that is too low, and one that is too narrow as well") {
    at_any_angle([](Level& level, Random& random) {
        const double height = random.between(1.1, 1.9);
        const bool is_narrow = random.below(2) == 0;
        level.add_floor(-10, 10);
        level.add_doorway(random.between(-2, 2), is_narrow ? 1.15 : 2, height);
        level.bake();
        const Json why = level.why();
        CHECK(why.contains("also") == is_narrow);
        const Json low = why["cause"] == "headroom" ? why : why.at("also")[0];
        CHECK(measure_of(low) == Approx(height).margin(0.01));
        level.mend("", why["cause"], "--height");
    });
}

TEST_CASE("explain finds a step, and a cliff from above and from below") {
    at_any_angle([](Level& level, Random& random) {
        level.to.y = random.between(0.5, 1.2);
        level.add_floor(-10, 0);
        level.add_floor(0, 10, level.to.y);
        const Json why = level.mend("--climb 0.4", "step", "--climb");
        CHECK(measure_of(why) == Approx(level.to.y).margin(0.01));
        CHECK(level.place_of(why).x == Approx(0).margin(0.01));

        level.add(Box{{0, level.to.y, -4}, {10, 3, 4}});
        level.to.y = 3;
        level.mend("", "step", "--mantle");
        std::swap(level.from, level.to);
        level.mend("", "step", "--jump-down");
    });
}

TEST_CASE("explain finds the drop from a platform that the floor runs on under") {
    at_any_angle([](Level& level, Random&) {
        level.add_floor(-12, 10, 0, 8);
        level.add(Box{{-9, 3, -3}, {-3, 3.2, 3}});
        level.from.y = 3.2;
        CHECK(measure_of(level.mend("", "step", "--jump-down")) == Approx(3.2).margin(0.01));
    });
}

TEST_CASE("explain finds a ramp that is too steep") {
    at_any_angle([](Level& level, Random& random) {
        const double degrees = random.between(32, 44), y = 4 * std::tan(degrees * std::numbers::pi / 180);
        level.add_floor(-10, -2);
        level.add_floor(2, 10, y);
        level.add(std::array{Triangle{{{-2, 0, -1.5}, {-2, 0, 1.5}, {2, y, 1.5}}},
                             Triangle{{{-2, 0, -1.5}, {2, y, 1.5}, {2, y, -1.5}}}});
        level.to.y = y;
        CHECK(measure_of(level.mend("--slope 30", "slope", "--slope")) == Approx(degrees).margin(0.1));
    });
}

TEST_CASE("explain finds the gaps between the planks of a bridge") {
    at_any_angle([](Level& level, Random& random) {
        const double gap = random.between(0.1, 0.2), z = random.between(-2, 2);
        level.add_floor(-10, -4 - gap);
        level.add_floor(4, 10);
        for (int i = -8; i < 8; ++i) level.add(Box{{i * 0.5, -0.05, z - 1.5}, {i * 0.5 + 0.5 - gap, 0, z + 1.5}});
        CHECK(measure_of(level.mend("", "gap", "--gap")) == Approx(gap).margin(0.01));
    });
}

TEST_CASE("explain finds a chasm to jump, and each of two in a row") {
    at_any_angle([](Level& level, Random& random) {
        const double gap = random.between(1, 2.5);
        level.add_floor(-10, -5);
        level.add_floor(-4, 2);
        level.add_floor(2 + gap, 10);
        const Json why = level.mend("", "gap", "--jump-across");
        CHECK(measure_of(why) == Approx(1).margin(0.02));
        CHECK(measure_of(why.at("also")[0]) == Approx(gap).margin(0.05));
    });
}

TEST_CASE("explain finds a beam, and a ledge along a wall") {
    at_any_angle([](Level& level, Random& random) {
        const double width = random.between(0.6, 0.75), z = random.between(-2, 2);
        level.add_floor(-10, -3);
        level.add_floor(3, 10);
        level.add(Box{{-3, -0.2, z}, {3, 0, z + width}});
        CHECK(measure_of(level.mend("--radius 0.4", "width", "--ledge-margin")) == Approx(width).margin(0.05));
        level.add(Box{{-3, -0.2, z - 0.2}, {3, 3, z}});
        level.mend("--radius 0.4", "width", "--ledge-margin");
    });
}

TEST_CASE("explain tells a wall from a blocked volume, and has no setting for either") {
    for (const std::string name : {"wall", "nav_block"}) {
        Level level(20);
        level.add_floor(-10, 10);
        level.add(Box{{-0.2, -0.5, -5}, {0.2, 4, 5}}, name);
        level.bake();
        for (const Json& why : {level.why(), level.why("--source level.obj")}) {
            CHECK(why["cause"] == (name == "wall" ? "wall" : "blocked"));
            CHECK(std::abs(level.place_of(why).x) == Approx(0.2).margin(0.01));
            CHECK_FALSE(why.contains("setting"));
        }
    }
}

TEST_CASE("explain finds a hatch that is too small to fly through") {
    at_any_angle([](Level& level, Random& random) {
        const double width = random.between(0.7, 0.95), z = random.between(-2, 2);
        level.add(Box{{-0.1, -9, -9}, {0.1, 9, z}});
        level.add(Box{{-0.1, -9, z + width}, {0.1, 9, 9}});
        level.add(Box{{-0.1, -9, z}, {0.1, 0, z + width}});
        level.add(Box{{-0.1, 1.2, z}, {0.1, 9, z + width}});
        level.from = {-2, 0, 0};
        level.to = {2, 0, 0};
        const Json why = level.mend("--mode fly --radius 0.5 --cell 0.25 --bounds -4,-2,-4,4,3,4 --keep-islands",
                                    "width", "--radius");
        CHECK(measure_of(why) <= width + 0.001);
        CHECK(measure_of(why) > 0.8 * width);
    });
}

TEST_CASE("explain says which end is off the mesh, and how far to snap it") {
    for (const std::string mode : {"walk", "graph", "fly --bounds -10,-1,-4,10,3,4 --cell 0.5"}) {
        Level level;
        level.add_floor(-10, 10);
        level.bake("--mode " + mode);
        level.to.x = 20;
        for (const std::string flags : {"", "--partial"}) {
            const Json why = level.why(flags);
            CHECK((why["cause"] == "off_mesh" && why["end"] == "to" && why["command"] == "path"));
            CHECK(measure_of(why) == Approx(10.7).margin(0.8));
        }
        level.from.y = 30;
        const Json why = level.why();
        CHECK((why["end"] == "from" && why.at("also")[0]["end"] == "to"));
        CHECK(level.is_open(why["setting"]));
    }
}

TEST_CASE("explain names the closed door on the way, and no other") {
    for (const std::string mode : {"walk", "graph", "fly --bounds -10,0,-4,10,3,4 --cell 0.25 --seed -7,1,0"}) {
        Level level;
        level.add_floor(-10, 10);
        level.add_doorway(1, 2, 2.5);
        level.add(Box{{-0.1, 0, 0}, {0.1, 2.5, 2}}, "nav_area_door_02");
        level.add(Box{{-9, 0, 2}, {-8, 2.5, 4}}, "nav_area_door_01");
        level.add(Box{{8, 0, -4}, {9, 1, -3}}, "nav_area_water");
        level.from.y = level.to.y = 0.5;
        level.bake("--mode " + mode);
        const Json why = level.why("--close water --close door --partial");
        CHECK((why["cause"] == "closed_door" && why["name"] == "door_02" && !why.contains("also")));
        CHECK(why["without"] == Json{"--close door"});
        CHECK(std::abs(level.place_of(why).x) <= 0.11);
        CHECK(level.is_open("--close water --close door_01"));
    }
}

TEST_CASE("explain names a closed link, and one that leads the other way") {
    Level level;
    level.add_floor(-10, 0);
    level.add_floor(0, 10, 3);
    level.to.y = 3;
    level.add_link("lift_oneway", {-2, 0, 0}, {2, 3, 0});
    level.bake();
    Json why = level.why("--close lift");
    CHECK((why["cause"] == "closed_link" && why["name"] == "lift"));
    CHECK(level.why("--close default")["cause"] == "closed_area");
    std::swap(level.from, level.to);
    why = level.why();
    CHECK((why["cause"] == "one_way" && why["name"] == "lift"));
    CHECK(distance(level.place_of(why), {2, 3, 0}) < 0.1);
}

TEST_CASE("explain gives the link that leads back from a drop or a mantle") {
    at_any_angle([](Level& level, Random& random) {
        level.to.y = random.between(1.5, 3);
        level.add_floor(-10, 0);
        level.add_floor(0, 10, level.to.y);
        level.mend("--jump-down 4", "one_way", "--mantle");
        std::swap(level.from, level.to);
        level.mend("--mantle 4 --mode graph", "one_way", "--jump-down");
    });
}

TEST_CASE("explain blames the obstacles in the way, and finds the widest radius that passes") {
    Level level;
    level.add_floor(-10, 10);
    level.add_doorway(-2, 3, 3, -3);
    level.add_doorway(2, 1.8, 3, 3);
    level.bake("--radius 0.4");
    const std::string aside = "--obstacle 8,0,-4,9,1,-3 ", in_door = "--obstacle -4,0,-3.5,-2,1,-0.5";
    Json why = level.why(aside + in_door);
    CHECK((why["cause"] == "obstacle" && why["without"] == Json{in_door}));

    why = level.why(aside + "--radius 1.2");
    CHECK((why["cause"] == "width" && why["command"] == "path"));
    CHECK(measure_of(why) == Approx(1.65).margin(0.16));
    CHECK(distance(level.place_of(why), {3, 0, 2}) < 1);
    CHECK(level.is_open(aside + why["setting"].get<std::string>()));
    CHECK_FALSE(level.is_open(fmt::format("--radius {}", measure_of(why) / 2 + 0.01)));

    why = level.why(in_door + " --radius 1.2");
    CHECK((why["cause"] == "obstacle" && why.at("also")[0]["cause"] == "width"));
}

TEST_CASE("explain reads the geometry of a merged blob, and a source where the bake recorded nothing") {
    Level level;
    level.add_floor(-10, 10);
    level.add_doorway(1, 1, 2.5);
    level.write();
    level.folder.write("two.toml",
                       "[[part]]\nsource = 'level.obj'\nposition = [-20, 0, 0]\nrotation = [0, 180, 0]\n"
                       "[[part]]\nsource = 'level.obj'\n");
    const auto merge = [&](const std::string& flags) {
        REQUIRE(run_navbake(level.folder, Arguments{} + ("merge two.toml -o level.nav " + flags)).code == 0);
    };
    merge("");
    level.from.x = -27;
    const Json why = level.why();
    CHECK(distance(level.place_of(why), {-20, 0, -1}) < 0.2);
    CHECK(why.at("also").size() == 1);
    merge(why["setting"]);
    CHECK(level.is_open());

    Level far;
    far.add_floor(-10, -4);
    far.add_floor(100, 110);
    far.to.x = 105;
    far.bake();
    CHECK(far.why()["cause"] == "apart");
    CHECK(measure_of(far.why()) == Approx(105.2).margin(0.3));
    CHECK(measure_of(far.why("--source level.obj")) == Approx(104).margin(0.1));
}

TEST_CASE("explain answers each line of a file, in the input's axes") {
    const TempFolder folder;
    folder.write("pads.obj",
                 "v 0 0 5\nv 9 0 5\nv 9 9 5\nv 0 9 5\nf 1 2 3 4\nv 11 0 5\nv 20 0 5\nv 20 9 5\nv 11 9 5\nf 5 6 7 8\n");
    folder.write("pairs.txt", "2 2 5 7 7 5\n2 2 5 15 2 5\n2 2 5 2 2 50\n");
    REQUIRE(run_navbake(folder, Arguments{} + "bake pads.obj --up z -o pads.nav").code == 0);
    std::istringstream lines(run_navbake(folder, Arguments{} + "path pads.nav --queries pairs.txt --explain").out);
    std::array<Json, 3> answers;
    for (Json& answer : answers) lines >> answer;
    CHECK_FALSE(answers[0].contains("why"));
    CHECK(answers[1]["why"]["place"][0].get<double>() == Approx(10));
    CHECK(answers[1]["why"]["place"][2] == 5);
    CHECK(measure_of(answers[2]["why"]) == Approx(45).margin(0.02));
    CHECK_FALSE(mentions(run_navbake(folder, Arguments{} + "path pads.nav --queries pairs.txt").out, "why"));
    CHECK(run_navbake(folder, Arguments{} + "path pads.nav --queries pairs.txt --source pads.obj").code == 2);
}

TEST_CASE("the barriers of a bake depend neither on the order of its objects nor on its threads") {
    Level level(33);
    level.add_floor(-10, 4);
    level.add_floor(5, 10, 1.2);
    level.add_doorway(1, 1, 1.7);
    level.bake();
    const std::string first = read_file(level.folder / "level.nav");
    const Json dump = Json::parse(run_navbake(level.folder, Arguments{} + "dump level.nav --json --full").out);
    CHECK(dump["layers"][0]["barriers"].size() >= 4);
    level.reverse_objects();
    level.write();
    REQUIRE(run_navbake(level.folder, Arguments{} + "bake level.obj -o level.nav --threads 3").code == 0);
    CHECK(read_file(level.folder / "level.nav") == first);
}

}  // namespace
}  // namespace navbake::test
