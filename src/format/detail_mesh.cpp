#include "format/detail_mesh.hpp"

#include "format/walk_polygon.hpp"

namespace navbake::format {
namespace {

/// In steps of the lattice. A line along a wall must meet the wall's points, whichever side rounding has put them on.
constexpr double kOnLine = tolerance::kSingle;

constexpr std::uint8_t kLeft = 1, kRight = 2;

constexpr auto kFan = [] {
    std::array<DetailTriangle, kMaxCorners - 2> fan{};
    for (std::size_t i = 0; i < fan.size(); ++i) fan[i] = {0, std::uint8_t(i + 1), std::uint8_t(i + 2)};
    return fan;
}();

}  // namespace

DetailMesh::DetailMesh(const Region& polygon) {
    const auto [frame, index] = polygon.whole();
    const Piece& piece = frame->piece;
    frame_ = frame;
    first_corner_ = piece.corner_starts[index];
    corners_ = piece.link_counts[index];
    triangles_ = piece.detail_triangles_of(index);
    if (triangles_.empty()) {
        triangles_ = std::span(kFan).first(corners_ - 2);
    } else {
        points_ = piece.detail_points_of(index);
    }
}

inline Vec3 DetailMesh::corner(std::uint32_t index) const {
    return to_vec(frame_->piece.vertices[frame_->piece.corners[first_corner_ + index]].value());
}

inline Vec3 DetailMesh::point(std::uint32_t index) const {
    if (index < corners_) return corner(index);
    return detail_on_lattice(points_[index - corners_].value(),
                             [&](std::uint32_t i) { return corner(i == corners_ ? 0 : i); });
}

Triangle DetailMesh::triangle(DetailTriangle points) const {
    const Transform& place = frame_->to_layer;
    return {place(point(points[0])), place(point(points[1])), place(point(points[2]))};
}

template <class Visit>
void DetailMesh::along_line(Vec3 from, Vec3 heading, Visit&& visit) const {
    const double on_line = kOnLine * flat_distance({}, heading), at_origin = heading.x * from.z - heading.z * from.x;
    std::array<double, kMostPoints> sides;
    std::array<std::uint8_t, kMostPoints> hands;
    const auto side_of = [&](StoredPoint p) { return heading.z * p.x - heading.x * p.z + at_origin; };
    std::size_t count = 0;
    const auto add = [&](double side) {
        sides[count] = side;
        hands[count++] = std::uint8_t((side > on_line ? kLeft : 0) | (side < -on_line ? kRight : 0));
    };
    const Piece& piece = frame_->piece;
    for (std::uint32_t at = first_corner_, end = at + corners_; at < end; ++at)
        add(side_of(piece.vertices[piece.corners[at]]));
    for (const StoredPoint p : points_) {
        if (p.x < kOnEdge) {
            add(side_of(p));
        } else {
            const std::uint32_t a = p.x - kOnEdge, b = a + 1 == corners_ ? 0 : a + 1;
            add(sides[a] + (sides[b] - sides[a]) * (p.z * kPerEdgeStep));
        }
    }
    for (const DetailTriangle& t : triangles_) {
        if ((hands[t[0]] & hands[t[1]] & hands[t[2]]) == 0) visit(t, sides.data(), hands.data());
    }
}

std::optional<double> DetailMesh::level() const {
    if (!points_.empty()) return std::nullopt;
    const double y = corner(0).y;
    for (std::uint32_t index = 1; index < corners_; ++index) {
        if (corner(index).y != y) return std::nullopt;
    }
    return frame_->to_layer.y.y * y + frame_->to_layer.origin.y;
}

[[gnu::flatten]] double DetailMesh::height_at(Vec3 p) const {
    if (const std::optional<double> height = level()) return *height;
    // Rounding can put a point on the edge outside every triangle; the one that it is least outside of then serves.
    p = frame_->to_lattice(p);
    double best_fit = -kHuge, height = 0;
    const auto consider = [&](DetailTriangle points, auto...) {
        if (best_fit >= 0) return;
        const Triangle t{point(points[0]), point(points[1]), point(points[2])};
        const double a = turn(p, t[1], t[2]), b = turn(p, t[2], t[0]), c = turn(p, t[0], t[1]), sum = a + b + c;
        if (sum <= tolerance::kLatticeArea || std::min({a, b, c}) <= best_fit * sum) return;
        best_fit = std::min({a, b, c}) / sum;
        height = t[0].y + (b * (t[1].y - t[0].y) + c * (t[2].y - t[0].y)) / sum;
    };
    along_line(p, {1, 0, 0}, consider);
    if (best_fit < -tolerance::kNegligible) std::ranges::for_each(triangles_, consider);
    return frame_->to_layer.y.y * height + frame_->to_layer.origin.y;
}

[[gnu::flatten]] void DetailMesh::cross(Vec3 from, Vec3 to, Buffer<HeightSample>& samples) const {
    from = frame_->to_lattice(from);
    const Vec3 heading = flat(frame_->to_lattice(to) - from), per_step = heading / length_squared(heading);
    const double scale = frame_->to_layer.y.y, base = frame_->to_layer.origin.y;
    const auto add = [&](Vec3 p) {
        const double along = (p.x - from.x) * per_step.x + (p.z - from.z) * per_step.z;
        if (along > 0 && along < 1 - tolerance::kRatio) samples.push({along, p.y * scale + base});
    };
    along_line(from, heading, [&](DetailTriangle t, const double* sides, const std::uint8_t* hands) {
        const auto hand = [&](int k) { return hands[t[k]]; };
        if (hand(0) == 0 || hand(1) == 0 || hand(2) == 0) {
            for (const std::uint8_t index : t) {
                if (hands[index] == 0) add(point(index));
            }
        }
        const auto enters = [&](int a, int b) { return int{hand(a) == kLeft} & int{hand(b) == kRight}; };
        const int edge = enters(0, 1) + 2 * enters(1, 2) + 3 * enters(2, 0);
        if (edge == 0) return;
        const std::uint8_t a = t[edge - 1], b = t[edge == 3 ? 0 : edge];
        add(lerp(point(a), point(b), sides[a] / (sides[a] - sides[b])));
    });
}

}  // namespace navbake::format
