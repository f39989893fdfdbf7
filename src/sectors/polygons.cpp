#include "sectors/polygons.hpp"

#include "format/walk_polygon.hpp"
#include "geometry/distance.hpp"

namespace navbake::sectors {
namespace {

/// In steps. A point of the detail that is this near to a corner or an edge is moved onto it.
constexpr double kSnap = 2;
/// Corners and detail points together.
constexpr std::size_t kMostPoints = 255;

Polygon polygon_of(const Outline& outline) {
    Polygon polygon;
    for (const Corner& corner : outline) polygon.push(corner.at);
    return polygon;
}

/// Fits the triangles that follow a polygon's floor to one of its parts.
class DetailClipper {
public:
    explicit DetailClipper(PolygonPart& part) : part_(part), outline_(polygon_of(part.outline)) {}

    /// Returns whether the result has few enough points. Heights within `flatness` of one plane need no detail.
    bool clip(std::span<const Triangle> surface, double flatness) {
        const Box box = outline_.bounds();
        const Vec3 normal = outline_.area_normal();
        bool is_planar = true;
        for (const Triangle& triangle : surface) {
            Polygon inside(triangle);
            inside.clip({{1, 0, 0}, box.hi.x});
            inside.clip({{-1, 0, 0}, -box.lo.x});
            inside.clip({{0, 0, 1}, box.hi.z});
            inside.clip({{0, 0, -1}, -box.lo.z});
            for (const Vec3& p : inside) is_planar &= std::abs(dot(normal, p - outline_[0])) <= flatness * normal.y;
            if (!add_fan(inside)) return false;
        }
        if (is_planar) part_.detail_triangles.clear();
        if (part_.detail_triangles.empty()) part_.detail_points.clear();
        return true;
    }

private:
    bool add_fan(const Polygon& polygon) {
        std::vector<std::uint8_t> indices;
        for (const Vec3& p : polygon) {
            const std::size_t index = index_of(p);
            if (index >= kMostPoints) return false;
            indices.push_back(std::uint8_t(index));
        }
        for (std::size_t i = 2; i < indices.size(); ++i) {
            const DetailTriangle t{indices[0], indices[i - 1], indices[i]};
            if (turn(point(t[0]), point(t[1]), point(t[2])) > tolerance::kNegligible)
                part_.detail_triangles.push_back(t);
        }
        return true;
    }

    [[nodiscard]] Vec3 point(int index) const {
        return index < outline_.size() ? outline_[index] : part_.detail_points[index - outline_.size()].at;
    }

    [[nodiscard]] DetailPoint snapped(Vec3 p) const {
        DetailPoint result{.at = {std::round(p.x), p.y, std::round(p.z)}};
        bool is_inside = true;
        for (int edge = 0; edge < outline_.size(); ++edge)
            is_inside &= turn(outline_[edge], outline_.after(edge), p) >= 0;
        double least = is_inside ? kSnap : kHuge;
        for (int edge = 0; edge < outline_.size(); ++edge) {
            const Vec3 a = flat(outline_[edge]), b = flat(outline_.after(edge));
            const int fraction = round_to_int(closest_fraction(a, b, flat(p)) / format::kPerEdgeStep);
            const double away = flat_distance(closest_on_segment(a, b, flat(p)), p);
            if (away >= least) continue;
            least = away;
            result = {.at = lerp(a, b, fraction * format::kPerEdgeStep), .edge = edge, .fraction = fraction};
            result.at.y = p.y;
        }
        return result;
    }

    std::size_t index_of(Vec3 p) {
        const DetailPoint wanted = snapped(p);
        const int count = outline_.size() + int(part_.detail_points.size());
        for (int index = 0; index < count; ++index) {
            if (flat_distance(point(index), wanted.at) <= kSnap) return index;
        }
        part_.detail_points.push_back(wanted);
        return count;
    }

    PolygonPart& part_;
    Polygon outline_;
};

class PolygonCutter {
public:
    PolygonCutter(const format::Layer& whole, RegionId id, const GroundLattice& lattice)
        : lattice_(lattice),
          id_(id),
          floor_(whole.region(id)),
          has_detail_(!whole.region(id).piece().detail_triangles_of(whole.region(id).index).empty()) {
        for (int i = 0; i < floor_.triangle_count(); ++i) {
            const Triangle t = floor_.triangle(i);
            surface_.push_back({lattice.to_steps(t[0]), lattice.to_steps(t[1]), lattice.to_steps(t[2])});
        }
        Outline outline;
        for (int edge = 0; edge < floor_.outline().size(); ++edge) {
            const Vec3 at = lattice.to_steps(floor_.outline()[edge]);
            outline.push_back({{std::round(at.x), at.y, std::round(at.z)}, is_open(whole, edge)});
        }
        cut(outline, kEverywhere);
    }

    std::vector<PolygonPart> parts;

private:
    /// A bake's portal joins each run along a whole edge, in its direction.
    [[nodiscard]] bool is_open(const format::Layer& whole, int edge) const {
        const auto is_on_edge = [&](const format::StoredJoin& stored) {
            const double apart = flat_distance(whole.join(stored).start_a, floor_.outline()[edge]);
            return stored.kind == JoinKind::portal && apart < lattice_.step;
        };
        return floor_.neighbour(whole, edge) != kNoRegion || std::ranges::any_of(whole.joins_from(id_), is_on_edge);
    }

    /// Of the borders through a range, the one whose index has the most trailing zeros. The two polygons on an edge
    /// therefore cut it in the same order, and round it alike.
    [[nodiscard]] std::optional<double> border_through(double low, double high) const {
        int index = lattice_.tiles.index_at(low) + 1;
        const int last = lattice_.tiles.index_at(high - 1);
        if (index > last) return std::nullopt;
        while (index != 0 && index + (index & -index) <= last) index += index & -index;
        return lattice_.tiles.line(index);
    }

    void cut(const Outline& outline, const Box& limits) {
        if (outline.empty()) return;
        Box bounds;
        for (const Corner& corner : outline) bounds.add(corner.at);
        for (const int axis : {0, 2}) {
            if (const std::optional<double> line = border_through(bounds.lo[axis], bounds.hi[axis]))
                return split(outline, limits, axis, *line);
        }

        const Square tile{lattice_.tiles.index_at(bounds.lo.x), lattice_.tiles.index_at(bounds.lo.z)};
        PolygonPart part{.source = id_,
                         .tile = tile,
                         .outline = outline,
                         .bounds = bounds,
                         .fragment = {.square = lattice_.square_of(tile), .limits = limits}};
        const bool keeps_fan = limits == kEverywhere && !has_detail_;
        if (outline.size() > kMaxCorners || (!keeps_fan && !DetailClipper(part).clip(surface_, lattice_.height_step))) {
            const int axis = bounds.size().x > bounds.size().z ? 0 : 2;
            return split(outline, limits, axis, std::floor(bounds.centre()[axis]));
        }
        for (const DetailPoint& point : part.detail_points) part.bounds.add(Vec3{bounds.lo.x, point.at.y, bounds.lo.z});
        parts.push_back(std::move(part));
    }

    void split(const Outline& outline, const Box& limits, int axis, double line) {
        const auto height_at = [&](Vec3 p) { return floor_.drop(lattice_.to_metres(p)).y; };
        for (const bool is_below : {true, false}) {
            Box narrowed = limits;
            (is_below ? narrowed.hi : narrowed.lo)[axis] = line * lattice_.step;
            cut(half_of(outline, axis, line, is_below, height_at), narrowed);
        }
    }

    const GroundLattice& lattice_;
    RegionId id_;
    format::WalkPolygon floor_;
    bool has_detail_;
    std::vector<Triangle> surface_;
};

}  // namespace

std::vector<PolygonPart> cut_polygon(const format::Layer& whole, RegionId id, const GroundLattice& lattice) {
    return PolygonCutter(whole, id, lattice).parts;
}

}  // namespace navbake::sectors
