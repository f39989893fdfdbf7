#include "runtime/spatial/walls.hpp"

#include "format/cell.hpp"
#include "geometry/distance.hpp"
#include "runtime/spatial/cover.hpp"

namespace navbake::runtime {
namespace {

/// In metres. A shorter stretch of an edge is rounding, and no wall.
constexpr double kShortestWall = tolerance::kNegligible;
/// The same for a polygon with portals, between which a merge leaves gaps as it rounds what it has cut.
constexpr double kShortestWallAtPortals = 0.02;
/// Metres.
constexpr double kStoredRounding = 4 * tolerance::kSingle;
/// In cells, and more than the diagonal of one.
constexpr double kDeepestStep = 2;

/// The fractions of `edge` that a portal covers; empty if the portal lies on another edge.
Interval covered_by(const Edge& edge, const Edge& portal, double tolerance) {
    const Vec3 along = flat(edge.left - edge.right);
    const auto is_on_line = [&](Vec3 p) {
        return std::abs(turn(edge.right, edge.left, p)) <= tolerance * length(along);
    };
    if (!is_on_line(portal.right) || !is_on_line(portal.left)) return {1, 0};
    const auto fraction = [&](Vec3 p) { return dot(p - edge.right, along) / length_squared(along); };
    return {fraction(portal.right), fraction(portal.left)};
}

void visit_gaps(const Layer& layer, RegionId polygon, const Edge& edge, Callback<const Edge&> visit) {
    const double size = flat_distance(edge.right, edge.left);
    if (size == 0) return;
    const bool has_portals = std::ranges::count(layer.joins_from(polygon), JoinKind::portal, &StoredJoin::kind) > 0;
    const double slack = (has_portals ? kShortestWallAtPortals * scale_of(layer.agent) : kShortestWall) / size;
    for (double at = 0; at < 1 - slack;) {
        double open_until = at, next_portal = 1;
        for (const StoredJoin& stored : layer.joins_from(polygon)) {
            if (stored.kind != JoinKind::portal) continue;
            const Interval open = covered_by(edge, portal_of(layer, layer.join(stored)), layer.agent.cell / 20);
            if (open.empty() || open.leave <= at) continue;
            if (open.enter <= at + slack) open_until = std::max(open_until, open.leave);
            next_portal = std::min(next_portal, open.enter);
        }
        if (open_until == at) visit({lerp(edge.right, edge.left, at), lerp(edge.right, edge.left, next_portal)});
        at = open_until > at ? open_until : next_portal;
    }
}

/// Visits what no neighbour covers of `face`, a flat box on one side of the cell.
void visit_uncovered(const Layer& layer, const Region& cell, const IntBox& face, Callback<const IntBox&> visit) {
    // Splitting round the neighbour nearest to the middle keeps the recursion shallow.
    IntBox cover;
    double nearest = kHuge;
    layer.for_each_neighbour(cell, [&](const Region& next) {
        const IntBox box = next.piece().boxes[next.index].value();
        if (!share_face(face, box)) return;
        const double away = distance_squared(to_box(box), to_box(face).centre());
        if (away < nearest) {
            cover = box;
            nearest = away;
        }
    });
    if (cover.empty()) return visit(face);
    subtract(face, cover, [&](const IntBox& rest) { visit_uncovered(layer, cell, rest, visit); });
}

std::array<IntBox, 2> halves(const IntBox& box, int axis) {
    std::array parts{box, box};
    parts[0].hi[axis] = parts[1].lo[axis] = box.lo[axis] + box.size()[axis] / 2;
    return parts;
}

/// Visits boxes round what `cut` removes from `box`, in steps that reach no more than `kDeepestStep` into the rest.
void visit_removed(const IntBox& box, const Plane& cut, const IntBox& near, Callback<const IntBox&> visit) {
    const Vec3 normal = cut.normal, slope = abs(normal);
    const double furthest = cut.excess(to_box(box).centre()) + dot(slope, to_vec(box.size())) / 2;
    if (furthest <= 0) return;
    IntBox removed = box;
    for (int axis = 0; axis < 3; ++axis) {
        if (furthest >= slope[axis] * box.size()[axis]) continue;
        const int thickness = ceil_to_int(furthest / slope[axis]);
        if (normal[axis] > 0) removed.lo[axis] = box.hi[axis] - thickness;
        if (normal[axis] < 0) removed.hi[axis] = box.lo[axis] + thickness;
    }
    if (!removed.touches(near)) return;
    const Vec3 size = to_vec(removed.size());
    if (dot(slope, size) - furthest <= kDeepestStep * length(normal)) return visit(removed);

    const auto rise = [&](int axis) { return size[axis] > 1 ? slope[axis] * size[axis] : 0; };
    for (const IntBox& half : halves(removed, largest_axis(Vec3{rise(0), rise(1), rise(2)})))
        visit_removed(half, cut, near, visit);
}

/// Cells overlap beside slopes and where parts meet, so that the side of one may run through another. This visits the
/// parts of `voxels` that other cells do not hold.
void visit_closed(const Layer& layer, const Region& cell, const IntBox& voxels, Callback<const IntBox&> visit) {
    constexpr double kRounding = tolerance::kTransform;
    const Box placed = cell.frame.to_layer(to_box(voxels).grown(-kRounding));
    bool is_held = false, is_entered = false, meets_other_frame = false;
    layer.for_each_near(placed, [&](const Region& other) {
        const IntBox box = other.piece().boxes[other.index].value();
        const Box local = other.frame.to_lattice(placed), shared = intersection(to_box(box), local);
        if (shared.empty() || other.id() == cell.id()) return;
        // Entering by less than a voxel is no reason to look closer.
        bool holds = shared == local, enters = true;
        for (const Cut& cut : other.piece().cuts_of(other.index)) {
            const Plane plane = cut.plane(box);
            const double middle = plane.excess(shared.centre());
            holds = holds && middle + dot(abs(plane.normal), shared.size()) / 2 <= 0;
            enters =
                enters && middle - dot(abs(plane.normal), shared.size() - Vec3::all(2)) / 2 < tolerance::kNegligible;
        }
        is_held |= holds;
        is_entered |= enters;
        meets_other_frame |= &other.frame != &cell.frame;
    });
    if (is_held || (meets_other_frame && is_covered(layer, cell, to_box(voxels).grown(-kRounding)))) return;
    const int axis = largest_axis(voxels.size());
    if (!is_entered || voxels.size()[axis] == 1) return visit(voxels);
    for (const IntBox& half : halves(voxels, axis)) visit_closed(layer, cell, half, visit);
}

bool faces_open_space(const Layer& layer, const Region& cell, const IntBox& face) {
    return layer.open_outside &&
           !layer.bounds.grown(-layer.agent.cell * tolerance::kNegligible).touches(cell.frame.to_layer(to_box(face)));
}

}  // namespace

Edge portal_of(const Layer& layer, const Join& join) {
    if (layer.pages != nullptr) return {join.start_a, join.start_b};
    // A sliver's centre may lie on either side of the portal, so the two centres are compared.
    const Polygon near = outline_of(layer.region(join.from)), far = outline_of(layer.region(join.to));
    Edge portal{join.start_a, join.start_b};
    if (turn(near.centre(), portal.right, portal.left) < turn(far.centre(), portal.right, portal.left))
        std::swap(portal.right, portal.left);
    if (!layer.exact_joins.empty()) return portal;

    // The ends are stored as floats. A route through a corner must find the portal ending exactly there.
    for (const Polygon& outline : {far, near}) {
        for (const Vec3& corner : outline) {
            for (Vec3* end : {&portal.right, &portal.left}) {
                if (length_squared(flat(corner - *end)) < kStoredRounding * kStoredRounding)
                    *end = {corner.x, end->y, corner.z};
            }
        }
    }
    return portal;
}

void for_each_wall(const Layer& layer, const Region& polygon, Callback<const Edge&> visit) {
    const WalkPolygon floor(polygon);
    for (int edge = 0; edge < floor.outline().size(); ++edge) {
        if (floor.neighbour(layer, edge) != kNoRegion) continue;
        visit_gaps(layer, polygon.id(), {floor.outline()[edge], floor.outline().after(edge)}, visit);
    }
}

void for_each_portal(const Layer& layer, const Region& polygon, Callback<const Edge&, RegionId> visit) {
    const WalkPolygon floor(polygon);
    for (int edge = 0; edge < floor.outline().size(); ++edge) {
        const RegionId next = floor.neighbour(layer, edge);
        if (next != kNoRegion) visit({floor.outline()[edge], floor.outline().after(edge)}, next);
    }
    for (const StoredJoin& stored : layer.joins_from(polygon.id())) {
        if (stored.kind == JoinKind::portal) visit(portal_of(layer, layer.join(stored)), stored.to);
    }
}

void for_each_wall(const Layer& layer, const Region& cell, const IntBox& near, Callback<const IntBox&> visit) {
    const IntBox box = cell.piece().boxes[cell.index].value();
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        IntBox face = box;
        face.lo[axis] = face.hi[axis] = side % 2 == 0 ? box.lo[axis] : box.hi[axis];
        if (!share_face(face, near) || faces_open_space(layer, cell, face)) continue;
        visit_uncovered(layer, cell, intersection(face, near), [&](IntBox wall) {
            wall.lo[axis] -= int{side % 2 == 0};
            wall.hi[axis] += int{side % 2 == 1};
            visit_closed(layer, cell, wall, visit);
        });
    }
    for (const Cut& cut : cell.piece().cuts_of(cell.index))
        visit_removed(box, cut.plane(box), near, [&](const IntBox& step) { visit_closed(layer, cell, step, visit); });
}

Neighbourhood::Neighbourhood(const Layer& layer, std::size_t room, std::pmr::memory_resource* memory)
    : layer_(&layer), found_(memory), is_found_(room, memory) {
    found_.reserve(room);
}

std::span<const RegionId> Neighbourhood::around(RegionId start, Vec3 a, Vec3 b, double reach) {
    is_found_.clear();
    is_found_.add({.index = start});
    found_.assign(1, start);
    for (std::size_t done = 0; done < found_.size();) {
        for_each_portal(*layer_, layer_->region(found_[done++]), [&](const Edge& portal, RegionId next) {
            if (is_found_.contains({.index = next}) ||
                segment_distance(flat(portal.right), flat(portal.left), flat(a), flat(b)) > reach)
                return;
            is_found_.add({.index = next});
            found_.push_back(next);
        });
    }
    return found_;
}

}  // namespace navbake::runtime
