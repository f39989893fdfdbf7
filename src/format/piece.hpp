#pragma once
// The records of a blob, read in place. schemas/navbake.fbs describes each field.

#include <array>
#include <optional>
#include <span>

#include "format/types.hpp"
#include "geometry/normal_codec.hpp"
#include "geometry/polygon.hpp"

#include "geometry/push_macros.h"

namespace navbake::format {

/// Whole numbers of 1, 2 or 4 bytes each. With a width of 0, all are zero.
struct Numbers {
    const void* data = nullptr;
    std::uint32_t size = 0;
    std::uint32_t width = 0;

    std::uint32_t operator[](std::size_t i) const {
        if (width == 2) return static_cast<const std::uint16_t*>(data)[i];
        if (width == 1) return static_cast<const std::uint8_t*>(data)[i];
        return width == 4 ? static_cast<const std::uint32_t*>(data)[i] : 0;
    }
    [[nodiscard]] std::size_t bytes() const { return std::size_t{size} * width; }
};

struct StoredPoint {
    std::uint16_t x, y, z;
    [[nodiscard]] Int3 value() const { return {x, y, z}; }
};

struct StoredBox {
    StoredPoint lo, hi;
    [[nodiscard]] IntBox value() const { return {lo.value(), hi.value()}; }
};

constexpr std::uint32_t zigzag(std::int32_t step) {
    return step < 0 ? std::uint32_t(-step) * 2 - 1 : std::uint32_t(step) * 2;
}
constexpr std::int32_t unzigzag(std::uint32_t code) { return std::int32_t(code >> 1) ^ -std::int32_t(code & 1); }

/// Regions on one lattice. Indices and coordinates are the piece's own.
struct Piece {
    std::uint32_t regions = 0;

    std::span<const StoredBox> boxes;
    Numbers cut_starts;
    std::span<const Cut> cuts;

    std::span<const StoredPoint> vertices;
    Numbers corner_starts, corners;
    Numbers detail_point_starts, detail_triangle_starts;
    std::span<const StoredPoint> detail_points;
    std::span<const DetailTriangle> detail_triangles;

    Numbers normals, areas;
    std::span<const PackedNormal> normal_palette;
    Numbers link_offsets, link_counts, links;

    std::span<const StoredBox> index;
    std::uint32_t index_leaf = 4;

    /// For the first few vertices: those from which the landmarks can be reached.
    std::span<const LandmarkDistances> bearings;

    [[nodiscard]] std::span<const Cut> cuts_of(std::uint32_t region) const { return run(cuts, cut_starts, region); }
    [[nodiscard]] std::span<const StoredPoint> detail_points_of(std::uint32_t region) const {
        return run(detail_points, detail_point_starts, region);
    }
    [[nodiscard]] std::span<const DetailTriangle> detail_triangles_of(std::uint32_t region) const {
        return run(detail_triangles, detail_triangle_starts, region);
    }
    [[nodiscard]] std::optional<LandmarkDistances> bearings_of(std::uint32_t vertex) const {
        return vertex < bearings.size() ? std::optional(bearings[vertex]) : std::nullopt;
    }
    [[nodiscard]] PackedNormal normal(std::uint32_t region) const {
        return normal_palette.empty() ? PackedNormal(normals[region]) : normal_palette[normals[region]];
    }

    /// The region that entry `at` of the shared array leads to from `owner`; `owner` itself for an edge without one.
    [[nodiscard]] std::uint32_t link_target(std::uint32_t owner, std::uint32_t at) const {
        const std::int32_t target = std::int32_t(owner) + unzigzag(links[at]), count = std::int32_t(regions);
        return target < 0 ? target + count : target >= count ? target - count : target;
    }

    template <class Visit>
    void for_each_neighbour(std::uint32_t region, Visit&& visit) const {
        for (std::uint32_t at = link_offsets[region], end = at + link_counts[region]; at < end; ++at) {
            if (const std::uint32_t target = link_target(region, at); target != region) visit(target);
        }
    }

    /// Calls `visit(region)` for the regions of each index leaf whose box passes `wanted(IntBox)`.
    /// `wanted` may grow stricter as the walk goes on.
    template <class Wanted, class Visit>
    void search_index(Wanted&& wanted, Visit&& visit) const {
        std::array<std::uint32_t, 18> level_starts{};
        int levels = 0;
        for (std::uint32_t count = (regions + index_leaf - 1) / index_leaf;;
             count = (count + kIndexFanOut - 1) / kIndexFanOut) {
            level_starts[levels + 1] = level_starts[levels] + count;
            ++levels;
            if (count <= 1) break;
        }
        const auto descend = [&](const auto& self, int level, std::uint32_t first) -> void {
            const std::uint32_t last = std::min(first + kIndexFanOut, level_starts[level + 1] - level_starts[level]);
            for (std::uint32_t node = first; node < last; ++node) {
                if (!wanted(index[level_starts[level] + node].value())) continue;
                if (level > 0) {
                    self(self, level - 1, node * kIndexFanOut);
                } else {
                    for (std::uint32_t r = node * index_leaf; r < std::min(regions, (node + 1) * index_leaf); ++r)
                        visit(r);
                }
            }
        };
        descend(descend, levels - 1, 0);
    }

private:
    template <class T>
    static std::span<const T> run(std::span<const T> items, const Numbers& starts, std::uint32_t region) {
        return items.subspan(starts[region], starts[region + 1] - starts[region]);
    }
};

}  // namespace navbake::format

#include "geometry/pop_macros.h"
