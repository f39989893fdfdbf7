#pragma once
// Bins a scene's triangles into the tiles that they affect.

#include <set>

#include "scene/scene.hpp"
#include "support/lists.hpp"
#include "walk/grid.hpp"

namespace navbake::walk {

/// A triangle in the space of one tile, whose origin is the lowest corner of the tile's border.
struct TileFace {
    enum class Kind : std::uint8_t {
        floor,  ///< Gentle enough to stand on.
        bevel,  ///< Too steep, but low enough to step over where it adjoins a floor.
        cliff,  ///< Too steep and too high. It hides the floor beneath it.
        wall,   ///< Upright or facing down.
    };

    Triangle corners;
    HeightRange heights;
    /// The face's plane, unless it is a wall: its height at the origin, and its rise for each sample.
    double base = 0, rise_x = 0, rise_z = 0;
    /// Where faces coincide, the lowest rank wins. It depends on their area types and shapes, and not on their order.
    std::uint64_t rank = 0;
    Kind kind = Kind::wall;
    scene::AreaId area = 0;

    [[nodiscard]] double plane_at(double x, double z) const { return base + rise_x * x + rise_z * z; }
    [[nodiscard]] double plane_at(Point p) const { return plane_at(p.x, p.z); }
    /// The rise for each sample, straight uphill.
    [[nodiscard]] double gradient() const { return std::sqrt(rise_x * rise_x + rise_z * rise_z); }
    /// The height at the centre of a sample.
    [[nodiscard]] double height_at(Point sample) const {
        return heights.clamp(plane_at(sample.x + 0.5, sample.z + 0.5));
    }
};

/// The most by which the planes of two faces differ within a block.
[[nodiscard]] inline double plane_distance(const TileFace& a, const TileFace& b, Point block) {
    return std::abs(a.plane_at(block_centre(block)) - b.plane_at(block_centre(block))) +
           4 * (std::abs(a.rise_x - b.rise_x) + std::abs(a.rise_z - b.rise_z));
}

/// In samples from the origin. The difference of any two coordinates then fits in 32 bits.
constexpr double kFarthestSample = 5e8;
constexpr std::size_t kMostTiles = 1 << 20;

/// The tiles that hold any floor, in ascending order.
class Tiles {
public:
    Tiles(const scene::Scene& scene, const GridSettings& grid);

    /// A point of a floor that is too wide or too far out for the grid. There are then no tiles.
    [[nodiscard]] std::optional<Vec3> too_far() const { return too_far_; }

    [[nodiscard]] std::size_t size() const { return places_.size(); }
    [[nodiscard]] Point place(std::size_t tile) const { return places_[tile]; }
    /// `kNone` if there is no such tile.
    [[nodiscard]] std::uint32_t find(Point place) const;
    /// The sample at the origin of the tile's space.
    [[nodiscard]] Point origin(std::size_t tile) const {
        return places_[tile] * kTileSamples - Point{grid_.border, grid_.border} * kBlockSamples;
    }

    /// The faces in a tile and its border.
    [[nodiscard]] std::vector<TileFace> faces(std::size_t tile) const;
    /// The tile and its border seen from above, in metres.
    [[nodiscard]] Box column(std::size_t tile) const;

    /// The indices of the triangles that those faces come from.
    [[nodiscard]] std::span<const std::uint32_t> triangles_in(std::size_t tile) const { return triangles_[tile]; }
    [[nodiscard]] const Triangle& triangle(std::uint32_t index) const;
    /// Whether it is one of a blocked volume's.
    [[nodiscard]] bool is_blocked(std::uint32_t index) const { return index >= scene_.triangles.size(); }
    [[nodiscard]] scene::AreaId area_of(std::uint32_t index) const {
        return index < scene_.triangle_areas.size() ? scene_.triangle_areas[index] : 0;
    }

private:
    struct Floors {
        std::set<Point> places;
        std::optional<Vec3> too_far;
    };

    [[nodiscard]] TileFace::Kind kind_of(std::uint32_t index) const;
    /// Classifies the triangles from `first` up to `end`, and returns the tiles of the floors among them.
    Floors classify(std::uint32_t first, std::uint32_t end, const IntBox& allowed);

    const scene::Scene& scene_;
    GridSettings grid_;
    /// The triangles of blocked volumes, numbered after the scene's own triangles.
    std::vector<Triangle> blocked_;
    std::vector<TileFace::Kind> kinds_;
    std::vector<Point> places_;
    Lists<std::uint32_t> triangles_;
    std::optional<Vec3> too_far_;
};

}  // namespace navbake::walk
