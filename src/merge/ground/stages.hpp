// From a live ground layer to one that a blob can hold.
#pragma once

#include "blob/model.hpp"
#include "format/layer.hpp"

namespace navbake::merge {

/// Gives a gathered layer the polygons, marks and joins of the live layer that its parts make. Returns how many frames
/// belong to single parts. Those that follow are windows.
std::size_t export_ground(const format::Layer& live, blob::Layer& layer);

/// Adds a warning for each authored link that the layer has lost.
void warn_of_dropped_links(const format::Layer& live, const blob::Layer& layer, Warnings& warnings);

/// Remnants of polygons on one lattice, without links.
struct QuantizedPiece {
    Transform to_layer;
    blob::Piece piece;
    /// For each polygon, the live region that it is, or is part of.
    std::vector<RegionId> origins;
};

/// A remnant is halved if it is more than one record can hold, and is left out if it is too thin for the lattice.
[[nodiscard]] std::vector<QuantizedPiece> quantize(std::span<const format::Region> remnants);

/// Makes a portal join wherever two polygons that are not linked share a stretch of edge within climbing height.
void join_floors(blob::Layer& layer);

}  // namespace navbake::merge
