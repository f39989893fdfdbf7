#pragma once

#include "geometry/box_tree.hpp"
#include "sectors/borders.hpp"
#include "sectors/sectors.hpp"

namespace navbake::sectors {

constexpr Box kEverywhere{Vec3::all(-kHuge), Vec3::all(kHuge)};

/// What one region of the whole bake has become in one sector.
struct Fragment {
    Square square;
    RegionId region = kNoRegion;
    /// The cuts that bound it, in metres. A point on a cut belongs to the higher side.
    Box limits = kEverywhere;
};

struct SectorLayer {
    blob::Layer layer;
    std::vector<format::Exit> exits;
};

/// One layer of the whole bake, cut.
struct CutLayer {
    std::map<Square, SectorLayer> sectors;
    /// By the id of the region in the whole bake.
    Lists<Fragment> fragments;
};

// Each of these gives the sectors their pieces, frames and bounds, and the links that are walked or flown.
[[nodiscard]] CutLayer cut_ground(const format::Layer& whole, double size);
[[nodiscard]] CutLayer cut_flight(const format::Layer& whole, double size);
[[nodiscard]] CutLayer cut_waypoints(const format::Layer& whole, double size);

/// Gives the fragments the marks of their regions, and splits the joins among them. Those that end in another sector
/// become exits.
void carry_marks_and_joins(const format::Layer& whole, CutLayer& cut);

/// Leaves a sector only the link names that it uses, and the volumes that it marks or that touch `near`.
/// Returns whether each volume stays.
std::vector<bool> drop_unused_names(blob::SectorModel& sector, const Box& near);

/// Finds the collision geometry of one sector after another.
class ShapeCutter {
public:
    /// `shape` must outlive it. Solids up to `largest_solid` metres wide are never cut, so that they stay closed.
    ShapeCutter(const blob::Shape& shape, double largest_solid);

    /// What lies in `near`. `kept_volumes` says which area volumes stay.
    [[nodiscard]] blob::Shape part_in(const Box& near, const std::vector<bool>& kept_volumes) const;

private:
    const blob::Shape& shape_;
    /// Whether each triangle belongs to a solid that stays whole.
    std::vector<bool> is_whole_;
    /// The triangles by their bounds, or by those of that solid.
    BoxTree<double> tree_;
};

}  // namespace navbake::sectors
