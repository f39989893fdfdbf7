#include "format/cell.hpp"
#include "format/sector.hpp"
#include "format/walk_polygon.hpp"
#include "inspect/verify/verify.hpp"
#include "kit/catch.hpp"
#include "runtime/query.hpp"
#include "sectors/level.hpp"

namespace navbake::test {
namespace {

using format::Layer, format::Region;

/// Square metres, cubic metres or waypoints.
double measure(const Layer& layer) {
    double sum = 0;
    layer.for_each_region([&](const Region& region) {
        if (layer.kind == LayerKind::walk) sum += format::WalkPolygon(region).area();
        if (layer.kind == LayerKind::fly) sum += format::Cell(region).volume();
        if (layer.kind == LayerKind::graph) sum += 1;
    });
    return sum;
}

Box column_of(const format::Blob& blob) {
    const auto [size, x, z, is_apart] = format::sector_of(blob).value();
    return {{x * size, -100, z * size}, {(x + 1) * size, 100, (z + 1) * size}};
}

}  // namespace

TEST_CASE("sectors are sound, keep to their squares, and add up to the whole bake") {
    const LayerKind mode = GENERATE(LayerKind::walk, LayerKind::fly, LayerKind::graph);
    const double size = GENERATE(3.3, 16.0, 1000.0);
    CAPTURE(name_of(mode), size);
    const Level level = bake_level(level_obj(1), settings_for(mode), size);
    double sum = 0;
    for (const SharedBlob& sector : level.sectors) {
        const Layer& layer = sector->layers.at(0);
        for (const Warning& fault : inspect::check_structure(layer)) FAIL(fault.message);
        CHECK(column_of(*sector).grown(mode == LayerKind::fly ? 0.251 : 0.005).contains(layer.bounds));
        CHECK_FALSE(layer.open_outside);
        sum += measure(layer);
    }
    CHECK(std::abs(sum / measure(level.whole->layers[0]) - 1) < (mode == LayerKind::walk ? 1e-4 : 1e-9));
}

TEST_CASE("a sector has the floor of the whole bake, at its height and with its area type") {
    const Level level = bake_level(level_obj(2), settings_for(LayerKind::walk), 7.7);
    const runtime::Query whole(level.whole->layers[0]);
    Random random(2);
    int on_floor = 0;
    for (const SharedBlob& sector : level.sectors) {
        const runtime::Query query(sector->layers[0]);
        for (int i = 0; i < 200; ++i) {
            Vec3 p = random.within(column_of(*sector).grown(-0.005));
            p.y = 0.3;
            const std::optional<double> height = whole.floor_height(p), own = query.floor_height(p);
            CAPTURE(p.x, p.z);
            if (own) REQUIRE(height);
            if (!height) continue;
            ++on_floor;
            p.y = *height;
            REQUIRE(query.nearest(p, 0.02));
            if (own) CHECK(query.area_at(p) == whole.area_at(p));
        }
    }
    CHECK(on_floor > 5000);
}

TEST_CASE("a square that only fliers reach has a walk layer without regions") {
    pipeline::Settings settings = settings_for(LayerKind::fly);
    settings.agents[0].modes = {LayerKind::walk, LayerKind::graph, LayerKind::fly};
    settings.margin = 12;
    const Level level = bake_level(object_obj("floor", box_triangles({{1, -1, 1}, {9, 0, 9}})), settings, 10);
    int with_floor = 0;
    for (const SharedBlob& sector : level.sectors) {
        REQUIRE(sector->layers.size() == 3);
        const bool has_floor = measure(sector->layers[0]) > 0;
        with_floor += int(has_floor);
        for (const char* name : {"walk", "graph"}) {
            const Vec3 middle = flat(column_of(*sector).centre());
            CHECK(runtime::Query(*sector->find_layer(name)).nearest(middle, 50).has_value() == has_floor);
        }
    }
    CHECK(with_floor == 1);
    CHECK(level.sectors.size() == 25);
}

TEST_CASE("a sector names only its own volumes and links") {
    const Level level = bake_level(level_obj(3), settings_for(LayerKind::walk), 16);
    int with_door = 0, with_zip = 0;
    for (const SharedBlob& sector : level.sectors) {
        with_door += int(std::ranges::count(sector->volumes, "door_01", &format::AreaVolume::name));
        with_zip += int(std::ranges::count(sector->layers[0].link_names, "zip"));
    }
    CHECK(with_door == 2);
    CHECK(with_zip == 2);
}

}  // namespace navbake::test
