#pragma once
// The obstacle mesh: where navigable space ends. It is derived from the regions, so a blob spends no bytes on it.

#include "format/walk_polygon.hpp"
#include "runtime/blob.hpp"
#include "runtime/search/key_table.hpp"

#include "geometry/push_macros.h"

namespace navbake::runtime {

/// Borrows a callable for the length of a call, where `std::function` might allocate.
template <class... Arguments>
class Callback {
public:
    template <class Visit>
    Callback(const Visit& visit)
        : target_(&visit),
          call_([](const void* target, Arguments... values) { (*static_cast<const Visit*>(target))(values...); }) {}

    void operator()(Arguments... values) const { call_(target_, values...); }

private:
    const void* target_;
    void (*call_)(const void*, Arguments...);
};

/// A stretch of a polygon's outline, with its ends named as seen from inside.
struct Edge {
    Vec3 right, left;
};

/// In metres: how far apart rounding to two lattices can leave two edges that were one line.
[[nodiscard]] constexpr double same_line_for(const Agent& agent) { return 0.016 * scale_of(agent); }

/// The stretch of its polygon's outline that a portal join covers.
[[nodiscard]] NAVBAKE_API Edge portal_of(const Layer& layer, const Join& join);

/// Visits the stretches of a polygon's outline that lead nowhere.
NAVBAKE_API void for_each_wall(const Layer& layer, const Region& polygon, Callback<const Edge&> visit);

/// Visits the stretches that lead to another polygon without a jump.
NAVBAKE_API void for_each_portal(const Layer& layer, const Region& polygon, Callback<const Edge&, RegionId> visit);

/// Visits boxes, in the lattice of the cell's frame, that together cover the cell's walls within `near`: the voxels
/// behind a face that no neighbour lies beyond, and steps round what each cut removes. Voxels that another cell holds
/// are left out.
NAVBAKE_API void for_each_wall(const Layer& layer, const Region& cell, const IntBox& range,
                               Callback<const IntBox&> visit);

/// Calls `keep(IntBox)` for up to six disjoint boxes that make up `box` less `hole`. The two must overlap.
template <class Keep>
void subtract(IntBox box, const IntBox& hole, Keep&& keep) {
    // Taking the thickest share first leaves few, large boxes.
    for (;;) {
        const Int3 below = hole.lo - box.lo, above = box.hi - hole.hi;
        const auto share = [&](int axis) {
            return std::max({below[axis], above[axis], 0}) / double(std::max(1, box.size()[axis]));
        };
        const int axis = largest_axis(Vec3{share(0), share(1), share(2)});
        if (share(axis) == 0) return;
        IntBox slab = box;
        if (below[axis] >= above[axis]) {
            slab.hi[axis] = box.lo[axis] = hole.lo[axis];
        } else {
            slab.lo[axis] = box.hi[axis] = hole.hi[axis];
        }
        keep(slab);
    }
}

/// Walks over the polygons near a line without leaving its storey.
class NAVBAKE_API Neighbourhood {
public:
    /// It allocates again only to find more than `room` polygons, and more than ever before.
    explicit Neighbourhood(const Layer& layer, std::size_t room = 4096, std::pmr::memory_resource* memory = nullptr);

    /// Turns to another layer of the same kind.
    void use(const Layer& layer) { layer_ = &layer; }

    /// `start`, and every polygon that portals within `reach` of the segment lead to from it, seen from above.
    /// Valid until the next call.
    [[nodiscard]] std::span<const RegionId> around(RegionId start, Vec3 a, Vec3 b, double reach);

private:
    const Layer* layer_;
    Storage<RegionId> found_;
    KeyTable is_found_;
};

// The names in format 1.
using Vicinity = Neighbourhood;
template <class... Arguments>
using Visitor = Callback<Arguments...>;

}  // namespace navbake::runtime

// Lets argument-dependent lookup find these from a layer, as it did in format 1.
namespace navbake::format {
using runtime::for_each_portal, runtime::for_each_wall, runtime::portal_of;
}

#include "geometry/pop_macros.h"
