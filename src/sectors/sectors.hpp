#pragma once

#include "blob/sector.hpp"

namespace navbake::sectors {

/// The most sectors of one level, and the fewest cells along the side of one.
constexpr double kMostSectors = 65536, kFewestCells = 4;

/// Cuts the blob of one bake into squares of `size` metres, which start at the origin. There is a sector for each
/// square that has navigation, and it has every layer, some perhaps without a region. Together the sectors have the
/// blob's regions and links.
///
/// Throws `Exit::bad_settings` if `size` is too small for a layer's cell, and `Exit::limit_passed` if it makes too
/// many.
[[nodiscard]] std::vector<blob::SectorModel> cut(const format::Blob& whole, double size);

/// The exits of one square, by the name of their layer.
using Exits = std::map<std::string, std::vector<format::Exit>>;

/// The jumps and authored links of a blob that lead out of the square.
[[nodiscard]] Exits exits_from(const format::Blob& blob, const format::Sector& square);

/// One square of a blob that was baked for it alone. The `exits` must number volumes and links as the blob does.
[[nodiscard]] blob::SectorModel cut_one(const format::Blob& blob, const format::Sector& square, Exits exits);

/// A layer must have a region, so this has one at `place` that does not exist. It takes only the cell from `like`.
[[nodiscard]] blob::Layer empty_layer(const blob::Layer& like, Vec3 place);

/// For each triangle of a closed solid, the bounds of that solid and the number of its triangles. Others have none.
struct Solid {
    Box bounds;
    std::size_t triangles = 0;

    [[nodiscard]] bool is_within(double width) const {
        return triangles > 0 && std::max(bounds.size().x, bounds.size().z) <= width;
    }
};
[[nodiscard]] std::vector<Solid> solids_of(std::span<const Triangle> triangles);

/// A triangle, or what is left of it within the sides of `column`.
[[nodiscard]] std::vector<Triangle> clipped(const Triangle& triangle, const Box& column);

/// These two throw as `cut` does, so that a bake can fail before its work. `area` is in square metres.
void check_size(double size, double cell);
void check_count(double size, double area);

}  // namespace navbake::sectors
