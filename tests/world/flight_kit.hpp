#pragma once
// Flight parts made of boxes, and what a world of them is compared with.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/query.hpp"
#include "world/world.hpp"

namespace navbake::test::flight {

constexpr double kRadius = 0.4, kCell = 0.25, kNoWay = -1;

struct Module {
    std::vector<Triangle> triangles;
    std::shared_ptr<const format::Blob> blob;

    [[nodiscard]] const format::Layer& layer() const { return blob->layers.front(); }
};

struct ModuleSettings {
    /// Boxes by the name of their node, such as `nav_area_door`.
    std::map<std::string, Box> markup;
    std::optional<Box> bounds;
    std::vector<Vec3> seeds;
    double cell = kCell;
    bool has_geometry = true;
};

/// Each twelve triangles are one solid.
[[nodiscard]] Module bake(const std::vector<Triangle>& triangles, const ModuleSettings& settings = {});
/// From z = 0 to 10, and 4 m wide inside.
[[nodiscard]] Module make_tube(const ModuleSettings& settings = {});
/// A solid cube about the origin.
[[nodiscard]] Module make_cube(double side, const ModuleSettings& settings = {});

[[nodiscard]] Transform pose(Vec3 position, Vec3 degrees = {});

/// Updates the world first. `kNoWay` unless both ends are in free space, and connected.
[[nodiscard]] double length_in(world::World& world, Vec3 from, Vec3 to);

/// How many faces of cells, and how many joins, come within the radius of a triangle.
[[nodiscard]] int count_unsafe(const format::Layer& layer, std::span<const Triangle> triangles);

/// Each cell, seam and join by its geometry, in order. It is equal for layers that differ in their ids alone.
[[nodiscard]] std::vector<std::vector<double>> contents_of(const format::Layer& layer);

struct Comparison {
    /// Of the pairs that the reference connects.
    int missing = 0, unsafe = 0;
    /// Of the length, over the reference's.
    double worst_ratio = 0;
};

/// Asks for paths between points of `region` that the reference connects, and that have room for guarantee 3.
[[nodiscard]] Comparison compare(const format::Layer& layer, const format::Layer& reference,
                                 std::span<const Triangle> triangles, const Box& region, int pairs);

}  // namespace navbake::test::flight
