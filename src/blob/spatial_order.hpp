#pragma once
// The spatial index stores no pointers: regions are numbered so that each node of the tree covers consecutive ones.

#include "blob/model.hpp"

namespace navbake::blob {

/// The bounds of each region of the piece, height detail included.
[[nodiscard]] std::vector<IntBox> region_bounds(const Piece& piece, LayerKind kind);

/// The regions in the order that makes a tight index: entry i is the old index of the new region i.
[[nodiscard]] std::vector<std::uint32_t> spatial_order(std::span<const IntBox> bounds, std::uint32_t leaf_size);

/// The order for waypoints: island by island, in bands of that width in x, and row by row. Steps to the neighbours then
/// repeat, so most waypoints share a run of links; and consecutive ones lie near each other, as a page's must.
[[nodiscard]] std::vector<std::uint32_t> row_order(const Piece& piece, double band_width);

/// The piece with its regions in that order, and its links renumbered to match.
[[nodiscard]] Piece reordered(const Piece& piece, LayerKind kind, std::span<const std::uint32_t> order);

/// The index over regions that are already in order, lowest level first.
[[nodiscard]] std::vector<IntBox> build_index(std::span<const IntBox> bounds, std::uint32_t leaf_size);

/// For each old index, the new one.
[[nodiscard]] std::vector<std::uint32_t> inverted(std::span<const std::uint32_t> order);

}  // namespace navbake::blob
