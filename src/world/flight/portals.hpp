#pragma once
// Links the cells of a live layer that touch or overlap.

#include <functional>
#include <optional>
#include <vector>

#include "format/overlap.hpp"
#include "world/flight/body.hpp"

namespace navbake::world::flight {

/// A segment through what two cells have in common, in the lattice of the first.
struct Stretch {
    Vec3 a, b;

    [[nodiscard]] Join join(RegionId from, RegionId to, const Transform& to_layer) const {
        return {from, to, to_layer(a), to_layer(b), to_layer(a), to_layer(b)};
    }
};

/// Nothing if the overlap is no more than a line.
[[nodiscard]] std::optional<Stretch> portal_in(const Polytope& overlap);

/// A group is what one cell of a part or one tile has become: a shared cell, or all cells of a derived frame. It goes
/// by its first id.
[[nodiscard]] inline RegionId group_of(const format::Region& cell) {
    return cell.frame.derived ? cell.frame.first_region : cell.id();
}

/// One way of each.
struct Contacts {
    std::vector<Seam> seams;
    std::vector<Join> portals;
};

/// Between a group and those round it that pass `is_wanted`. What links two groups depends on those two alone, and
/// not on which is asked for. Shared cells of one part are left to the links in its blob.
[[nodiscard]] Contacts find_contacts(const format::Layer& layer, RegionId group,
                                     const std::function<bool(RegionId)>& is_wanted);

/// Adds the seams and portals that the blob of `owner` has from a shared cell to those that exist and pass `is_wanted`.
void add_own_contacts(const Body& owner, const format::Layer& layer, RegionId cell,
                      const std::function<bool(RegionId)>& is_wanted, Contacts& contacts);

}  // namespace navbake::world::flight
