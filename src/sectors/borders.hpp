#pragma once
// Where the cuts fall. A border is the line of a layer's lattice that is nearest to a multiple of the sectors' size.

#include "format/layer.hpp"

namespace navbake::sectors {

/// Its place along x and z.
using Square = std::pair<int, int>;

/// The borders across one axis. Lengths are metres, and coordinates are in steps from `origin`.
struct Borders {
    double size, origin, step;

    [[nodiscard]] double line(int index) const { return std::round((index * size - origin) / step); }

    /// The index of the last line at or before a coordinate.
    [[nodiscard]] int index_at(double coordinate) const {
        const int index = floor_to_int((origin + coordinate * step) / size);
        return line(index + 1) <= coordinate ? index + 1 : line(index) > coordinate ? index - 1 : index;
    }
};

/// The lattice of the sectors of a walk layer. It divides that of the whole bake, so only the corners that a cut makes
/// are rounded. A sector that is too wide for 16 bits has several tiles, which each get a frame.
struct GroundLattice {
    GroundLattice(const format::Layer& layer, double size);

    /// Metres, sideways and upwards.
    double step, height_step;
    int tiles_per_side;
    Borders tiles;

    [[nodiscard]] Square square_of(Square tile) const;
    /// For a point in metres.
    [[nodiscard]] Square square_at(Vec3 p) const;

    // Sideways only: heights stay in metres.
    [[nodiscard]] Vec3 to_steps(Vec3 p) const { return {p.x / step, p.y, p.z / step}; }
    [[nodiscard]] Vec3 to_metres(Vec3 p) const { return {p.x * step, p.y, p.z * step}; }
};

/// All heights over a square, in metres.
[[nodiscard]] constexpr Box column_of(Square square, double size) {
    const auto [x, z] = square;
    return {{x * size, -kHuge, z * size}, {(x + 1) * size, kHuge, (z + 1) * size}};
}

}  // namespace navbake::sectors
