#include "runtime/spatial/trace.hpp"

#include <utility>
#include "format/cell.hpp"
#include "geometry/distance.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::runtime {
namespace {

/// In cells. Lets a line that starts on a face, or passes between turned frames, count as inside despite rounding.
constexpr double kSlack = tolerance::kClipping;
/// Scanning more links than this is slower than asking the index.
constexpr std::uint32_t kManyLinks = 96;

/// Without branches, which would often be mispredicted.
bool touches(const StoredBox& a, const IntBox& b) {
    return ((b.hi.x - a.lo.x) | (b.hi.y - a.lo.y) | (b.hi.z - a.lo.z) | (a.hi.x - b.lo.x) | (a.hi.y - b.lo.y) |
            (a.hi.z - b.lo.z)) >= 0;
}

class FlightTrace {
public:
    FlightTrace(const Layer& layer, Vec3 from, Vec3 to) : layer_(layer), from_(from), to_(to) {}

    TraceResult run(RegionId start, Corridor* entered) {
        TraceResult at{start == kNoRegion ? open_until(0) : clip(layer_.region(start)).leave, start};
        at.fraction = std::max(at.fraction, 0.0);
        while (!at.is_clear()) {
            reached_ = at.fraction;
            best_ = at;
            step_ = {.point = lerp(from_, to_, reached_)};
            find_next(at.region);
            if (best_.fraction <= reached_) break;
            at = best_;
            if (entered != nullptr) entered->push(step_);
        }
        return at;
    }

private:
    /// How far the line stays outside the bounds, from `fraction` on.
    [[nodiscard]] double open_until(double fraction) const {
        const Interval inside = clip_segment(layer_.bounds, from_, to_);
        return layer_.bounds.empty() || inside.empty() || inside.leave <= fraction ? 1 : inside.enter;
    }

    [[nodiscard]] Interval clip(const Region& cell) {
        if (!cell.piece().cuts_of(cell.index).empty()) return Cell(cell).clip(from_, to_, kSlack);
        if (std::exchange(frame_, &cell.frame) != &cell.frame) {
            start_ = cell.frame.to_lattice(from_);
            const Vec3 way = cell.frame.to_lattice(to_) - start_;
            for (int axis = 0; axis < 3; ++axis)
                per_step_[axis] = way[axis] != 0 ? 1 / way[axis] : 1 / tolerance::kZeroLengthSquared;
        }
        const Box box = to_box(cell.piece().boxes[cell.index].value()).grown(kSlack);
        const auto fractions = [&](Vec3 p) {
            return Vec3{(p.x - start_.x) * per_step_.x, (p.y - start_.y) * per_step_.y, (p.z - start_.z) * per_step_.z};
        };
        const Vec3 a = fractions(box.lo), b = fractions(box.hi), enter = min(a, b), leave = max(a, b);
        return {std::max({0.0, enter.x, enter.y, enter.z}), std::min({1.0, leave.x, leave.y, leave.z})};
    }

    void consider(const Region& region, Entry entry) {
        const Interval inside = clip(region);
        if (inside.enter > reached_ || inside.leave <= best_.fraction) return;
        best_ = {inside.leave, region.id()};
        step_.region = region.id();
        step_.entry = entry;
    }

    void find_next(RegionId current) {
        const Box spot = Box{step_.point, step_.point}.grown(layer_.agent.cell * tolerance::kContact);
        if (current == kNoRegion)
            return layer_.for_each_near(spot, [&](const Region& next) { consider(next, Entry::point); });

        const Region region = layer_.region(current);
        const IntBox box = region.piece().boxes[region.index].value();
        const Box local = region.frame.to_lattice(spot);
        const IntBox lattice_spot{ceil_to_int(local.lo), floor_to_int(local.hi)};
        const auto consider_neighbour = [&](const Region& next) {
            const IntBox other = next.piece().boxes[next.index].value();
            if (other.touches(lattice_spot) && share_face(box, other)) consider(next, Entry::link);
        };
        const Piece& piece = region.piece();
        const auto consider_own = [&](std::uint32_t index) {
            if (touches(piece.boxes[index], lattice_spot) && layer_.exists(region.frame.first_region + index))
                consider_neighbour({region.frame, index});
        };
        if (piece.link_counts[region.index] > kManyLinks) {
            piece.search_index([&](const IntBox& node) { return node.touches(lattice_spot); }, consider_own);
        } else {
            piece.for_each_neighbour(region.index, consider_own);
        }
        for (const Seam& seam : layer_.seams_from(current)) consider_neighbour(layer_.region(seam.to));
        if (best_.fraction > reached_) return;

        // Cells of different parts overlap without a shared face. Most that do have a portal.
        for (const StoredJoin& join : layer_.joins_from(current)) {
            if (join.kind != JoinKind::portal) continue;
            const Region next = layer_.region(join.to);
            const Box bounds = to_box(next.piece().boxes[next.index].value());
            if (bounds.grown(kSlack).contains(next.frame.to_lattice(step_.point))) consider(next, Entry::point);
        }
        if (best_.fraction > reached_) return;
        if (may_have_joins(layer_)) {
            layer_.for_each_near(spot, [&](const Region& next) {
                const bool overlaps = intersection(box, next.piece().boxes[next.index].value()).has_volume();
                if (overlaps || next.frame.to_layer != region.frame.to_layer) consider(next, Entry::point);
            });
        }
        if (layer_.open_outside && !layer_.bounds.contains(spot) && open_until(reached_) > best_.fraction) {
            best_ = {1, kNoRegion};
            step_.region = kNoRegion;
            step_.entry = Entry::point;
        }
    }

    const Layer& layer_;
    Vec3 from_, to_;
    /// The line in the lattice of the latest frame: its start, and the fraction of it that one step takes.
    const Frame* frame_ = nullptr;
    Vec3 start_, per_step_;
    double reached_ = 0;
    TraceResult best_;
    Step step_;
};

/// The portal join by which a line that leaves a polygon at `point` goes on.
std::optional<Step> join_at(const Layer& layer, RegionId region, Vec3 point, Vec3 heading) {
    std::optional<Step> step;
    // In metres: by how much rounding may have moved the end of a portal.
    double least_miss = has_exact_joins(layer) ? tolerance::kTransform : tolerance::kNegligible;
    for (const StoredJoin& stored : layer.joins_from(region)) {
        if (stored.kind != JoinKind::portal) continue;
        const Join join = layer.join(stored);
        const Vec3 nearest = closest_on_flat_segment(join.start_a, join.start_b, point);
        if (distance(nearest, flat(point)) > layer.agent.cell / 20) continue;
        const Edge portal = portal_of(layer, join);
        const double right = turn({}, normalized(heading), portal.right - point),
                     left = turn({}, normalized(heading), portal.left - point);
        if (const double miss = std::max(right, -left); right < left && miss < least_miss) {
            step = {join.to, Entry::join, index_of_join(layer, stored), point};
            least_miss = miss;
        }
    }
    return step;
}

}  // namespace

TraceResult trace_ground(const Layer& layer, const Place& from, Vec3 to, Callback<const Step&> enter) {
    TraceResult at{0, from.region};
    for (std::uint32_t steps = 0; steps <= layer.id_count; ++steps) {
        const WalkPolygon floor(layer.region(at.region));
        // Of the edges that the line heads out through, the one that it passes closest. This also tells collinear edges
        // apart.
        int exit = -1;
        double leave = 1, least_miss = kHuge;
        for (int edge = 0; edge < floor.outline().size(); ++edge) {
            const Vec3 right = floor.outline()[edge], left = floor.outline().after(edge);
            const double end = turn(right, left, to);
            if (end >= -tolerance::kArea) continue;
            const double start = turn(right, left, from.point);
            if (start <= end) continue;
            double miss = std::max({0.0, turn(from.point, to, right), -turn(from.point, to, left)});
            if (floor.neighbour(layer, edge) == kNoRegion) miss += tolerance::kArea;  // at a corner, prefer the way on
            if (miss < least_miss) {
                exit = edge;
                least_miss = miss;
                leave = start / (start - end);
            }
        }
        if (exit < 0) return {1, at.region};
        at.fraction = std::clamp(leave, at.fraction, 1 - tolerance::kExactRatio);

        const Vec3 point = lerp(from.point, to, at.fraction);
        std::optional<Step> step = Step{floor.neighbour(layer, exit), Entry::link, std::uint32_t(exit), point};
        if (step->region == kNoRegion) step = join_at(layer, at.region, point, flat(to - from.point));
        if (!step) break;
        enter(*step);
        at.region = step->region;
    }
    return at;
}

TraceResult trace(const Layer& layer, const Place& from, Vec3 to, Corridor* entered) {
    if (layer.kind == LayerKind::fly) return FlightTrace(layer, from.point, to).run(from.region, entered);
    return trace_ground(layer, from, to, [&](const Step& step) {
        if (entered != nullptr) entered->push(step);
    });
}

}  // namespace navbake::runtime
