// Each wall is probed a cell at a time for somewhere to land. Neighbouring probes that land on one polygon become a
// stretch, which is tested as a whole and halved until it passes. Everything here is in metres.

#include <map>

#include "format/joins.hpp"
#include "geometry/distance.hpp"
#include "support/parallel.hpp"
#include "walk/links/links.hpp"

namespace navbake::walk {
namespace {

/// Ends keep this far inside their polygons, so that rounding leaves them there.
constexpr double kEndInset = 0.005;
/// How far the straight ends of a stretch may be above or below the surface.
constexpr double kSag = 0.2;

/// One way to leave the surface at one point.
struct JumpProbe {
    Vec3 start;
    SurfacePoint end;
    /// It lands more than a step lower.
    bool drops = false;
    /// The ways in which the settings allow a drop to be used.
    bool may_fall = false, may_mantle = false;

    [[nodiscard]] bool continues(const JumpProbe& other) const {
        return end.poly == other.end.poly && may_fall == other.may_fall && may_mantle == other.may_mantle;
    }
};

Join jump_between(std::uint32_t poly, const JumpProbe& a, const JumpProbe& b) {
    return {
        poly, a.end.poly, a.start, b.start, a.end.at, b.end.at, a.drops ? JoinKind::jump_down : JoinKind::jump_across};
}

/// The parts of a jump where none of those that lead back lands. The two sides probe at different points, so a part of
/// under two cells is no news.
std::vector<Join> not_covered(const Join& jump, std::span<const Join> back, double cell) {
    if (back.empty()) return {jump};
    const auto fraction = [&](Vec3 p) { return closest_fraction(flat(jump.start_a), flat(jump.start_b), flat(p)); };
    std::vector<std::pair<double, double>> covered{{1, 1}};
    for (const Join& other : back) covered.emplace_back(std::minmax({fraction(other.end_a), fraction(other.end_b)}));
    std::ranges::sort(covered);
    std::vector<Join> parts;
    double at = 0;
    for (const auto& [enter, leave] : covered) {
        if ((enter - at) * flat_distance(jump.start_a, jump.start_b) > 2 * cell)
            parts.push_back(format::part_of(jump, {at, enter}));
        at = std::max(at, leave);
    }
    return parts;
}

class JumpFinder {
public:
    JumpFinder(const LinkSurface& surface, const TriangleSource& obstacles, const Settings& settings)
        : surface_(surface),
          obstacles_(obstacles),
          settings_(settings),
          grid_(settings.agent, settings.bounds),
          radius_(std::max(settings.agent.radius, kEndInset)),
          overhang_(2 * std::max(grid_.clearance + 1, 2.5) * grid_.sample_size),
          close_(overhang_ + settings.agent.radius + 2 * settings.agent.cell) {}

    [[nodiscard]] std::vector<Join> leaving(std::uint32_t poly) const {
        std::vector<Join> joins;
        for (const auto& [from, to] : surface_.walls(poly)) {
            const Vec3 along = flat(to - from), out = normalized({-along.z, 0, along.x});
            const int count = std::max(ceil_to_int(length(along) / settings_.agent.cell), 2);
            for (const bool drops : {true, false}) {
                if ((drops ? std::max(settings_.jump_down, settings_.mantle) : settings_.jump_across) <= 0) continue;
                std::vector<JumpProbe> probes;
                probes.reserve(count);
                for (int i = 0; i < count; ++i) {
                    const Vec3 start = surface_.closest(poly, from + along * ((i + 0.5) / count) - out * kEndInset);
                    probes.push_back(probe(poly, start, out, drops));
                }
                for (auto first = probes.begin(); first != probes.end();) {
                    const auto last =
                        std::find_if(first, probes.end(), [&](const JumpProbe& p) { return !p.continues(*first); });
                    if (first->end.poly != kNone) add_stretch(poly, {first, last}, joins);
                    first = last;
                }
            }
        }
        return joins;
    }

private:
    /// Places between `nearest` and `farthest` out from `start`, the nearest first and then the highest.
    [[nodiscard]] std::vector<SurfacePoint> landings(Vec3 start, Vec3 out, double nearest, double farthest,
                                                     HeightRange heights) const {
        const Vec3 from = start + out * nearest, to = start + out * farthest;
        const Box range{{std::min(from.x, to.x), heights.lo, std::min(from.z, to.z)},
                        {std::max(from.x, to.x), heights.hi, std::max(from.z, to.z)}};
        std::vector<std::tuple<double, double, std::uint32_t>> found;
        surface_.for_each(range, [&](std::uint32_t poly) {
            const Polygon outline = surface_.outline(poly);
            Interval inside;
            for (int i = 0; i < outline.size(); ++i) {
                const Vec3 a = outline[i], b = outline.after(i);
                inside.keep_below(kEndInset * flat_distance(a, b) - turn(a, b, from),
                                  turn(a, b, from) - turn(a, b, to));
            }
            const double stride = settings_.agent.cell / (farthest - nearest);
            for (int step = 0; inside.enter + step * stride <= inside.leave; ++step) {
                const double fraction = inside.enter + step * stride;
                const double y = surface_.closest(poly, lerp(from, to, fraction)).y;
                if (heights.overlaps({y, y})) found.emplace_back(fraction, -y, poly);
            }
        });
        std::sort(found.begin(), found.end());
        std::vector<SurfacePoint> points;
        points.reserve(found.size());
        for (const auto& [fraction, depth, poly] : found)
            points.push_back({poly, flat(lerp(from, to, fraction)) - Vec3{0, depth, 0}});
        return points;
    }

    [[nodiscard]] JumpProbe probe(std::uint32_t poly, Vec3 start, Vec3 out, bool drops) const {
        const double deepest = std::max(settings_.jump_down, settings_.mantle) + kEndInset;
        const double leap = overhang_ + settings_.jump_across;
        const std::vector<SurfacePoint> points =
            drops ? landings(start, out, overhang_, std::max(close_, leap), {start.y - deepest, start.y - grid_.climb})
                  : landings(start, out, 2 * kEndInset, leap, {start.y - grid_.climb, start.y + grid_.climb});
        for (const SurfacePoint& end : points) {
            const double fall = start.y - end.at.y - kEndInset;
            const JumpProbe found{
                .start = start,
                .end = end,
                .drops = drops,
                .may_fall = drops && fall <= settings_.jump_down,
                .may_mantle = drops && fall <= settings_.mantle && flat_distance(start, end.at) <= close_};
            if (end.poly == poly || !has_room_to_leave(found, found)) break;
            if ((drops || has_gap(found)) && has_room_on_arcs(found, found)) return found;
            if (!drops) break;
        }
        return {};
    }

    /// Level with the higher end. Where this fails, it fails for every landing further out too.
    [[nodiscard]] bool has_room_to_leave(const JumpProbe& a, const JumpProbe& b) const {
        HeightRange feet;
        for (const JumpProbe* probe : {&a, &b}) {
            feet.add(probe->start.y);
            feet.add(probe->drops ? probe->start.y : probe->end.at.y);
        }
        const HeightRange body{feet.lo + grid_.climb, feet.hi + grid_.height - kEndInset};
        return is_clear(obstacles_, std::array{a.start, b.start, b.end.at, a.end.at}, body, radius_);
    }

    [[nodiscard]] bool has_room_on_arcs(const JumpProbe& a, const JumpProbe& b) const {
        return has_room(obstacles_, jump_between(kNoRegion, a, b), settings_.agent);
    }

    /// Two walls may face each other over sound floor, which an agent merely does not fit on.
    [[nodiscard]] bool has_gap(const JumpProbe& probe) const {
        const int steps = ceil_to_int(distance(probe.start, probe.end.at) / (2 * grid_.sample_size));
        for (int step = 1; step < steps; ++step) {
            const Vec3 at = lerp(probe.start, probe.end.at, double(step) / steps);
            if (is_clear(obstacles_, {&at, 1}, {at.y - grid_.climb, at.y + grid_.climb}, tolerance::kTransform))
                return true;
        }
        return false;
    }

    [[nodiscard]] bool holds_throughout(std::span<const JumpProbe> probes) const {
        const JumpProbe &a = probes.front(), &b = probes.back();
        for (std::size_t i = 1; i + 1 < probes.size(); ++i) {
            const double fraction = double(i) / double(probes.size() - 1);
            const Vec3 end = lerp(a.end.at, b.end.at, fraction);
            if (std::abs(lerp(a.start, b.start, fraction).y - probes[i].start.y) > kSag) return false;
            if (std::abs(surface_.closest(a.end.poly, end).y - end.y) > kSag) return false;
        }
        return has_room_to_leave(a, b) && has_room_on_arcs(a, b);
    }

    void add_stretch(std::uint32_t poly, std::span<const JumpProbe> probes, std::vector<Join>& joins) const {
        if (probes.size() < 2) return;
        if (!holds_throughout(probes)) {
            add_stretch(poly, probes.first(probes.size() / 2), joins);
            add_stretch(poly, probes.subspan(probes.size() / 2), joins);
            return;
        }
        const JumpProbe& a = probes.front();
        Join join = jump_between(poly, a, probes.back());
        if (!a.drops || a.may_fall) joins.push_back(join);
        join.kind = JoinKind::mantle;
        if (a.may_mantle) joins.push_back(join.reversed());
    }

    const LinkSurface& surface_;
    const TriangleSource& obstacles_;
    const Settings& settings_;
    GridSettings grid_;
    double radius_;
    /// From the surface to where the agent has left the ledge behind, and the farthest that it climbs back from.
    double overhang_, close_;
};

}  // namespace

std::vector<Join> find_jumps(const LinkSurface& surface, const TriangleSource& obstacles, const Settings& settings) {
    std::vector<Join> jumps;
    if (std::max({settings.jump_down, settings.jump_across, settings.mantle}) <= 0) return jumps;
    const JumpFinder finder(surface, obstacles, settings);
    const auto found =
        parallel_map(surface.size(), [&](std::size_t poly) { return finder.leaving(std::uint32_t(poly)); });

    // A jump across works both ways, so the far side adds only what the near side has not found.
    std::map<std::pair<RegionId, RegionId>, std::vector<Join>> across;
    for (const std::vector<Join>& leaving : found) {
        for (const Join& join : leaving) {
            if (join.kind != JoinKind::jump_across) {
                jumps.push_back(join);
                continue;
            }
            for (const Join& part : not_covered(join, across[{join.to, join.from}], settings.agent.cell))
                jumps.insert(jumps.end(), {part, part.reversed()});
            across[{join.from, join.to}].push_back(join);
        }
    }
    return jumps;
}

}  // namespace navbake::walk
