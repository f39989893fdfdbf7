#include "world/flight/tiles.hpp"

#include <cmath>

namespace navbake::world::flight {
namespace {

// All in cells.
constexpr double kRootSize = 0x1p46;
/// Where the world's origin is: a third of the way through the cubes of each level, and so far from their sides.
constexpr double kOrigin = 0x1555'5555'5500;
/// The edge of the cubes that have a lattice each.
constexpr double kLatticeSize = 0x1p15;
/// A tile is split down to `kSmallest` while more than `kMostBodies` enter it, and down to `kLargest` while one does.
constexpr double kSmallest = 32, kLargest = 256;
constexpr int kMostBodies = 7;
/// Between the bodies and the bounds.
constexpr double kMargin = 4;

double power_of_two_above(double value) { return std::ldexp(1, std::ilogb(std::max(value, 0.5)) + 1); }

Vec3 rounded_down(Vec3 p, double step) {
    return Vec3{std::floor(p.x / step), std::floor(p.y / step), std::floor(p.z / step)} * step;
}

bool touches(const Body& body, const Box& box, double margin) {
    return body.bounds.grown(margin).touches(box) && CoreTest(body, {}, {}, margin).touches(box);
}

}  // namespace

Box Tiles::to_world(const Box& box) const {
    return {(box.lo - Vec3::all(kOrigin)) * cell_, (box.hi - Vec3::all(kOrigin)) * cell_};
}

/// Rounding out to an eighth of the size or so keeps most edits from changing it.
Box Tiles::box_to_fill(const Box& world_bounds) const {
    const Box box = Box{world_bounds.lo / cell_, world_bounds.hi / cell_}.grown(kMargin).moved(Vec3::all(kOrigin));
    const double step = power_of_two_above(box.size()[largest_axis(box.size())] / 16);
    return {rounded_down(box.lo, step), -rounded_down(-box.hi, step)};
}

Tile Tiles::tile_for(const Box& box) const {
    Vec3 origin = rounded_down(box.lo, kLatticeSize);
    double step = 1;
    if (const Vec3 reach = box.hi - origin; reach[largest_axis(reach)] > kLatticeSize) {
        origin = box.lo;
        step = power_of_two_above(box.size()[largest_axis(box.size())] / kLatticeSize);
    }
    return {Transform::translation(to_world({origin, origin}).lo) * Transform::scaling(Vec3::all(step * cell_)),
            {floor_to_int((box.lo - origin) / step), floor_to_int((box.hi - origin) / step)}};
}

bool Tiles::is_crowded(const Box& cube, const Box& filled, const Bodies& bodies) const {
    const double size = cube.size().x;
    if (size <= kSmallest) return false;
    const Box box = to_world(filled);
    int count = 0;
    bool is_crowded = false;
    const bool is_covered = bodies.any_of([&](const Box& bounds) { return bounds.touches(box); },
                                          [&](const Body* body) {
                                              if (!touches(*body, box, 0)) return false;
                                              is_crowded = ++count > kMostBodies || size > kLargest;
                                              return body->part && CoreTest(*body, {}, {}).holds(box);
                                          });
    return is_crowded && !is_covered;
}

void Tiles::clear(Node& node, Edits& edits) {
    for (Node& child : node.children) clear(child, edits);
    if (node.tile.frame != nullptr) edits.stale.push_back(node.tile.frame);
    node = {};
}

void Tiles::update(Node& node, const Box& cube, const Bodies& bodies, std::span<const Body* const> changed,
                   Edits& edits) {
    const Box filled = intersection(cube, filled_);
    if (!filled.has_volume()) return clear(node, edits);
    std::vector<const Body*> near;
    std::ranges::copy_if(changed, std::back_inserter(near), [&](const Body* body) {
        return touches(*body, to_world(filled), tolerance::kNegligible * cell_);
    });
    if (near.empty() && node.filled == filled) return;

    const bool is_split = is_crowded(cube, filled, bodies);
    if (!is_split || node.children.empty()) clear(node, edits);
    node.filled = filled;
    if (!is_split) {
        node.tile = tile_for(filled);
        return edits.fresh.push_back(&node.tile);
    }
    node.children.resize(8);
    const Box first{cube.lo, cube.centre()};
    for (int i = 0; i < 8; ++i) update(node.children[i], first.moved(first.corner(i) - cube.lo), bodies, near, edits);
}

Tiles::Edits Tiles::update(const Bodies& bodies, std::span<const Body* const> changed, bool is_open) {
    Edits edits;
    filled_ = is_open && !bodies.empty() ? box_to_fill(bodies.bounds()) : Box{};
    update(root_, {{}, Vec3::all(kRootSize)}, bodies, changed, edits);
    return edits;
}

}  // namespace navbake::world::flight
