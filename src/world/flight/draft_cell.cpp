#include "world/flight/draft_cell.hpp"

namespace navbake::world::flight {

bool DraftCell::tighten(const Polytope& shape) {
    // In cells: how far the middle of a cell must be from its cuts.
    constexpr double kLeastDepth = 0.02;
    if (cut_count_ == 0) return box.has_volume();
    if (shape.empty()) return false;
    const Box bounds = shape.bounds().grown(-tolerance::kClipping);
    box = {floor_to_int(bounds.lo), ceil_to_int(bounds.hi)};
    if (!box.has_volume()) return false;

    const std::uint64_t faces = shape.faces();
    const Vec3 centre = shape.centre();
    int kept = 0;
    for (int i = 0; i < cut_count_; ++i) {
        const Plane cut = plane(i);
        const double furthest = cut.excess(to_box(box).centre()) + dot(abs(cut.normal), to_vec(box.size())) / 2;
        if ((faces >> (Polytope::kBoxFaces + i) & 1) == 0 || furthest <= 0) continue;
        if (cut.excess(centre) > -kLeastDepth * length(cut.normal)) return false;
        cuts_[kept++] = cuts_[i];
    }
    cut_count_ = kept;
    return true;
}

}  // namespace navbake::world::flight
