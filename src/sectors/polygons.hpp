#pragma once
// The parts of walk polygons. x and z are in steps of the sectors' lattice, and y is in metres.

#include "sectors/outline.hpp"
#include "sectors/stages.hpp"

namespace navbake::sectors {

struct DetailPoint {
    Vec3 at;
    /// The edge that it lies on, and how many 65535ths along; -1 for a point inside.
    int edge = -1;
    int fraction = 0;
};

/// What lies of one polygon in one tile.
struct PolygonPart {
    RegionId source = kNoRegion;
    Square tile;
    Outline outline;
    /// Both are empty where a fan from the first corner follows the floor.
    std::vector<DetailPoint> detail_points;
    std::vector<DetailTriangle> detail_triangles;
    /// Encloses the detail too.
    Box bounds;
    /// It has its region once its sector is packed.
    Fragment fragment;
};

/// The parts cover the polygon to within a step or two, and follow its heights.
[[nodiscard]] std::vector<PolygonPart> cut_polygon(const format::Layer& whole, RegionId id,
                                                   const GroundLattice& lattice);

}  // namespace navbake::sectors
