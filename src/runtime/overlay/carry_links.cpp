// Jumps, bridges and authored links in an overlay. Each keeps the part of its stretch that the agent still fits.

#include <utility>
#include "format/walk_polygon.hpp"
#include "geometry/box_tree.hpp"
#include "runtime/overlay/holes.hpp"
#include "runtime/overlay/submesh.hpp"
#include "runtime/spatial/trace.hpp"

namespace navbake::runtime {
namespace {

using format::JoinClearance;
using MarkedJoin = Submesh::MarkedJoin;

/// In cells: how exactly a stretch is cut.
constexpr double kShortestPart = 0.25;
/// The end of an authored link moves by up to this many times the extra radius, and two cells: enough for a corner.
constexpr double kFarthestMove = 2.5;

/// In metres.
constexpr double kLevelFloorError = 0.03;

Box bounds_of(const Join& join) {
    return Polygon(std::array{join.start_a, join.start_b, join.end_b, join.end_a}).bounds();
}

/// Whether the feet may pass through a box on the way from one stretch to another.
bool passes_through(const Box& box, Edge from, Edge to) {
    const Vec3 spread = max(abs(from.left - from.right), abs(to.left - to.right)) / 2;
    return !clip_segment({box.lo - spread, box.hi + spread}, lerp(from.right, from.left, 0.5),
                         lerp(to.right, to.left, 0.5))
                .empty();
}

class JoinWidener {
public:
    explicit JoinWidener(Submesh& submesh) : submesh_(submesh), layer_(submesh.layer), extra_(submesh.extra_radius()) {
        for (const format::AreaVolume& volume : layer_.volumes) {
            // A volume that ends at the floor belongs to the storey below. An obstacle counts up to a cell's height
            // above.
            Box& box = volume_bounds_.emplace_back(volume.bounds);
            if (layer_.kind == LayerKind::walk) box.hi.y -= layer_.agent.cell_height + kLevelFloorError;
        }
        volumes_ = BoxTree<double>(volume_bounds_);
    }

    /// Where the wider agent takes the join, if it fits. Only an authored link has its regions set.
    [[nodiscard]] std::optional<MarkedJoin> widened(MarkedJoin join) const {
        if (join.kind == JoinKind::authored) {
            const std::optional<Place> from = moved({join.from, join.start_a}), to = moved({join.to, join.end_a});
            if (!from || !to) return std::nullopt;
            return MarkedJoin{{from->region, to->region, from->point, from->point, to->point, to->point, join.kind,
                               join.area, join.name},
                              join.zone};
        }
        const JoinClearance room = JoinClearance::of_code(join.clearance);
        const double needed = extra_ - tolerance::kArithmetic;
        const Interval fractions = room.whole >= needed ? Interval{} : format::inner_fractions(join, extra_);
        if (std::max(room.whole, room.trimmed) < needed || fractions.empty()) return std::nullopt;
        const double left =
            std::floor(std::max(room.whole - extra_, 0.0) / JoinClearance::kStep) * JoinClearance::kStep;
        return MarkedJoin{format::lengthened(format::part_of(join, fractions), extra_, layer_.agent.cell), join.zone,
                          JoinClearance{left}.code()};
    }

    /// Adds a widened join, split where it comes near a volume and where it starts or ends in another region.
    void add(const MarkedJoin& join) {
        std::vector<MarkedJoin> parts{join};
        const Agent& agent = layer_.agent;
        const double reach = agent.radius + agent.height + flat_distance(join.start_a, join.end_a);
        volumes_.for_each(bounds_of(join).grown(reach), [&](std::uint32_t volume) {
            const auto is_far = [&](const Join& part) {
                return !is_blocked(layer_, part, {&volume_bounds_[volume], 1});
            };
            for (const MarkedJoin& whole : std::exchange(parts, {})) {
                format::split_by(whole, kShortestPart * agent.cell, is_far, [&](const Join& part, bool far) {
                    parts.push_back(
                        {part, far ? whole.zone : submesh_.near_volume(whole.zone, volume), whole.clearance});
                });
            }
        });
        for (const MarkedJoin& part : parts) {
            if (part.kind == JoinKind::authored) {
                submesh_.joins.push_back(part);
            } else if (layer_.kind == LayerKind::fly) {
                place_bridge(part);
            } else {
                place_jump(part);
            }
        }
    }

private:
    /// The nearest point of the overlay that the base leads to in a straight line.
    [[nodiscard]] std::optional<Place> moved(Place end) const {
        end.point = closest_point(layer_.kind, submesh_.base.region(end.region), end.point);
        double nearest = kFarthestMove * extra_ + 2 * layer_.agent.cell;
        std::optional<Place> best;
        layer_.for_each_near(Box{end.point, end.point}.grown(nearest), [&](const Region& region) {
            const Vec3 point = closest_point(layer_.kind, region, end.point);
            if (distance(point, end.point) >= nearest) return;
            const TraceResult traced = trace(submesh_.base, end, point);
            if (!traced.is_clear() || traced.region == kNoRegion) return;
            // On the ground the line may end on another storey.
            const Vec3 arrived = closest_point(layer_.kind, submesh_.base.region(traced.region), point);
            if (distance(arrived, point) > layer_.agent.climb + layer_.agent.cell_height) return;
            best = Place{region.id(), point};
            nearest = distance(point, end.point);
        });
        return best;
    }

    void place_bridge(MarkedJoin bridge) {
        const std::optional<Place> from = locate(layer_, bridge.start_a, 0), to = locate(layer_, bridge.end_a, 0);
        if (!from || !to || from->region == kNoRegion || to->region == kNoRegion) return;
        bridge.from = from->region;
        bridge.to = to->region;
        submesh_.joins.push_back(bridge);
    }

    /// The polygons that a stretch lies on, each with the fractions that it holds.
    [[nodiscard]] std::vector<std::pair<RegionId, Interval>> polygons_under(Vec3 a, Vec3 b) const {
        const double reach = std::min(layer_.agent.climb + layer_.agent.cell_height + extra_, layer_.agent.height / 2);
        std::vector<std::pair<RegionId, Interval>> found;
        layer_.for_each_near({min(a, b) - Vec3{0, reach, 0}, max(a, b) + Vec3{0, reach, 0}}, [&](const Region& region) {
            const WalkPolygon floor(region);
            const Interval inside = clip(floor.outline(), a, b);
            if (inside.empty()) return;
            const Vec3 middle = lerp(a, b, (inside.enter + inside.leave) / 2);
            if (std::abs(floor.drop(middle).y - middle.y) <= reach) found.emplace_back(region.id(), inside);
        });
        return found;
    }

    void place_jump(const MarkedJoin& jump) {
        const auto landings = polygons_under(jump.end_a, jump.end_b);
        for (const auto& [from, start] : polygons_under(jump.start_a, jump.start_b)) {
            for (const auto& [to, end] : landings) {
                const Interval both{std::max(start.enter, end.enter), std::min(start.leave, end.leave)};
                if (both.empty() || from == to) continue;
                const Join part = format::part_of(jump, both);
                const WalkPolygon near(layer_.region(from)), far(layer_.region(to));
                submesh_.joins.push_back({{from, to, near.drop(part.start_a), near.drop(part.start_b),
                                           far.drop(part.end_a), far.drop(part.end_b), jump.kind, jump.area, jump.name},
                                          jump.zone,
                                          jump.clearance});
            }
        }
    }

    Submesh& submesh_;
    const Layer& layer_;
    double extra_;
    std::vector<Box> volume_bounds_;
    BoxTree<double> volumes_;
};

}  // namespace

bool is_blocked(const Layer& layer, const Join& join, std::span<const Box> obstacles) {
    const auto is_hit = [&](Edge from, Edge to) {
        return std::ranges::any_of(obstacles,
                                   [&](const Box& box) { return passes_through(kept_clear(layer, box), from, to); });
    };
    // A game may move the agent in a straight line, or on the arc.
    if (is_hit({join.start_a, join.start_b}, {join.end_a, join.end_b})) return true;
    if (!format::is_jump(join.kind)) return false;
    const format::Arc a = format::arc_of(join.kind, join.start_a, join.end_a, layer.agent);
    const format::Arc b = format::arc_of(join.kind, join.start_b, join.end_b, layer.agent);
    for (std::size_t i = 1; i < a.size(); ++i) {
        if (is_hit({a[i - 1], b[i - 1]}, {a[i], b[i]})) return true;
    }
    return false;
}

void carry_links(Submesh& submesh, std::span<const Box> obstacles, Callback<const MarkedJoin&> carry_over) {
    const Layer& layer = submesh.layer;
    std::optional<JoinWidener> widener;
    if (submesh.extra_radius() > 0) widener.emplace(submesh);

    for (const StoredJoin& stored : submesh.base.joins) {
        if (stored.kind == JoinKind::portal) continue;
        std::optional<MarkedJoin> join = submesh.base_join(stored);
        if (widener) join = widener->widened(*join);
        if (!join) continue;
        const auto is_free = [&](const Join& part) { return !is_blocked(layer, part, obstacles); };
        format::split_by(*join, kShortestPart * layer.agent.cell, is_free, [&](const Join& part, bool free) {
            if (!free) return;
            const MarkedJoin marked{part, join->zone, join->clearance};
            widener ? widener->add(marked) : carry_over(marked);
        });
    }
}

}  // namespace navbake::runtime
