#include "level.hpp"

#include <random>

#include "blob/write.hpp"
#include "format/walk_polygon.hpp"
#include "inspect/verify/verify.hpp"
#include "kit/catch.hpp"
#include "runtime/query.hpp"

namespace navbake::test {

void Level::add(std::span<const Triangle> triangles, scene::AreaId area) {
    scene.triangles.insert(scene.triangles.end(), triangles.begin(), triangles.end());
    scene.triangle_areas.resize(scene.triangles.size(), area);
}

void Level::add_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d, scene::AreaId area) {
    add(std::array{Triangle{a, b, c}, Triangle{a, c, d}}, area);
}

void Level::add_sheet(Vec3 lo, Vec3 hi, scene::AreaId area) {
    add_quad(lo, {lo.x, lo.y, hi.z}, hi, {hi.x, hi.y, lo.z}, area);
}

void Level::add_stairs(Vec3 lo, Vec3 hi, int steps) {
    for (int step = 0; step < steps; ++step) {
        const Vec3 top = lerp(lo, hi, (step + 1.0) / steps);
        add_box({lerp(lo, hi, double(step) / steps).x, lo.y, lo.z}, {top.x, top.y, hi.z});
    }
}

void Level::move(const Transform& by) {
    for (Triangle& triangle : scene.triangles) triangle = by(triangle);
}

Transform placement(double degrees, Vec3 shift) {
    return Transform::translation(shift) * Transform::rotation({0, degrees, 0});
}

Transform Random::place() {
    const double degrees = between(0, 360);
    const bool is_aligned = between(0, 3) < 1;
    return placement(is_aligned ? 45 * std::floor(degrees / 45) : degrees,
                     {between(-3, 3), between(-3, 3), between(-3, 3)});
}

Level clutter(unsigned seed) {
    Random random(seed);
    const auto between = [&](double lo, double hi) { return random.between(lo, hi); };
    Level level;
    level.add_sheet({-14, 0, -14}, {14, 0, 14});
    for (int index = 0; index < 36; ++index) {
        const Vec3 size{between(0.1, 7), between(0.1, 3), between(0.1, 5)};
        const Vec3 place{between(-14, 14), between(0, 3), between(-14, 14)};
        Level thing;
        switch (index % 6) {
            case 0: thing.add_sheet({}, {2 * size.x, size.y, size.z + 2}); break;
            case 1: thing.add_sheet({0, place.y, 0}, {size.x + 2, place.y, size.z + 2}, 1); break;
            case 2: thing.add_stairs({}, size, 5); break;
            case 3:
                thing.add_box({}, size);
                thing.move(Transform::rotation({0, 0, between(-60, 60)}));
                break;
            default: thing.add_box({}, {size.x / 2, size.y, size.z / 2});
        }
        thing.move(placement(between(0, 360), flat(place)));
        level.add(thing.scene.triangles, thing.scene.triangle_areas[0]);
    }
    return level;
}

Baked::Baked(const Level& level) : source_(level.scene.triangles) {
    blob::Model model;
    model.areas.push_back({"water"});
    model.layers.push_back(walk::bake_surface(level.scene, level.settings, warnings));
    file_ = blob::File::of(bytes = blob::write(model));
}

double Baked::area(int type) const {
    double sum = 0;
    layer().for_each_region([&](const format::Region& region) {
        if (type < 0 || int(region.piece().areas[region.index]) == type) sum += format::WalkPolygon(region).area();
    });
    return sum;
}

std::vector<double> Baked::floors_at(double x, double z) const {
    std::vector<double> heights;
    layer().for_each_region([&](const format::Region& region) {
        const format::WalkPolygon floor(region);
        if (floor.contains({x, 0, z})) heights.push_back(floor.drop({x, 0, z}).y);
    });
    std::sort(heights.begin(), heights.end());
    return heights;
}

std::vector<Vec3> Baked::path(Vec3 from, Vec3 to) const {
    runtime::Query query(layer(), 512);
    const runtime::Path found = query.find_path(from, to, {.snap = 0.3});
    if (found.status != runtime::Status::ok) return {};
    return {found.points.begin(), found.points.end()};
}

std::vector<Join> Baked::joins(JoinKind kind) const {
    std::vector<Join> found;
    for (const auto& stored : layer().joins) {
        if (stored.kind == kind) found.push_back(layer().join(stored));
    }
    return found;
}

Audit Baked::require_safe(std::size_t samples) const {
    Audit result = audit(layer(), source_, samples);
    if (!result.floorless.empty()) FAIL("no floor at " << to_string(result.floorless[0]));
    if (!result.cramped.empty()) FAIL("no room at " << to_string(result.cramped[0]));
    REQUIRE(result.malformed == 0);
    return result;
}

std::string Baked::fault_against(std::span<const Triangle> source) const {
    const inspect::SourceGeometry geometry{.triangles = {source.begin(), source.end()}};
    const inspect::Faults faults = inspect::check_ground(layer(), inspect::SourceTree(geometry));
    return faults.empty() ? "" : faults[0].message + " at " + to_string(faults[0].position.value_or(Vec3{}));
}

double length_of(std::span<const Vec3> path) {
    double sum = 0;
    for (std::size_t i = 1; i < path.size(); ++i) sum += distance(path[i - 1], path[i]);
    return sum;
}

}  // namespace navbake::test
