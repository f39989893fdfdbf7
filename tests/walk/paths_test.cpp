// Paths over baked surfaces, whose polygons are larger and have more corners than the runtime's own test worlds.

#include <random>

#include "format/walk_polygon.hpp"
#include "kit/catch.hpp"
#include "level.hpp"
#include "runtime/query.hpp"

namespace navbake::test {

TEST_CASE("a path round obstacles is as short as the way back, from corners too, and across frames") {
    const double length = GENERATE(150.0, 3600.0);
    Level level;
    level.add_sheet({0, 0, 0}, {length, 0, 20});
    std::mt19937 random(1);
    const auto up_to = [&](double most) { return most * double(random()) / 0x1p32; };
    // The long level has its second frame from about 1,730 m on.
    const double start = std::min(length - 150, 1660.0);
    for (int box = 0; box < 40; ++box) {
        const Box shape{{}, {0.3 + up_to(5), 3, 0.3 + up_to(2)}};
        const double degrees = up_to(360);
        const Transform place = placement(degrees, {start + up_to(150), 0, up_to(20)});
        std::vector<Triangle> triangles = box_triangles(shape);
        for (Triangle& triangle : triangles) triangle = place(triangle);
        level.add(triangles);
    }
    const Baked baked(level);

    const format::Layer& layer = baked.layer();
    runtime::Query query(layer);
    const auto somewhere = [&] {
        const Polygon outline = format::outline_of(layer.region(random() % layer.id_count));
        const Vec3 corner = outline[int(random() % outline.size())];
        return random() % 2 == 0 ? corner : lerp(corner, outline.centre(), up_to(1));
    };
    int found = 0;
    for (int pair = 0; pair < 1500; ++pair) {
        const Vec3 a = somewhere(), b = somewhere();
        const runtime::Path there = query.find_path(a, b);
        if (there.status != runtime::Status::ok) continue;
        ++found;
        INFO(to_string(a) << " and " << to_string(b));
        REQUIRE(there.length == Approx(query.find_path(b, a).length).epsilon(1e-4).margin(1e-6));
    }
    CHECK(found > 1000);
}

}  // namespace navbake::test
