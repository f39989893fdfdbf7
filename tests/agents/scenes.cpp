#include "agents/scenes.hpp"

#include <numbers>

namespace navbake::test {
namespace {

constexpr double kWallHeight = 3;
/// In radii, between agents that stand in a block.
constexpr double kSpacing = 3;

Box floor_of(double half_x, double half_z) { return {{-half_x, -1, -half_z}, {half_x, 0, half_z}}; }

/// A place in a block that is centred on the X axis, and starts at zero.
Vec3 in_block(int index, int columns, double spacing) {
    const int row = index / columns;
    return {row * spacing, 0, (index % columns - (columns - 1) / 2.0) * spacing};
}

}  // namespace

std::vector<Triangle> CrowdScene::triangles() const {
    std::vector<Triangle> all;
    for (const Box& solid : solids) {
        for (const Triangle& triangle : box_triangles(solid)) all.push_back(triangle);
    }
    return all;
}

CrowdScene circle_scene(int agents, double radius) {
    const double circle = std::max(agents * kSpacing / (2 * std::numbers::pi), 10.0) * radius;
    CrowdScene scene{.solids = {floor_of(circle + 10 * radius, circle + 10 * radius)}};
    for (int i = 0; i < agents; ++i) {
        const double angle = 2 * std::numbers::pi * i / agents;
        const Vec3 from = Vec3{std::cos(angle), 0, std::sin(angle)} * circle;
        scene.trips.push_back({from, -from});
    }
    return scene;
}

CrowdScene streams_scene(int agents, double radius) {
    constexpr int kColumns = 5;
    const double spacing = kSpacing * radius, gap = 15 * radius, half_width = 8 * radius;
    const double depth = in_block(agents / 2 - 1, kColumns, spacing).x, half_length = gap + depth + 5 * radius;

    CrowdScene scene{.solids = {floor_of(half_length, half_width + 1),
                                {{-half_length, 0, half_width}, {half_length, kWallHeight, half_width + 1}},
                                {{-half_length, 0, -half_width - 1}, {half_length, kWallHeight, -half_width}}}};
    for (int i = 0; i < agents / 2; ++i) {
        const Vec3 place = in_block(i, kColumns, spacing);
        const Vec3 west = place - Vec3{gap + depth, 0, 0}, east = place + Vec3{gap, 0, 0};
        scene.trips.push_back({west, east});
        scene.trips.push_back({east, west});
    }
    return scene;
}

CrowdScene door_scene(int agents, double radius) {
    const int columns = ceil_to_int(std::sqrt(agents));
    const double spacing = kSpacing * radius, gap = 10 * radius, depth = columns * spacing;
    const double half_width = depth / 2 + 5 * radius, half_door = 2 * radius;

    CrowdScene scene{.solids = {floor_of(gap + depth + 5 * radius, half_width),
                                {{-0.2, 0, half_door}, {0.2, kWallHeight, half_width}},
                                {{-0.2, 0, -half_width}, {0.2, kWallHeight, -half_door}}}};
    for (int i = 0; i < agents; ++i) {
        const Vec3 place = in_block(i, columns, spacing);
        scene.trips.push_back({place - Vec3{gap + depth, 0, 0}, place + Vec3{gap, 0, 0}});
    }
    return scene;
}

void Overlaps::add(std::vector<Vec3> positions, double radius, double height) {
    std::sort(positions.begin(), positions.end());
    for (std::size_t a = 0; a < positions.size(); ++a) {
        for (std::size_t b = a + 1; b < positions.size() && positions[b].x - positions[a].x < 2 * radius; ++b) {
            const Vec3 way = positions[b] - positions[a];
            if (height > 0 && std::abs(way.y) >= height) continue;
            const double depth = 2 * radius - length(height > 0 ? flat(way) : way);
            pairs += depth > radius / 100 ? 1 : 0;
            deepest = std::max(deepest, depth);
        }
    }
}

}  // namespace navbake::test
