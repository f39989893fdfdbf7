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

/// These two throw as `cut` does, so that a bake can fail before its work. `area` is in square metres.
void check_size(double size, double cell);
void check_count(double size, double area);

}  // namespace navbake::sectors
