// Each wall is probed a cell at a time for somewhere to land. Neighbouring probes that land on one facet become a
// stretch, which is tested as a whole and halved until it passes. Everything here is in metres.

#include <set>

#include "support/parallel.hpp"
#include "walk/airspace.hpp"
#include "walk/links.hpp"

namespace navbake::walk {
namespace {

/// Ends keep this far inside their facets, so that rounding leaves them there.
constexpr double kInset = 0.005;
/// How far the straight ends of a stretch may be above or below the surface.
constexpr double kSag = 0.2;

/// One way to leave the surface at one point.
struct Probe {
    Vec3 start;
    Spot end;
    /// It lands more than a step lower.
    bool drops = false;
    /// The ways in which the settings allow a drop to be used.
    bool may_fall = false, may_mantle = false;

    [[nodiscard]] bool continues(const Probe& other) const {
        return end.facet == other.end.facet && may_fall == other.may_fall && may_mantle == other.may_mantle;
    }
};

class JumpFinder {
public:
    JumpFinder(const Mesh& mesh, const Finder& finder, const scene::Scene& scene, const Settings& settings)
        : mesh_(mesh),
          finder_(finder),
          settings_(settings),
          gait_(settings.agent),
          airspace_(scene),
          radius_(std::max(settings.agent.radius, kInset)),
          overhang_(2 * std::max(gait_.clearance + 1, 2.5) * gait_.dot),
          close_(overhang_ + settings.agent.radius + 2 * settings.agent.cell) {}

    [[nodiscard]] std::vector<Join> leaving(std::uint32_t facet) const {
        std::vector<Join> joins;
        const Polygon outline = outline_of(facet);
        for (int edge = 0; edge < outline.size(); ++edge) {
            if (mesh_.facets[facet].neighbours[edge] != kNone) continue;
            const Vec3 along = flat(outline.after(edge) - outline[edge]), out = normalized({-along.z, 0, along.x});
            const int count = std::max(ceil_to_int(length(along) / settings_.agent.cell), 2);
            for (const bool drops : {true, false}) {
                if ((drops ? std::max(settings_.jump_down, settings_.mantle) : settings_.jump_across) <= 0) continue;
                std::vector<Probe> probes;
                probes.reserve(count);
                for (int i = 0; i < count; ++i) {
                    const Vec3 start =
                        finder_.closest(facet, outline[edge] + along * ((i + 0.5) / count) - out * kInset);
                    probes.push_back(probe(facet, start, out, drops));
                }
                for (auto first = probes.begin(); first != probes.end();) {
                    const auto last =
                        std::find_if(first, probes.end(), [&](const Probe& p) { return !p.continues(*first); });
                    if (first->end.facet != kNone) add_stretch(facet, {first, last}, joins);
                    first = last;
                }
            }
        }
        return joins;
    }

private:
    [[nodiscard]] Polygon outline_of(std::uint32_t facet) const {
        Polygon outline = mesh_.outline(mesh_.facets[facet]);
        for (Vec3& corner : outline) corner = gait_.to_metres(corner);
        return outline;
    }

    /// Places between `nearest` and `farthest` out from `start`, the nearest first and then the highest.
    [[nodiscard]] std::vector<Spot> landings(Vec3 start, Vec3 out, double nearest, double farthest,
                                             Heights heights) const {
        const Vec3 from = start + out * nearest, to = start + out * farthest;
        const Box range{{std::min(from.x, to.x), heights.lo, std::min(from.z, to.z)},
                        {std::max(from.x, to.x), heights.hi, std::max(from.z, to.z)}};
        std::vector<std::tuple<double, double, std::uint32_t>> found;
        finder_.facets().for_each(range, [&](std::uint32_t facet) {
            const Polygon outline = outline_of(facet);
            Interval inside;
            for (int i = 0; i < outline.size(); ++i) {
                const Vec3 a = outline[i], b = outline.after(i);
                inside.keep_below(kInset * flat_distance(a, b) - turn(a, b, from), turn(a, b, from) - turn(a, b, to));
            }
            const double stride = settings_.agent.cell / (farthest - nearest);
            for (int step = 0; inside.enter + step * stride <= inside.leave; ++step) {
                const double fraction = inside.enter + step * stride,
                             y = finder_.closest(facet, lerp(from, to, fraction)).y;
                if (heights.overlaps({y, y})) found.emplace_back(fraction, -y, facet);
            }
        });
        std::sort(found.begin(), found.end());
        std::vector<Spot> spots;
        spots.reserve(found.size());
        for (const auto& [fraction, depth, facet] : found)
            spots.push_back({facet, flat(lerp(from, to, fraction)) - Vec3{0, depth, 0}});
        return spots;
    }

    [[nodiscard]] Probe probe(std::uint32_t facet, Vec3 start, Vec3 out, bool drops) const {
        const double deepest = std::max(settings_.jump_down, settings_.mantle) + kInset;
        const double leap = overhang_ + settings_.jump_across;
        const std::vector<Spot> spots =
            drops ? landings(start, out, overhang_, std::max(close_, leap), {start.y - deepest, start.y - gait_.climb})
                  : landings(start, out, 2 * kInset, leap, {start.y - gait_.climb, start.y + gait_.climb});
        for (const Spot& end : spots) {
            const double fall = start.y - end.at.y - kInset;
            const Probe found{start, end, drops, drops && fall <= settings_.jump_down,
                              drops && fall <= settings_.mantle && flat_distance(start, end.at) <= close_};
            if (end.facet == facet || !has_room_to_leave(found, found)) break;
            if (drops ? has_room_to_fall(found, found) : has_gap(found)) return found;
            if (!drops) break;
        }
        return {};
    }

    [[nodiscard]] bool has_room_to_leave(const Probe& a, const Probe& b) const {
        Heights feet;
        for (const Probe* probe : {&a, &b}) {
            feet.add(probe->start.y);
            feet.add(probe->drops ? probe->start.y : probe->end.at.y);
        }
        const Heights body{feet.lo + gait_.climb, feet.hi + gait_.height - kInset};
        return airspace_.is_clear(std::array{a.start, b.start, b.end.at, a.end.at}, body, radius_);
    }

    [[nodiscard]] bool has_room_to_fall(const Probe& a, const Probe& b) const {
        const Heights shaft{std::min(a.end.at.y, b.end.at.y) + gait_.climb,
                            std::max(a.start.y, b.start.y) + gait_.climb};
        return airspace_.is_clear(std::array{a.end.at, b.end.at}, shaft, radius_);
    }

    /// Two walls may face each other over sound floor, which an agent merely does not fit on.
    [[nodiscard]] bool has_gap(const Probe& probe) const {
        const int steps = ceil_to_int(distance(probe.start, probe.end.at) / (2 * gait_.dot));
        for (int step = 1; step < steps; ++step) {
            const Vec3 at = lerp(probe.start, probe.end.at, double(step) / steps);
            if (airspace_.is_clear({&at, 1}, {at.y - gait_.climb, at.y + gait_.climb}, tolerance::kTransform))
                return true;
        }
        return false;
    }

    [[nodiscard]] bool holds_throughout(std::span<const Probe> probes) const {
        const Probe &a = probes.front(), &b = probes.back();
        for (std::size_t i = 1; i + 1 < probes.size(); ++i) {
            const double fraction = double(i) / double(probes.size() - 1);
            const Vec3 end = lerp(a.end.at, b.end.at, fraction);
            if (std::abs(lerp(a.start, b.start, fraction).y - probes[i].start.y) > kSag) return false;
            if (std::abs(finder_.closest(a.end.facet, end).y - end.y) > kSag) return false;
        }
        return has_room_to_leave(a, b) && (!a.drops || has_room_to_fall(a, b));
    }

    void add_stretch(std::uint32_t facet, std::span<const Probe> probes, std::vector<Join>& joins) const {
        if (probes.size() < 2) return;
        if (!holds_throughout(probes)) {
            add_stretch(facet, probes.first(probes.size() / 2), joins);
            add_stretch(facet, probes.subspan(probes.size() / 2), joins);
            return;
        }
        const Probe &a = probes.front(), &b = probes.back();
        Join join{facet,
                  a.end.facet,
                  a.start,
                  b.start,
                  a.end.at,
                  b.end.at,
                  a.drops ? JoinKind::jump_down : JoinKind::jump_across};
        if (!a.drops || a.may_fall) joins.push_back(join);
        join.kind = JoinKind::mantle;
        if (a.may_mantle) joins.push_back(join.reversed());
    }

    const Mesh& mesh_;
    const Finder& finder_;
    const Settings& settings_;
    Gait gait_;
    Airspace airspace_;
    double radius_;
    /// From the surface to where the agent has left the ledge behind, and the farthest that it climbs back from.
    double overhang_, close_;
};

}  // namespace

std::vector<Join> find_jumps(const Mesh& mesh, const Finder& finder, const scene::Scene& scene,
                             const Settings& settings) {
    if (std::max({settings.jump_down, settings.jump_across, settings.mantle}) <= 0) return {};
    const JumpFinder jumps(mesh, finder, scene, settings);
    const auto found =
        parallel_map(mesh.facets.size(), [&](std::size_t facet) { return jumps.leaving(std::uint32_t(facet)); });

    // A leap serves both ways, so that the far side's own adds nothing.
    std::set<std::pair<RegionId, RegionId>> leaps;
    std::vector<Join> joins;
    for (const std::vector<Join>& leaving : found) {
        for (const Join& join : leaving) {
            if (join.kind != JoinKind::jump_across) {
                joins.push_back(join);
            } else if (!leaps.contains({join.to, join.from})) {
                leaps.emplace(join.from, join.to);
                joins.insert(joins.end(), {join, join.reversed()});
            }
        }
    }
    return joins;
}

}  // namespace navbake::walk
