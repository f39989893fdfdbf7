#pragma once
// Deals a scene's triangles out to the tiles that they affect.

#include "scene/scene.hpp"
#include "support/lists.hpp"
#include "walk/grid.hpp"

namespace navbake::walk {

/// A triangle in the space of one tile, whose origin is the lowest corner of the tile's border.
struct Face {
    enum class Kind : std::uint8_t {
        floor,  ///< Gentle enough to stand on.
        bevel,  ///< Too steep, but low enough to step over where it adjoins a floor.
        cliff,  ///< Too steep and too high. It hides the floor beneath it.
        wall,   ///< Upright or facing down.
    };

    Triangle corners;
    Heights heights;
    /// The face's plane, unless it is a wall: its height at the origin, and its rise for each dot.
    double base = 0, rise_x = 0, rise_z = 0;
    Kind kind = Kind::wall;
    scene::AreaId area = 0;

    [[nodiscard]] double plane_at(double x, double z) const { return base + rise_x * x + rise_z * z; }
    /// The height at the centre of a dot.
    [[nodiscard]] double height_at(Point dot) const {
        return std::clamp(plane_at(dot.x + 0.5, dot.z + 0.5), heights.lo, heights.hi);
    }
};

/// Dots from `lo` up to, but without, `hi`, and the heights between which floors are kept.
struct Crop {
    Point lo{INT32_MIN / 2, INT32_MIN / 2}, hi{INT32_MAX / 2, INT32_MAX / 2};
    Heights heights{-1e300, 1e300};

    Crop(const std::optional<Box>& bounds, const Gait& gait);
};

/// The tiles that hold any floor, in ascending order.
class Tiles {
public:
    /// Throws `Exit::limit_passed` if the floors are too wide or too far out for the grid.
    Tiles(const scene::Scene& scene, const Gait& gait, const Crop& crop);

    [[nodiscard]] std::size_t size() const { return places_.size(); }
    [[nodiscard]] Point place(std::size_t tile) const { return places_[tile]; }
    /// `kNone` if there is no such tile.
    [[nodiscard]] std::uint32_t find(Point place) const;
    /// The dot at the origin of the tile's space.
    [[nodiscard]] Point origin(std::size_t tile) const {
        return places_[tile] * kTileDots - Point{gait_.reach, gait_.reach} * kCellDots;
    }

    /// The faces in a tile and its border, in an order that depends only on their shapes.
    [[nodiscard]] std::vector<Face> faces(std::size_t tile) const;

private:
    [[nodiscard]] const Triangle& triangle(std::uint32_t index) const;
    [[nodiscard]] Face::Kind kind_of(std::uint32_t index) const;

    const scene::Scene& scene_;
    Gait gait_;
    /// The shells of blocked volumes, numbered after the scene's own triangles.
    std::vector<Triangle> barriers_;
    std::vector<Face::Kind> kinds_;
    std::vector<Point> places_;
    Lists<std::uint32_t> triangles_;
};

}  // namespace navbake::walk
