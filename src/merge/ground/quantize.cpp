#include "merge/ground/stages.hpp"

#include <map>

#include "format/walk_polygon.hpp"
#include "geometry/footprint.hpp"
#include "world/ground/cutting.hpp"

namespace navbake::merge {
namespace {

/// Metres. New corners fall anywhere on old edges, so their lattice is much finer than a bake's.
constexpr double kFinestStep = 1.0 / 256;
/// New polygons are grouped in squares of this side, which keeps that lattice within 16 bits.
constexpr double kGroupSide = 96;
/// A polygon that is within this of flat needs no height detail.
constexpr double kFlatEnough = 0.02;

struct Remnant {
    Polygon outline;
    std::vector<Triangle> surface;
    PackedNormal normal;
    std::uint8_t area;
    RegionId origin;
};

Polygon clipped(Polygon polygon, const Box& box) {
    for (const Plane& side : world::ground::sides_of(box)) polygon.clip(side);
    return polygon;
}

/// Adds the polygon's share of `box`, in halves if that is more than one record can hold.
void add_in_halves(const Remnant& whole, const Box& box, std::vector<Remnant>& polygons, int depth = 0) {
    Remnant part{clipped(whole.outline, box), {}, whole.normal, whole.area, whole.origin};
    if (part.outline.area_normal().y <= tolerance::kSliverArea) return;
    for (const Triangle& triangle : whole.surface) {
        const Polygon piece = clipped(Polygon(triangle), box);
        for (int i = 1; i + 1 < piece.size(); ++i) part.surface.push_back({piece[0], piece[i], piece[i + 1]});
    }
    const Box bounds = part.outline.bounds();
    const bool fits = part.outline.size() <= kMaxCorners && part.surface.size() <= 512 &&
                      weld(part.surface).vertices.size() <= 256 - kMaxCorners;
    const int axis = bounds.size().x > bounds.size().z ? 0 : 2;
    if (fits && bounds.size()[axis] <= 6 * kGroupSide) return polygons.push_back(std::move(part));
    if (depth > 24) return;
    Box below = box, above = box;
    below.hi[axis] = above.lo[axis] = bounds.centre()[axis];
    add_in_halves(whole, below, polygons, depth + 1);
    add_in_halves(whole, above, polygons, depth + 1);
}

/// Quantizes remnants onto one lattice.
class PieceBuilder : public QuantizedPiece {
public:
    explicit PieceBuilder(std::span<const Remnant* const> polygons) {
        Box bounds;
        for (const Remnant* polygon : polygons) bounds.add(bounds_of(polygon->surface));
        const Vec3 steps = max(bounds.size() / (kLatticeMax - 1), Vec3::all(kFinestStep));
        const double across = std::max(steps.x, steps.z);
        to_layer = Transform::translation(bounds.lo) * Transform::scaling({across, steps.y, across});
        to_lattice_ = to_layer.inverse();
        for (const Remnant* polygon : polygons) add(*polygon);
    }

private:
    [[nodiscard]] Int3 rounded(Vec3 p) const {
        return IntBox{{}, Int3::all(kLatticeMax)}.clamp(floor_to_int(to_lattice_(p) + Vec3::all(0.5)));
    }

    void add(const Remnant& polygon) {
        std::vector<Int3> points;
        for (const Vec3& corner : polygon.outline)
            points.push_back(rounded(closest_from_above(polygon.surface, corner)));
        // Rounding may leave a corner that turns the wrong way, or none.
        for (std::size_t i = 0; i < points.size() && points.size() >= 3;) {
            const std::size_t count = points.size();
            const bool is_convex =
                turn(to_vec(points[(i + count - 1) % count]), to_vec(points[i]), to_vec(points[(i + 1) % count])) > 0;
            if (is_convex) {
                ++i;
            } else {
                points.erase(points.begin() + i);
                i = 0;
            }
        }
        if (points.size() < 3) return;

        for (const Int3& point : points) {
            piece.corners.items.push_back(static_cast<std::uint32_t>(piece.vertices.size()));
            piece.vertices.push_back(point);
            piece.links.items.push_back(kNoRegion);
        }
        if (needs_detail(points, polygon.surface)) add_detail(points, polygon.surface);
        piece.corners.close();
        piece.links.close();
        piece.detail_points.close();
        piece.detail_triangles.close();
        piece.normals.push_back(polygon.normal);
        piece.areas.push_back(polygon.area);
        origins.push_back(polygon.origin);
    }

    [[nodiscard]] bool needs_detail(std::span<const Int3> corners, std::span<const Triangle> surface) const {
        Polygon outline;
        for (const Int3& corner : corners) outline.push(to_layer(to_vec(corner)));
        const Vec3 normal = outline.area_normal();
        const auto is_off = [&](Vec3 p) { return std::abs(dot(p - outline[0], normal)) > kFlatEnough * normal.y; };
        return std::any_of(surface.begin(), surface.end(),
                           [&](const Triangle& t) { return std::any_of(t.begin(), t.end(), is_off); });
    }

    void add_detail(std::vector<Int3> points, std::span<const Triangle> surface) {
        const auto index_of = [&](Vec3 corner) {
            const Int3 point = rounded(corner);
            const std::size_t index = std::find(points.begin(), points.end(), point) - points.begin();
            if (index == points.size()) {
                points.push_back(point);
                piece.detail_points.items.push_back(point);
            }
            return static_cast<std::uint8_t>(index);
        };
        for (const Triangle& t : surface) {
            if (turn(to_vec(rounded(t[0])), to_vec(rounded(t[1])), to_vec(rounded(t[2]))) <= 0) continue;
            piece.detail_triangles.items.push_back({index_of(t[0]), index_of(t[1]), index_of(t[2])});
        }
    }

    Transform to_lattice_;
};

}  // namespace

std::vector<QuantizedPiece> quantize(std::span<const format::Region> remnants) {
    std::vector<Remnant> polygons;
    for (const format::Region& remnant : remnants) {
        const Polygon outline = format::outline_of(remnant);
        add_in_halves({outline, world::ground::surface_within(remnant, outline), pack_normal(normal_of(remnant)),
                       remnant.area(), remnant.id()},
                      outline.bounds().grown(1), polygons);
    }

    std::map<Int3, std::vector<const Remnant*>> groups;
    for (const Remnant& polygon : polygons) {
        if (!polygon.surface.empty()) groups[floor_to_int(polygon.outline.centre() / kGroupSide)].push_back(&polygon);
    }

    std::vector<QuantizedPiece> pieces;
    for (const auto& [square, group] : groups) {
        if (PieceBuilder built(group); built.piece.size() > 0) pieces.push_back(std::move(built));
    }
    return pieces;
}

}  // namespace navbake::merge
