// A bake that takes steps from a cache gives the bytes of one that does not.

#include <fmt/core.h>

#include "geometry/triangle.hpp"
#include "kit/catch.hpp"
#include "kit/folders.hpp"
#include "kit/random.hpp"
#include "pipeline/bake.hpp"
#include "pipeline/step_caches.hpp"

namespace navbake::test {
namespace {

class CountingCache final : public StepCache {
public:
    [[nodiscard]] std::optional<std::string> find(Digest key) override { return memory_.find(key); }
    void store(Digest key, std::string bytes) override {
        ++stored_;
        memory_.store(key, std::move(bytes));
    }

    /// How many steps have run since the last call.
    int take_count() { return stored_.exchange(0); }

private:
    pipeline::MemoryStepCache memory_;
    std::atomic<int> stored_ = 0;
};

/// Hills of about five tiles by four, with named boxes on them.
struct Hills {
    static constexpr Box kGround{{0, 0, 0}, {120, 0, 96}};

    struct Prop {
        std::string name;
        Box box;
    };
    std::vector<Prop> props;
    pipeline::Settings settings;

    explicit Hills(Random& random) {
        settings.agents.front().jump_down = 3;
        for (int i = 0; i < 30; ++i) props.push_back({"crate", random_box(random)});
    }

    static Vec3 ground_at(double x, double z) { return {x, 2 * std::sin(x / 9) * std::cos(z / 7), z}; }

    static Box random_box(Random& random) {
        const Vec3 at = random.within(kGround), foot = ground_at(at.x, at.z);
        return {foot - Vec3{0, 1, 0}, foot + random.within({{1, 1, 1}, {6, 3, 6}})};
    }

    [[nodiscard]] std::string bake(StepCache* cache) const {
        std::string text = "o ground\n";
        const auto add = [&](const Triangle& triangle) {
            for (const Vec3& corner : triangle) text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
            text += "f -3 -2 -1\n";
        };
        for (int x = 0; x < int(kGround.hi.x); x += 4) {
            for (int z = 0; z < int(kGround.hi.z); z += 4) {
                add({ground_at(x, z), ground_at(x, z + 4), ground_at(x + 4, z + 4)});
                add({ground_at(x, z), ground_at(x + 4, z + 4), ground_at(x + 4, z)});
            }
        }
        for (const Prop& prop : props) {
            text += fmt::format("o {}\n", prop.name);
            for (const Triangle& triangle : box_triangles(prop.box)) add(triangle);
        }
        const TempFolder folder;
        return pipeline::bake({.inputs = {folder.write("hills.obj", text)}, .settings = settings, .cache = cache}).blob;
    }
};

}  // namespace

TEST_CASE("after any edit, a rebake gives the bytes of a cold bake") {
    Random random(GENERATE(1U, 2U));
    Hills hills(random);
    pipeline::MemoryStepCache cache;
    std::string before;
    const auto check = [&](const char* edit) {
        INFO(edit);
        const std::string cold = hills.bake(nullptr);
        REQUIRE((cold != std::exchange(before, cold)));
        REQUIRE((hills.bake(&cache) == cold));
    };

    check("none");
    hills.props[3].box = Hills::random_box(random);
    check("a crate moved");
    hills.props[4].box.hi.y += 0.3;
    check("a crate grown");
    hills.props.erase(hills.props.begin());
    check("a crate removed");
    for (const char* name : {"nav_area_mud", "nav_area_door_01", "nav_block"}) {
        hills.props[random.below(20)].name = name;
        check(name);
    }
    hills.props.insert(hills.props.begin(), {"nav_area_bog", Hills::random_box(random)});
    check("a volume before the others");
    hills.props.push_back({"wall", {{60, -3, -1}, {61, 9, 97}}});
    check("the level parted");
    hills.props.push_back({"solid", {{20, -3, 20}, {80, 12, 80}}});
    check("tiles buried");
    hills.settings.agents.front().radius = 0.4;
    check("another radius");
    hills.settings.agents.front().slope = 10;
    check("another slope");
    hills.settings.bounds = Box{{10, -9, 10}, {100, 20, 90}};
    check("bounds");
}

TEST_CASE("a rebake repeats only the steps near an edit") {
    Random random(3);
    Hills hills(random);
    hills.props.push_back({"crate", {{10, -3, 10}, {12, 3, 12}}});
    CountingCache cache;
    const std::string first = hills.bake(&cache);
    const int all = cache.take_count();

    CHECK((hills.bake(&cache) == first));
    CHECK(cache.take_count() == 0);

    hills.props.back().box.hi.x += 1;
    CHECK((hills.bake(&cache) != first));
    const int repeated = cache.take_count();
    CHECK(repeated > 0);
    CHECK(repeated < all / 3);
}

}  // namespace navbake::test
