#include "runtime/path/flight_path.hpp"

#include <utility>

#include "format/cell.hpp"
#include "format/overlap.hpp"
#include "geometry/distance.hpp"
#include "runtime/path/overlap_crossing.hpp"
#include "runtime/spatial/trace.hpp"

namespace navbake::runtime {
namespace {

/// In cells. Paths keep this far inside the edges of portals, so that with a radius of zero they still touch nothing.
constexpr double kInset = tolerance::kNegligible;
constexpr int kMostRounds = 6;
/// A round that saves less than this share of the length is the last.
constexpr double kWorthwhile = 0.005;

}  // namespace

FlightPath::FlightPath(const Layer& layer, std::size_t room, std::pmr::memory_resource* memory)
    : layer_(&layer),
      crossings_(room * 3, memory),
      saved_(room * 3, memory),
      corners_(room * 16, memory),
      better_(room, memory),
      spare_corners_(room * 8) {}

void FlightPath::add_crossing(std::span<const Vec3> corners, Vec3 normal, std::uint32_t step) {
    crossings_.push({std::uint32_t(corners_.size()), std::uint32_t(corners.size()), normal, step, corners[0]});
    corners_.append(corners);
}

void FlightPath::add_overlap(const Join& portal, std::uint32_t step) {
    const Region from = layer_->region(portal.from);
    const Polytope overlap = overlap_of(from, layer_->region(portal.to));
    const auto first = std::uint32_t(corners_.size());
    const std::size_t count = 2 * std::size_t(overlap.end() - overlap.begin());
    if (count == 0 || first + count > spare_corners_)
        return add_crossing(std::array{portal.start_a, portal.start_b}, {}, step);

    const Vec3 centre = overlap.centre();
    const auto drawn_in = [&](Vec3 corner) {
        return from.frame.to_layer(corner + normalized(centre - corner) * kInset);
    };
    for (const Polytope::Edge& edge : overlap) corners_.append(std::array{drawn_in(edge.a), drawn_in(edge.b)});
    crossings_.push({first, std::uint32_t(count), {}, step, portal.start_a, false, portal.from, portal.to});
}

void FlightPath::find_crossings(const Corridor& corridor, Vec3 goal) {
    crossings_.clear();
    corners_.clear();
    for (std::uint32_t i = 0; i < corridor.size() && !crossings_.overflowed() && !corners_.overflowed(); ++i) {
        const Step& step = corridor[i];
        if (step.entry == Entry::join) {
            const Join join = layer_->join(join_into(*layer_, corridor[i - 1], step));
            if (join.kind == JoinKind::portal) {
                add_overlap(join, i);
            } else {
                add_crossing(std::array{step.point}, {}, i - 1);
                add_crossing(std::array{arrival(join, step.point)}, {}, i);
            }
            continue;
        }
        const Polygon portal = step.entry == Entry::link ? portal_between(layer_->region(corridor[i - 1].region),
                                                                          layer_->region(step.region), kInset)
                                                         : Polygon();
        const Vec3 normal = normalized(portal.area_normal());
        if (normal == Vec3{}) {
            add_crossing({&step.point, 1}, {}, i);
            continue;
        }
        // Going out by the side that it came in by, the line would run along that side. Two more crossings lift it off.
        if (const Crossing before = crossings_.back();
            dot(before.normal, normal) < -0.99 &&
            std::abs(dot(before.point - portal[0], normal)) < layer_->agent.cell / 2) {
            for (Polygon lifted : {Polygon(corners_.all().subspan(before.first_corner, before.corners)), portal}) {
                for (Vec3& corner : lifted) corner -= normal * (kInset / 2 * layer_->agent.cell);
                add_crossing(lifted.corners(), normalized(lifted.area_normal()), i - 1);
            }
        }
        add_crossing(portal.corners(), normal, i);
    }
    add_crossing({&goal, 1}, {}, std::uint32_t(corridor.size() - 1));
}

/// The point of a crossing by which the way from `a` to `b` is shortest. In an overlap, it looks along the edges.
Vec3 FlightPath::best_point(const Crossing& crossing, Vec3 a, Vec3 b) const {
    const std::span<const Vec3> corners = corners_of(crossing);
    if (crossing.from == kNoRegion) return best_crossing(corners, crossing.normal, a, b);
    Vec3 best;
    double shortest = kHuge;
    for (std::size_t i = 0; i < corners.size(); i += 2) {
        const Vec3 point = lerp(corners[i], corners[i + 1], best_fraction(corners[i], corners[i + 1], a, b));
        if (const double way = distance(a, point) + distance(point, b); way < shortest) {
            best = point;
            shortest = way;
        }
    }
    return best;
}

/// Puts the crossing's point on the line, and returns the square of roughly how far outside the crossing that is.
double FlightPath::aim(Crossing& crossing, Vec3 a, Vec3 b) const {
    if (crossing.from != kNoRegion) {
        const Interval inside = within_both(layer_->region(crossing.from), layer_->region(crossing.to), a, b);
        if (!inside.empty()) {
            crossing.point = lerp(a, b, (inside.enter + inside.leave) / 2);
            return 0;
        }
    }
    const std::span<const Vec3> corners = corners_of(crossing);
    const double above = dot(a - corners[0], crossing.normal), below = dot(b - corners[0], crossing.normal);
    if (above * below >= 0) {
        crossing.point = best_point(crossing, a, b);
        return length_squared(closest_on_segment(a, b, crossing.point) - crossing.point);
    }
    crossing.point = lerp(a, b, above / (above - below));
    double miss = 0;
    Vec3 before = corners.back();
    for (const Vec3& corner : corners) {
        const double inside = dot(cross(corner - before, crossing.point - before), crossing.normal);
        if (inside < 0) miss += inside * inside / length_squared(corner - before);
        before = corner;
    }
    // Off a steep line, a miss within the crossing's plane is a much smaller detour.
    return miss == 0 ? 0 : std::max(miss * (above - below) * (above - below) / length_squared(b - a), miss * 0.05);
}

/// Runs the line straight between two crossings, bends it at the crossing that it misses by most, and does the same
/// each side.
void FlightPath::straighten(std::uint32_t from, std::uint32_t to) {
    while (to - from > 1) {
        const Vec3 a = crossings_[from].point, b = crossings_[to].point;
        std::uint32_t worst = from;
        double furthest = (tolerance::kClipping * tolerance::kClipping) * layer_->agent.cell * layer_->agent.cell;
        for (std::uint32_t i = from + 1; i < to; ++i) {
            crossings_[i].bends = false;
            if (const double miss = aim(crossings_[i], a, b); miss > furthest) {
                worst = i;
                furthest = miss;
            }
        }
        if (worst == from) return;
        crossings_[worst].point = best_point(crossings_[worst], a, b);
        crossings_[worst].bends = true;
        // Recursing into the shorter side bounds the depth.
        if (worst - from < to - worst) {
            straighten(from, worst);
            from = worst;
        } else {
            straighten(worst, to);
            to = worst;
        }
    }
}

std::uint32_t FlightPath::next_bend(std::uint32_t crossing) const {
    do ++crossing;
    while (crossing + 1 < crossings_.size() && !crossings_[crossing].bends);
    return crossing;
}

/// Returns the length.
double FlightPath::tighten() {
    const auto last = static_cast<std::uint32_t>(crossings_.size() - 1);
    const auto length_between = [&](std::uint32_t from, std::uint32_t to) {
        double sum = 0;
        for (; from < to; from = next_bend(from))
            sum += distance(crossings_[from].point, crossings_[next_bend(from)].point);
        return sum;
    };
    crossings_[0].bends = crossings_[last].bends = true;
    straighten(0, last);

    // Each bend was placed before its neighbours were known, so each is lifted and placed again between them.
    for (std::uint32_t from = 0; from < last && next_bend(from) < last; from = next_bend(from)) {
        const std::uint32_t to = next_bend(next_bend(from));
        const double before = length_between(from, to);
        saved_.clear();
        saved_.append(crossings_.all().subspan(from, to - from));
        straighten(from, to);
        if (length_between(from, to) > before) std::copy(saved_.begin(), saved_.end(), crossings_.begin() + from);
    }
    return length_between(0, last);
}

/// Most bends are at the edge of a portal rather than at an obstacle. For each, this tries a straight run across the
/// corner, long ones first, and puts the cells of any that is clear into the corridor.
bool FlightPath::cut_corners(Corridor& corridor, const Filter& filter) {
    struct RunEnd {
        Vec3 point;
        std::uint32_t step;
    };
    // The point a share of the way along a straight run, with a step whose region holds it.
    const auto along = [&](std::uint32_t from, std::uint32_t to, double share) {
        const Vec3 a = crossings_[from].point, b = crossings_[to].point;
        std::uint32_t crossing = from;
        while (crossing + 1 < to && closest_fraction(a, b, crossings_[crossing + 1].point) < share) ++crossing;
        return RunEnd{lerp(a, b, share), crossings_[crossing].step};
    };
    const auto holds = [&](const RunEnd& spot) {
        const RegionId region = corridor[spot.step].region;
        return region == kNoRegion || Cell(layer_->region(region)).contains(spot.point);
    };

    better_.clear();
    std::uint32_t copied = 0;  // steps before this one are dealt with
    const auto try_run = [&](const RunEnd& a, const RunEnd& b) {
        if (a.step + 1 < copied || b.step <= a.step || !holds(a) || !holds(b)) return false;
        const std::size_t mark = better_.size();
        better_.append(corridor.all().subspan(copied, a.step + 1 - copied));
        const std::size_t run = better_.size();
        const TraceResult traced = trace(*layer_, {corridor[a.step].region, a.point}, b.point, &better_);
        const std::span<const Step> new_steps = better_.all().subspan(run);
        const std::span<const Step> old_steps = corridor.all().subspan(a.step + 1, b.step - a.step);
        const auto is_same = [](const Step& x, const Step& y) {
            return x.region == y.region && y.entry != Entry::point;
        };
        const double price = std::min(filter.cost_in(*layer_, corridor[a.step].region),
                                      filter.cost_in(*layer_, corridor[b.step].region));
        const bool costs_more = filter.highest_cost(*layer_, new_steps) > price;
        const bool is_open = traced.is_clear() && filter.may_follow(*layer_, better_.all().subspan(run - 1));
        if (!is_open || costs_more || std::ranges::equal(new_steps, old_steps, is_same)) {
            better_.truncate(mark);
            return false;
        }
        if (traced.region != corridor[b.step].region) better_.push({corridor[b.step].region, Entry::point, 0, b.point});
        copied = b.step + 1;
        return true;
    };

    const auto last = static_cast<std::uint32_t>(crossings_.size() - 1);
    const double same_corner = 10 * kInset * layer_->agent.cell;
    for (std::uint32_t from = 0, bend = next_bend(0); bend < last;) {
        // Bends at one corner of several portals count as one.
        std::uint32_t onward = bend, to = next_bend(bend);
        while (to < last && distance(crossings_[bend].point, crossings_[to].point) < same_corner) {
            onward = to;
            to = next_bend(to);
        }
        for (const double reach : {0.999, 0.45, 0.1}) {
            if (try_run(along(from, bend, 1 - reach), along(onward, to, reach))) break;
        }
        from = onward;
        bend = to;
    }
    if (copied == 0) return false;
    better_.append(corridor.all().subspan(copied));
    if (better_.overflowed()) return false;
    std::swap(corridor, better_);
    return true;
}

bool FlightPath::pull(Corridor& corridor, Vec3 goal, const Filter& filter, Buffer<Vec3>& points) {
    const std::size_t first = points.size();
    double best = kHuge;
    for (int round = 0; round < kMostRounds; ++round) {
        find_crossings(corridor, goal);
        if (crossings_.overflowed() || corners_.overflowed()) return round > 0;
        const double length = tighten();
        if (length < best) {
            points.truncate(first);
            for (const Crossing& crossing : crossings_) {
                if (crossing.bends) points.push(crossing.point);
            }
        }
        const bool nearly_straight = length < distance(corridor[0].point, goal) * (1 + 2 * kWorthwhile);
        if (length > best * (1 - kWorthwhile) || nearly_straight || round + 1 == kMostRounds ||
            !cut_corners(corridor, filter))
            break;
        best = length;
    }
    return !points.overflowed();
}

}  // namespace navbake::runtime
