#include "format/overlap.hpp"

namespace navbake::format {

Polytope overlap_of(const CellShape& a, const CellShape& b, const Transform& a_to_b) {
    Polytope shared(a.box());
    shared.clip(b.box().grown(kTouching), a_to_b, Polytope::kBoxFaces);
    int face = 2 * Polytope::kBoxFaces;
    for (const Plane& cut : b.cuts()) {
        const Vec3 normal{dot(cut.normal, a_to_b.x), dot(cut.normal, a_to_b.y), dot(cut.normal, a_to_b.z)};
        if (!shared.clip({normal, kTouching - cut.excess(a_to_b.origin)}, face++)) return shared;
    }
    for (const Plane& cut : a.cuts()) shared.clip(cut, face++);
    return shared;
}

Polytope overlap_of(const Region& a, const Region& b) {
    return overlap_of(Cell(a).shape(), Cell(b).shape(), b.frame.to_lattice * a.frame.to_layer);
}

}  // namespace navbake::format
