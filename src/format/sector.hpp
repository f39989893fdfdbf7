#pragma once
// What a blob has only if it is one square of a level.

#include "format/blob.hpp"

namespace navbake::format {

/// In layer space it reaches from (x, z) * size to (x + 1, z + 1) * size.
struct Sector {
    double size = 0;
    std::int32_t x = 0, z = 0;
    /// Baked without its neighbours, rather than cut from a whole bake.
    bool is_apart = false;

    /// Its place along the input's two level axes, in their order.
    [[nodiscard]] std::array<std::int32_t, 2> in_input(Axis up) const {
        return up == Axis::y ? std::array{x, z} : std::array{z, x};
    }
};

/// A link that leaves a sector. It has no regions: a world finds them by position. Between waypoints, a portal stands
/// for an ordinary link, which leads both ways and is in one of its two sectors only.
struct Exit {
    Join link;
    std::vector<VolumeMark> marks;
};

[[nodiscard]] NAVBAKE_API std::optional<Sector> sector_of(const Blob& blob);

/// `layer` is one of the blob's, or the surface of one.
[[nodiscard]] NAVBAKE_API std::vector<Exit> exits_of(const Blob& blob, const Layer& layer);

/// Part of `Checks::all`. True for a blob that is no sector.
[[nodiscard]] NAVBAKE_API bool has_valid_sector(const Blob& blob);

}  // namespace navbake::format
