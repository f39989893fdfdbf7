#include "runtime/floor.hpp"

#include "geometry/distance.hpp"

namespace navbake::runtime {

Floor::Floor(const Region& region)
    : region_(region),
      whole_(region.whole()),
      corner_count_(int(whole_.frame->piece.link_counts[whole_.index])),
      first_link_(region.piece().link_offsets[region.index]),
      detail_points_(whole_.frame->piece.detail_points_of(whole_.index)),
      detail_(whole_.frame->piece.detail_triangles_of(whole_.index)) {
    const Frame& frame = region.frame;
    const Piece& piece = frame.piece;
    for (std::uint32_t at = piece.corner_starts[region.index], end = piece.corner_starts[region.index + 1]; at < end;
         ++at) {
        outline_.push(frame.wholes.empty() ? frame.to_layer(to_vec(piece.vertices[piece.corners[at]].value()))
                                           : frame.exact_corners[at]);
    }
}

Vec3 Floor::corner(int index) const {
    if (whole_.frame == &region_.frame) return outline_[index];
    const Piece& piece = whole_.frame->piece;
    return whole_.frame->to_layer(
        to_vec(piece.vertices[piece.corners[piece.corner_starts[whole_.index] + index]].value()));
}

Vec3 Floor::point(int index) const {
    if (index < corner_count_) return corner(index);
    return place_detail_point(detail_points_[index - corner_count_].value(), whole_.frame->to_layer,
                              [&](int i) { return corner(i % corner_count_); });
}

Triangle Floor::triangle(int index) const {
    if (detail_.empty()) return {corner(0), corner(index + 1), corner(index + 2)};
    return {point(detail_[index][0]), point(detail_[index][1]), point(detail_[index][2])};
}

bool Floor::contains(Vec3 p) const {
    for (int edge = 0; edge < outline_.size(); ++edge) {
        if (turn(outline_[edge], outline_.after(edge), p) < -1e-9) return false;
    }
    return true;
}

Vec3 Floor::drop(Vec3 p) const {
    // Rounding can put a point on the rim outside every triangle; the one that it is least outside of then serves.
    double best_fit = -1e300, height = outline_[0].y;
    for (int index = 0; index < triangle_count() && best_fit < 0; ++index) {
        const Triangle t = triangle(index);
        const double a = turn(p, t[1], t[2]), b = turn(p, t[2], t[0]), c = turn(p, t[0], t[1]), sum = a + b + c;
        if (sum <= 1e-9) continue;
        if (const double fit = std::min({a, b, c}) / sum; fit > best_fit) {
            best_fit = fit;
            height = t[0].y + (b * (t[1].y - t[0].y) + c * (t[2].y - t[0].y)) / sum;
        }
    }
    return {p.x, height, p.z};
}

Vec3 Floor::closest_point(Vec3 p) const {
    if (contains(p)) return drop(p);
    Vec3 best = flat(outline_[0]);
    for (int edge = 0; edge < outline_.size(); ++edge) {
        const Vec3 candidate = closest_on_segment(flat(outline_[edge]), flat(outline_.after(edge)), flat(p));
        if (length_squared(candidate - flat(p)) < length_squared(best - flat(p))) best = candidate;
    }
    return drop(best);
}

}  // namespace navbake::runtime
