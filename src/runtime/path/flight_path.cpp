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
constexpr int kMostRelaxations = 6;

/// A round that saves less than this share of the length is the last.
constexpr double kWorthwhile = 0.005;

bool cell_holds(const Region& cell, Vec3 p) {
    if (!cell.piece().cuts_of(cell.index).empty()) return Cell(cell).contains(p);
    return to_box(cell.piece().boxes[cell.index].value())
        .grown(tolerance::kClipping)
        .contains(cell.frame.to_lattice(p));
}

/// Going out by the side that it came in by, the line would run along that side. Two more crossings then lift it off.
bool turns_back(Vec3 entry_normal, Vec3 on_entry, Vec3 exit_normal, Vec3 on_exit, const Layer& layer) {
    return dot(entry_normal, exit_normal) < -0.99 &&
           std::abs(dot(on_entry - on_exit, exit_normal)) < layer.agent.cell / 2;
}

/// `best_crossing` for a rectangle that is square to the axes. `normal` is positive.
Vec3 best_on_rectangle(const Box& rectangle, Vec3 normal, Vec3 a, Vec3 b) {
    // The point of the line that lies as far along it as the ends lie from some plane or edge.
    const auto between = [&](double from_a, double from_b) {
        return lerp(a, b, from_a > 0 ? from_a / (from_a + from_b) : 0);
    };
    const Vec3 ideal = between(std::abs(dot(a - rectangle.lo, normal)), std::abs(dot(b - rectangle.lo, normal)));
    const Vec3 nearest = rectangle.clamp(ideal), in_plane = Vec3::all(1) - normal;

    Vec3 best = nearest;
    double shortest = kHuge;
    for (int axis = 0; axis < 3; ++axis) {
        if (in_plane[axis] == 0 || nearest[axis] == ideal[axis]) continue;
        // It lies beyond the edge that runs along the third axis.
        Vec3 along = in_plane;
        along[axis] = 0;
        const auto off_edge = [&](Vec3 p) { return length(p - nearest - along * dot(p - nearest, along)); };
        const Vec3 point = rectangle.clamp(nearest + along * dot(between(off_edge(a), off_edge(b)) - nearest, along));
        if (const double way = distance(a, point) + distance(point, b); way < shortest) {
            best = point;
            shortest = way;
        }
    }
    return best;
}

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

/// Most portals are between boxes without cuts, in a frame that is not turned. False for any other.
bool FlightPath::add_rectangle(const Region& from, const Region& to, std::uint32_t step) {
    const Transform& map = from.frame.to_layer;
    const auto is_box = [](const Region& cell) { return cell.piece().cuts_of(cell.index).empty(); };
    if (map.x != Vec3{map.x.x, 0, 0} || map.y != Vec3{0, map.x.x, 0} || !(map.x.x > 0) || !is_box(from) || !is_box(to))
        return false;
    const IntBox own = from.piece().boxes[from.index].value(), other = to.piece().boxes[to.index].value();
    if (!share_face(own, other)) return false;
    const IntBox contact = intersection(own, other);
    const int axis = largest_axis(-contact.size());
    Vec3 normal;
    normal[axis] = own.hi[axis] == contact.lo[axis] ? 1 : -1;
    const Vec3 inset = (Vec3::all(1) - abs(normal)) * kInset;
    const std::array corners{map(to_vec(contact.lo) + inset), map(to_vec(contact.hi) - inset)};

    if (const Crossing before = crossings_.back();
        turns_back(before.normal, before.point, normal, corners[0], *layer_)) {
        if (before.axis != axis) return false;
        const Vec3 lift = normal * (kInset / 2 * layer_->agent.cell);
        for (const std::span<const Vec3> lifted : {corners_of(before), std::span<const Vec3>(corners)}) {
            add_crossing(std::array{lifted[0] - lift, lifted[1] - lift}, normal, step - 1);
            crossings_.back().axis = axis;
        }
    }
    add_crossing(corners, normal, step);
    crossings_.back().axis = axis;
    return true;
}

void FlightPath::add_face(const Region& from, const Step& step, std::uint32_t index) {
    const Polygon portal = portal_between(from, layer_->region(step.region), kInset);
    const Vec3 normal = normalized(portal.area_normal());
    if (normal == Vec3{}) return add_crossing({&step.point, 1}, {}, index);

    if (const Crossing before = crossings_.back();
        turns_back(before.normal, before.point, normal, portal[0], *layer_)) {
        const std::span<const Vec3> corners = corners_of(before);
        for (Polygon lifted :
             {before.axis < 0 ? Polygon(corners) : box_side({corners[0], corners[1]}, before.axis, true), portal}) {
            for (Vec3& corner : lifted) corner -= normal * (kInset / 2 * layer_->agent.cell);
            add_crossing(lifted.corners(), normalized(lifted.area_normal()), index - 1);
        }
    }
    add_crossing(portal.corners(), normal, index);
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
        if (step.entry != Entry::link) {
            add_crossing({&step.point, 1}, {}, i);
        } else if (const Region from = layer_->region(corridor[i - 1].region);
                   !add_rectangle(from, layer_->region(step.region), i)) {
            add_face(from, step, i);
        }
    }
    add_crossing({&goal, 1}, {}, std::uint32_t(corridor.size() - 1));
}

/// The point of a crossing by which the way from `a` to `b` is shortest. In an overlap, it looks along the edges.
[[gnu::noinline]] Vec3 FlightPath::best_point(const Crossing& crossing, Vec3 a, Vec3 b) const {
    const std::span<const Vec3> corners = corners_of(crossing);
    if (crossing.axis >= 0) return best_on_rectangle({corners[0], corners[1]}, abs(crossing.normal), a, b);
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
inline double FlightPath::aim(Crossing& crossing, Vec3 a, Vec3 b) const {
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
    if (crossing.axis >= 0) {
        const Vec3 outside = Box{corners[0], corners[1]}.clamp(crossing.point) - crossing.point;
        miss = length_squared(outside);
    } else {
        Vec3 before = corners.back();
        for (const Vec3& corner : corners) {
            const double inside = dot(cross(corner - before, crossing.point - before), crossing.normal);
            if (inside < 0) miss += inside * inside / length_squared(corner - before);
            before = corner;
        }
    }
    // Off a steep line, a miss within the crossing's plane is a much smaller detour.
    return miss == 0 ? 0 : std::max(miss * (above - below) * (above - below) / length_squared(b - a), miss * 0.05);
}

/// Runs the line straight between two crossings, bends it at the crossing that it misses by most, and does the same
/// each side.
[[gnu::flatten]] void FlightPath::straighten(std::uint32_t from, std::uint32_t to) {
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
        return region == kNoRegion || cell_holds(layer_->region(region), spot.point);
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
        for (const double reach : {0.7, 0.2}) {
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
    for (int round = 0; round < kMostRelaxations; ++round) {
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
        if (length > best * (1 - kWorthwhile) || nearly_straight || round + 1 == kMostRelaxations ||
            !cut_corners(corridor, filter))
            break;
        best = length;
    }
    return !points.overflowed();
}

}  // namespace navbake::runtime
