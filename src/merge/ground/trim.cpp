#include "merge/ground/stages.hpp"

#include <map>

#include "blob/finish.hpp"
#include "geometry/box_tree.hpp"
#include "merge/ground/outline.hpp"
#include "support/parallel.hpp"

namespace navbake::merge {
namespace {

/// Metres. New corners fall anywhere on old edges, so their lattice is much finer than a bake's.
constexpr double kFinestStep = 1.0 / 256;
/// New polygons are grouped in squares of this side, which keeps that lattice within 16 bits.
constexpr double kGroupSide = 96;
/// A polygon that is within this of flat needs no height detail.
constexpr double kFlatEnough = 0.02;

struct TrimmedPolygon {
    Polygon outline;
    std::vector<Triangle> surface;
    PackedNormal normal;
    std::uint8_t area;
    /// The index of the polygon that it was cut from.
    std::uint32_t origin;
};

Polygon clipped(Polygon polygon, const Box& box) {
    for (const Plane& side : {Plane{{1, 0, 0}, box.hi.x}, Plane{{-1, 0, 0}, -box.lo.x}, Plane{{0, 0, 1}, box.hi.z},
                              Plane{{0, 0, -1}, -box.lo.z}}) {
        polygon.clip(side);
    }
    return polygon;
}

bool overlaps(const Polygon& polygon, const Box& box) {
    return clipped(polygon, box).area_normal().y > tolerance::kSliverArea;
}

/// Replaces each box by up to four that cover the polygon's share of it outside `hole`.
void subtract(std::vector<Box>& boxes, const Box& hole, const Polygon& outline) {
    std::vector<Box> result;
    for (Box rest : boxes) {
        if (!overlaps(outline, intersection(rest, hole))) {
            result.push_back(rest);
            continue;
        }
        for (const int axis : {0, 2}) {
            Box below = rest, above = rest;
            below.hi[axis] = rest.lo[axis] = std::max(rest.lo[axis], hole.lo[axis]);
            above.lo[axis] = rest.hi[axis] = std::min(rest.hi[axis], hole.hi[axis]);
            for (const Box& side : {below, above}) {
                if (overlaps(outline, side)) result.push_back(side);
            }
        }
    }
    boxes = std::move(result);
}

/// Adds the polygon's share of `box`, in halves if that is more than one record can hold.
void add_trimmed(const TrimmedPolygon& whole, const Box& box, std::vector<TrimmedPolygon>& polygons, int depth = 0) {
    TrimmedPolygon part{clipped(whole.outline, box), {}, whole.normal, whole.area, whole.origin};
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
    add_trimmed(whole, below, polygons, depth + 1);
    add_trimmed(whole, above, polygons, depth + 1);
}

/// Quantizes trimmed polygons onto one lattice.
class PieceBuilder {
public:
    explicit PieceBuilder(std::span<const TrimmedPolygon* const> polygons) {
        Box bounds;
        for (const TrimmedPolygon* polygon : polygons) bounds.add(bounds_of(polygon->surface));
        const Vec3 steps = max(bounds.size() / (kLatticeMax - 1), Vec3::all(kFinestStep));
        const double across = std::max(steps.x, steps.z);
        to_layer = Transform::translation(bounds.lo) * Transform::scaling({across, steps.y, across});
        to_lattice_ = to_layer.inverse();
        for (const TrimmedPolygon* polygon : polygons) add(*polygon);
    }

    Transform to_layer;
    blob::Piece piece;
    std::vector<std::uint32_t> origins;

private:
    [[nodiscard]] Int3 rounded(Vec3 p) const {
        return IntBox{{}, Int3::all(kLatticeMax)}.clamp(floor_to_int(to_lattice_(p) + Vec3::all(0.5)));
    }

    void add(const TrimmedPolygon& polygon) {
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

struct Trimmed {
    std::vector<std::uint32_t> removed;
    std::vector<PieceBuilder> pieces;
};

Trimmed trim_frame(const blob::Piece& piece, const blob::Frame& frame, std::span<const Box> windows,
                   const BoxTree<double>& tree) {
    Trimmed result;
    std::vector<TrimmedPolygon> polygons;
    for (std::uint32_t i = 0; i < piece.size(); ++i) {
        const Polygon outline = outline_of(piece, frame, i);
        std::vector<std::uint32_t> holes;
        tree.for_each(outline.bounds(), [&](std::uint32_t window) {
            if (overlaps(outline, windows[window])) holes.push_back(window);
        });
        if (holes.empty()) continue;
        result.removed.push_back(i);

        std::sort(holes.begin(), holes.end());
        std::vector<Box> outside{outline.bounds().grown(1)};
        for (const std::uint32_t hole : holes) subtract(outside, windows[hole], outline);
        const Vec3 tilt = unpack_normal(piece.normals.empty() ? 0 : piece.normals[i]);
        const Vec3 normal =
            normalized(frame.to_layer.x) * tilt.x + Vec3{0, tilt.y, 0} + normalized(frame.to_layer.z) * tilt.z;
        const TrimmedPolygon whole{outline, surface_of(piece, frame, i), pack_normal(normal),
                                   piece.areas.empty() ? std::uint8_t{0} : piece.areas[i], i};
        for (const Box& box : outside) add_trimmed(whole, box, polygons);
    }

    std::map<Int3, std::vector<const TrimmedPolygon*>> groups;
    for (const TrimmedPolygon& polygon : polygons) {
        if (!polygon.surface.empty()) groups[floor_to_int(polygon.outline.centre() / kGroupSide)].push_back(&polygon);
    }
    for (const auto& [square, group] : groups) result.pieces.emplace_back(group);
    return result;
}

}  // namespace

void trim_to_windows(blob::Layer& layer, std::span<const Box> windows) {
    const BoxTree<double> tree(windows);
    const std::vector<RegionId> firsts = blob::first_regions(layer);
    std::vector<Trimmed> trimmed = parallel_map(layer.frames.size(), [&](std::size_t i) {
        return trim_frame(layer.pieces[layer.frames[i].piece], layer.frames[i], windows, tree);
    });
    RegionId next = firsts.back();
    for (std::size_t i = 0; i < trimmed.size(); ++i) {
        for (const std::uint32_t index : trimmed[i].removed) layer.removed.push_back(firsts[i] + index);
        for (PieceBuilder& built : trimmed[i].pieces) {
            if (built.piece.size() == 0) continue;
            for (const std::uint32_t origin : built.origins) {
                if (const auto marked = layer.marks.find(firsts[i] + origin); marked != layer.marks.end())
                    layer.marks[next] = marked->second;
                ++next;
            }
            layer.frames.push_back({built.to_layer, std::uint32_t(layer.pieces.size()), layer.frames[i].part, true});
            layer.pieces.push_back(std::move(built.piece));
        }
    }
}

}  // namespace navbake::merge
