#include "annotate/hazards.hpp"

#include "annotate/hazards/stages.hpp"

#include "geometry/footprint.hpp"

namespace navbake::annotate {
namespace {

/// Degrees. Keeps the tangent finite.
constexpr double kSteepest = 89;
/// In heights of the agent. Only under a slope of a few degrees does ground matter from further off.
constexpr double kMostGroundReach = 4;

/// A triangle that is no larger is not worth clipping.
constexpr double kSmallCells = 3;

/// A layer with more hazards than both of these allow has them lumped in cells of twice the size, a few times at most.
constexpr std::size_t kFewHazards = 64, kPolygonsPerHazard = 16;
constexpr int kMostDoublings = 2;

class SuspectFinder {
public:
    SuspectFinder(const SurfaceIndex& surface, const BodyLimits& limits, HazardGrid& grid)
        : surface_(surface), layer_(surface.layer), limits_(limits), grid_(grid) {}

    std::vector<Suspect> suspects;

    [[nodiscard]] Box surroundings(const Box& bounds) const {
        return column_round(bounds, limits_.contact, -kHuge, bounds.hi.y + limits_.step);
    }

    void add(const Triangle& triangle, SurfaceTriangles near) {
        const Box bounds = bounds_of(triangle);
        Suspect suspect{triangle};
        const bool is_gentle = limits_.is_gentle(area_normal(triangle));
        const bool is_level = is_gentle || limits_.is_gentle(-area_normal(triangle));
        const bool is_small = length(bounds.size()) < kSmallCells * layer_.agent.cell;
        for (const SurfaceTriangle* from : near) {
            bool may_be_low = bounds.lo.y < from->bounds.hi.y + limits_.highest_low &&
                              (suspect.low != bounds || is_gentle != suspect.is_even);
            bool may_be_high = bounds.hi.y > from->bounds.lo.y + limits_.overhead && suspect.high != bounds &&
                               bounds.lo.y - limits_.top - limits_.surface_error < from->summit;
            // Under many storeys, the first few leave nothing for the rest to add.
            const Box over = intersection(bounds, column_round(from->bounds, limits_.contact, -kHuge, kHuge));
            may_be_high = may_be_high && !suspect.high.grown(tolerance::kClipping).contains(over);
            if (!may_be_low && !may_be_high) continue;
            const Interval above = heights_above(triangle, *from, limits_);
            may_be_low = may_be_low && above.enter < limits_.highest_low && above.leave > -limits_.step;
            may_be_high = may_be_high && above.leave > limits_.overhead;
            if ((!may_be_low && !may_be_high) || is_beyond_plane(*from, triangle) ||
                from->is_apart(triangle, limits_.contact))
                continue;
            const auto add_part = [&](Box& sum, const Box& part) {
                sum.add(is_small && !part.empty() ? bounds : intersection(part, bounds));
            };
            suspect.is_even = suspect.is_even || (may_be_low && is_gentle && above.enter < limits_.riser);
            if (may_be_low)
                add_part(suspect.low, is_gentle || above.leave < limits_.bottom / 2
                                          ? bounds
                                          : passed_over(Polygon(triangle), *from, limits_).bounds());
            // Once it is known to be a ceiling, its other parts need no exact outline.
            const bool is_ceiling = is_level && !suspect.high.empty() && above.enter > limits_.overhead;
            if (may_be_high) add_part(suspect.high, is_ceiling ? over : ceiling_over(*from, triangle));
        }
        if (suspect.low.empty() && suspect.high.empty()) return;
        suspects.push_back(suspect);
        const Box low = intersection(suspect.low, surface_.bounds), high = intersection(suspect.high, surface_.bounds);
        if (!high.empty()) add_coarse_hazards(high, surface_, limits_, grid_);
        if (const double most = limits_.radius_allowing(limits_.top); !low.empty() && most > limits_.ground_reach)
            grid_.add(coarse_hazard(low, limits_.ground_reach, most, limits_), 2 * limits_.ground_reach,
                      layer_.agent.height);
    }

private:
    /// Tells quickly that most walls are out of contact.
    [[nodiscard]] bool is_beyond_plane(const SurfaceTriangle& from, const Triangle& triangle) const {
        const Vec3 across = flat(area_normal(triangle));
        const auto range_of = [&](const Triangle& t) {
            return std::minmax({dot(across, t[0]), dot(across, t[1]), dot(across, t[2])});
        };
        const auto [lo, hi] = range_of(triangle);
        const auto [from_lo, from_hi] = range_of(from.corners);
        const double apart = std::max(lo - from_hi, from_lo - hi);
        return apart > 0 && apart * apart > limits_.contact * limits_.contact * length_squared(across);
    }

    /// Empty unless the surface somewhere rises high enough for it to matter.
    [[nodiscard]] Box ceiling_over(const SurfaceTriangle& from, const Triangle& triangle) const {
        const Box box = passed_under(Polygon(triangle), from, limits_).bounds();
        return !box.empty() && box.lo.y - limits_.top - limits_.surface_error < from.summit ? box : Box{};
    }

    const SurfaceIndex& surface_;
    const format::Layer& layer_;
    const BodyLimits& limits_;
    HazardGrid& grid_;
};

std::vector<Triangle> floors_among(std::span<const Suspect> suspects) {
    std::vector<Triangle> floors;
    for (const Suspect& suspect : suspects) {
        const Vec3 normal = area_normal(suspect.corners);
        if (!suspect.low.empty() && normal.y > kLeastNormalY * length(normal)) floors.push_back(suspect.corners);
    }
    return floors;
}

BoxTree<double> steps_among(std::span<const Suspect> suspects, const SurfaceIndex& surface, const BodyLimits& limits) {
    std::vector<Box> steps;
    for (const Suspect& suspect : suspects) {
        if (!suspect.is_even && !suspect.low.empty()) steps.push_back(suspect.low);
    }
    // A step that has no face shows only in the surface.
    for (const SurfaceTriangle& triangle : surface.triangles()) {
        if (triangle.gradient > limits.gradient) steps.push_back(triangle.bounds);
    }
    return BoxTree<double>(steps);
}

double gradient_of(double degrees) {
    const Vec3 uphill = Transform::rotation({0, 0, std::min(degrees, kSteepest)}).x;
    return uphill.y / uphill.x;
}

}  // namespace

BodyLimits::BodyLimits(const Agent& agent)
    : bottom(agent.climb + 0.23 * scale_of(agent)),
      top(agent.height - 0.43 * scale_of(agent)),
      gradient(gradient_of(agent.slope)),
      riser(0.23 * scale_of(agent)),
      contact(std::max(agent.radius - 0.015 * scale_of(agent), 0.0)),
      surface_error(0.25 * scale_of(agent)),
      step(std::max(agent.climb, surface_error) + 0.1 * scale_of(agent)),
      overhead(std::min((allowance(agent.radius) + surface_error + agent.height) / 2, agent.height - surface_error)),
      highest_low(allowance(agent.radius) + surface_error),
      ceiling_reach(agent.radius + agent.height / 2),
      ground_reach(std::min(radius_allowing(top), agent.radius + kMostGroundReach * agent.height)),
      coarse_reach(agent.radius + 1.5 * agent.height),
      gap(std::max(gap_of(agent), 0.02 * scale_of(agent))) {}

Polygon passed_over(const Polygon& polygon, const SurfaceTriangle& from, const BodyLimits& limits) {
    if (from.is_apart(polygon.corners(), limits.contact)) return {};
    const Box heights = column_round(from.bounds, limits.contact, from.bounds.lo.y - limits.step,
                                     from.bounds.hi.y + limits.highest_low);
    Polygon part = part_in(heights, polygon);
    const double swing = limits.contact * from.gradient;
    part.clip({from.plane.normal, from.plane.offset + swing + limits.highest_low});
    part.clip({-from.plane.normal, swing + limits.step - from.plane.offset});
    return part.empty() ? part : from.part_near(part, limits.contact);
}

Polygon passed_under(const Polygon& polygon, const SurfaceTriangle& from, const BodyLimits& limits) {
    if (heights_above(polygon.corners(), from, limits).leave <= limits.overhead ||
        from.is_apart(polygon.corners(), limits.contact))
        return {};
    Polygon part = polygon;
    part.clip({{0, -1, 0}, -from.bounds.lo.y - limits.overhead});
    part = from.part_near(part, limits.contact);
    const auto is_overhead = [&](Vec3 p) {
        return p.y > from.bounds.hi.y + limits.overhead ||
               p.y > from.closest_point(p).y + limits.overhead + tolerance::kNegligible;
    };
    return std::ranges::any_of(part, is_overhead) ? part : Polygon();
}

HazardReach hazard_reach(const Agent& agent) {
    const BodyLimits limits(agent);
    const double source = std::max(limits.ground_reach, limits.ceiling_reach) + 2 * limits.gap + agent.cell;
    // The polygons that lead to a piece are looked for from its middle.
    return {.source = source,
            .surface = std::max(source + limits.contact + kPieceSize * agent.cell, limits.coarse_reach + agent.cell)};
}

HazardGrid find_hazards(const SurfaceIndex& surface, std::span<const Triangle> source) {
    const BodyLimits limits(surface.layer.agent);
    HazardGrid grid;
    if (limits.bottom >= limits.top) return grid;

    SuspectFinder finder(surface, limits, grid);
    finder.suspects.reserve(source.size());
    surface.scan(
        source, [&](const Box& bounds) { return finder.surroundings(bounds); },
        [&](const Triangle& triangle, SurfaceTriangles near) { finder.add(triangle, near); });
    const SourceFloors floors(floors_among(finder.suspects), surface, limits);
    add_intrusions(finder.suspects, steps_among(finder.suspects, surface, limits), surface, floors, limits, grid);
    return grid;
}

std::vector<Hazard> lump_hazards(HazardGrid all, const format::Layer& layer) {
    const std::size_t wanted = std::max(kFewHazards, std::size_t{layer.id_count} / kPolygonsPerHazard);
    for (int round = 0; round < kMostDoublings && all.size() > wanted; ++round) all = all.coarser();
    return all.hazards();
}

}  // namespace navbake::annotate
