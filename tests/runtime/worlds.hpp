#pragma once
// Small random worlds whose true shape is a list of blocks, so that every answer can be worked out by brute force.

#include "blob/file.hpp"
#include "blob/model.hpp"
#include "kit/random.hpp"

namespace navbake::test {

/// Navigable space is `room` less `blocks`. On the ground both reach far up and down.
struct World {
    Box room;
    std::vector<Box> blocks;
    blob::Model model;

    [[nodiscard]] LayerKind kind() const { return model.layers[0].kind; }
    [[nodiscard]] blob::File baked() const;

    /// The distance from a point to the nearest wall; negative inside a block or outside the room.
    [[nodiscard]] double clearance(Vec3 p) const;
    /// The least clearance along a line, sampled every two centimetres.
    [[nodiscard]] double clearance(std::span<const Vec3> line) const;
    /// The share of the line before it first enters a block or leaves the room.
    [[nodiscard]] double free_fraction(Vec3 a, Vec3 b) const;
    /// The length of the shortest way, seen from above. Ground only.
    [[nodiscard]] double shortest(Vec3 a, Vec3 b) const;
    [[nodiscard]] Vec3 free_point(Random& random, double least_clearance = 0.01) const;
};

constexpr double kBakedRadius = 0.5;

/// A floor of triangles, many of them long and thin, with `blocks` holes. `relief` is the height of its bumps.
[[nodiscard]] World ground_world(std::uint32_t seed, int blocks = 12, double relief = 0);
[[nodiscard]] World flight_world(std::uint32_t seed, bool open_outside = false);

/// Three squares of 10 m in a row along x, the middle one of area "water"; and an island from x = 40 to 50, which the
/// link "lift" leads to from the third square, one way.
[[nodiscard]] blob::Model pond_and_island();

[[nodiscard]] double flat_length(std::span<const Vec3> line);

}  // namespace navbake::test
