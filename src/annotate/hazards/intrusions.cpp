// A suspect is cut into small pieces, and each piece is tested against the floors round it. Ground gets the allowance
// for slopes. A ceiling gets none, nor does what stands more than a step above the ground at its own foot.

#include "annotate/hazards/stages.hpp"
#include "geometry/footprint.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::annotate {
namespace {

/// In cells: the size of a piece, of the lumps that only much wider agents meet, and of coarse hazards.
constexpr double kPieceSize = 2, kLumpSize = 8, kCoarseSize = 64;
/// A hazard is lumped if it takes this share of the way from the baked radius to `ceiling_reach` to meet it.
constexpr double kLumpedShare = 0.5;

enum class Kind : std::uint8_t { ground, solid };

/// Whether no point of `obstacle` is more than a riser above a ramp of the agent's slope from any point of `floor`.
/// It tries a few planes, and may miss that this is so.
bool is_within_slope(std::span<const Vec3> obstacle, std::span<const Vec3> floor, const BodyLimits& limits) {
    const auto lies_under = [&](Vec3 uphill) {
        double highest = -kHuge, lowest = kHuge;
        for (const Vec3& p : obstacle) highest = std::max(highest, p.y - uphill.x * p.x - uphill.z * p.z);
        for (const Vec3& p : floor) lowest = std::min(lowest, p.y - uphill.x * p.x - uphill.z * p.z);
        return highest - lowest <= limits.riser;
    };
    const auto lies_under_plane_of = [&](std::span<const Vec3> polygon) {
        if (polygon.size() < 3) return false;
        const Vec3 normal = area_normal({polygon[0], polygon[1], polygon[2]});
        if (limits.is_gentle(normal) && lies_under(flat(normal) / -normal.y)) return true;
        return lies_under(normalized(flat(normal)) * -limits.gradient);
    };
    return lies_under_plane_of(obstacle) || lies_under_plane_of(floor) ||
           lies_under(normalized(flat(Polygon(obstacle).centre() - Polygon(floor).centre())) * limits.gradient);
}

class IntrusionFinder {
public:
    IntrusionFinder(const SurfaceIndex& surface, const SourceFloors& floors, const BodyLimits& limits, HazardGrid& grid)
        : surface_(surface), agent_(surface.layer.agent), floors_(floors), limits_(limits), grid_(grid) {}

    void add(const Suspect& suspect) {
        const Polygon whole(suspect.corners);
        if (suspect.is_low) add(whole, Kind::ground);
        const bool stands_free = suspect.is_low && add_if_free_standing(whole);
        if (suspect.is_high || stands_free) add(whole, Kind::solid);
    }

private:
    [[nodiscard]] double reach_of(Kind kind) const {
        return (kind == Kind::ground ? limits_.ground_reach : limits_.ceiling_reach) + limits_.gap;
    }
    [[nodiscard]] double bottom_of(Kind kind) const {
        return kind == Kind::ground ? limits_.allowance(agent_.radius) : limits_.bottom;
    }

    /// Where the floors lie from which something in `box` is in the body.
    [[nodiscard]] Box floors_facing(const Box& box, Kind kind) const {
        return column_round(box, reach_of(kind), box.lo.y - limits_.top, box.hi.y - bottom_of(kind));
    }

    /// The reverse.
    [[nodiscard]] Box bodies_over(const Box& floor, Kind kind) const {
        return column_round(floor, reach_of(kind), floor.lo.y + bottom_of(kind), floor.hi.y + limits_.top);
    }

    /// Halves what may be in a body, until it is as small as a piece.
    void add(const Polygon& polygon, Kind kind) {
        if (polygon.empty() || bottom_of(kind) >= limits_.top) return;
        const Box bounds = polygon.bounds();
        const bool may_intrude = floors_.any_of(floors_facing(bounds, kind), [&](const Triangle& floor) {
            return kind == Kind::solid || !is_within_slope(polygon.corners(), floor, limits_);
        });
        if (!may_intrude) return;
        const double size = kPieceSize * agent_.cell;
        const Int3 first = floor_to_int(bounds.grown(-tolerance::kContact).lo / size),
                   last = floor_to_int(bounds.grown(-tolerance::kContact).hi / size);
        const int axis = last.x - first.x > last.z - first.z ? 0 : 2;
        if (last[axis] <= first[axis]) return add_piece(polygon, kind);
        Plane cut{.offset = (first[axis] + (last[axis] - first[axis] + 1) / 2) * size};
        cut.normal[axis] = 1;
        for (const Plane& side : {cut, cut.flipped()}) {
            Polygon half = polygon;
            half.clip(side);
            add(half, kind);
        }
    }

    /// Whether a corner has no ground within a step below it, on the side that faces a triangle of the surface.
    [[nodiscard]] bool is_out_of_step(Vec3 corner, const SurfaceTriangle& from) const {
        const Vec3 way = flat(from.closest_point(corner) - corner);
        const double ahead = limits_.gap + agent_.radius - limits_.contact;
        if (length(way) <= ahead || length(way) > agent_.radius + agent_.cell) return false;
        return !floors_.lies_between(corner + normalized(way) * ahead, corner.y - limits_.bottom,
                                     corner.y + limits_.top);
    }

    /// The part of a polygon that the baked agent, on this triangle, passes over.
    [[nodiscard]] Polygon passed_over(const Polygon& polygon, const SurfaceTriangle& from) const {
        if (from.is_apart(polygon.corners(), limits_.contact)) return {};
        const Box heights = column_round(from.bounds, limits_.contact, from.bounds.lo.y - limits_.step,
                                         from.bounds.hi.y + limits_.overhead);
        return from.part_near(part_in(heights, polygon), limits_.contact);
    }

    [[nodiscard]] bool stands_free(const Polygon& part, const SurfaceTriangle& from) const {
        return std::ranges::any_of(part, [&](Vec3 corner) { return is_out_of_step(corner, from); }) &&
               footprint_distance(part, Polygon(from.corners)) < limits_.contact;
    }

    /// A fence at the foot of a ridge is low from the ridge, but is no ground.
    bool add_if_free_standing(const Polygon& whole) {
        const Box bounds = whole.bounds();
        const bool may_overhang = ledge_margin_of(agent_) < agent_.radius;
        const auto is_any = [](const Triangle&) { return true; };
        if (!may_overhang && !floors_.any_of(column_round(bounds, limits_.gap, bounds.lo.y - limits_.top - limits_.step,
                                                          bounds.hi.y - limits_.bottom),
                                             is_any))
            return false;
        if (is_supported(whole)) return false;
        surface_.find(column_round(bounds, limits_.contact, bounds.lo.y - limits_.overhead, bounds.hi.y + limits_.step),
                      near_);
        Box free;
        for (const SurfaceTriangle* from : near_) {
            const Polygon part = passed_over(whole, *from);
            if (stands_free(part, *from)) free.add(part.bounds());
        }
        if (!free.empty()) add_coarse_hazard(free, limits_.ceiling_reach, kHuge, agent_, limits_, grid_);
        return !free.empty();
    }

    /// Whether there is ground within a step just outside each edge of a floor.
    [[nodiscard]] bool is_supported(const Polygon& floor) const {
        if (!limits_.is_gentle(floor.area_normal())) return false;
        for (int i = 0; i < floor.size(); ++i) {
            const Vec3 out = normalized({floor[i].z - floor.after(i).z, 0, floor.after(i).x - floor[i].x});
            const Vec3 p = lerp(floor[i], floor.after(i), 0.5) + out * limits_.gap;
            if (!floors_.lies_between(p, p.y - limits_.bottom, p.y + limits_.top)) return false;
        }
        return true;
    }

    /// Whether the baked agent, on this triangle, passes the piece as something of this kind.
    [[nodiscard]] bool passes(const Polygon& piece, const SurfaceTriangle& from, Kind kind) const {
        const Polygon low = passed_over(piece, from);
        if (kind == Kind::ground)
            return !low.empty() && footprint_distance(low, Polygon(from.corners)) < limits_.contact;
        return !passed_under(piece, from, limits_).empty() || stands_free(low, from);
    }

    /// The polygons that lead to where the baked agent passes the piece.
    void find_approaches(const Polygon& piece, Kind kind) {
        const Box bounds = piece.bounds();
        const double reach = reach_of(kind);
        const double depth = limits_.top + limits_.step + reach * limits_.gradient + agent_.height;
        surface_.find(column_round(bounds, limits_.contact, bounds.lo.y - depth, bounds.hi.y + limits_.step), near_);
        approaches_.clear();
        for (const SurfaceTriangle* from : near_) {
            if (is_approach(from->polygon) || !passes(piece, *from, kind)) continue;
            if (!neighbourhood_) neighbourhood_.emplace(surface_.layer);
            const Vec3 middle = bounds.centre();
            const auto found =
                neighbourhood_->around(from->polygon, middle, middle, reach + flat_distance(middle, bounds.hi));
            approaches_.insert(approaches_.end(), found.begin(), found.end());
        }
    }

    [[nodiscard]] bool is_approach(RegionId polygon) const {
        return std::ranges::find(approaches_, polygon) != approaches_.end();
    }

    void add_piece(const Polygon& piece, Kind kind) {
        find_approaches(piece, kind);
        if (approaches_.empty()) return;
        const Box wanted = floors_facing(piece.bounds(), kind);
        surface_.find(column_round(wanted, 0, wanted.lo.y - limits_.step, wanted.hi.y + limits_.step), near_);
        Hazard hazard{.least_radius = kHuge, .most_radius = 0};
        for (const SurfaceTriangle* triangle : near_) {
            if (!is_approach(triangle->polygon)) continue;
            for (const SourceFloors::Part& floor : floors_.under(*triangle)) {
                if (floor.bounds.touches(wanted))
                    add_floor(piece, kind, part_in(wanted, Polygon(floor.corners)), *triangle, hazard);
            }
        }
        if (hazard.floor.empty()) return;
        const bool is_lumped = hazard.least_radius > std::lerp(agent_.radius, limits_.ceiling_reach, kLumpedShare);
        grid_.add(hazard, (is_lumped ? kLumpSize : kPieceSize) * agent_.cell, agent_.height / 2);
    }

    /// Grows the hazard if the piece is in the body of an agent on `floor`, which lies under `triangle`.
    void add_floor(const Polygon& piece, Kind kind, const Polygon& floor, const SurfaceTriangle& triangle,
                   Hazard& hazard) const {
        if (floor.empty()) return;
        const Polygon obstacle = part_in(bodies_over(floor.bounds(), kind), piece);
        if (obstacle.empty() || (kind == Kind::ground && is_within_slope(obstacle.corners(), floor.corners(), limits_)))
            return;
        const double rise = std::min(obstacle.bounds().hi.y - floor.bounds().lo.y, limits_.top);
        const double least = std::max(footprint_distance(obstacle, floor) - limits_.gap / 2, agent_.radius);
        const double most = kind == Kind::ground ? limits_.radius_allowing(rise) : kHuge;
        if (least >= std::min(most, reach_of(kind))) return;
        hazard.obstacle.add(obstacle.bounds());
        for (const Vec3& corner : floor) {
            const Vec3 p = triangle.closest_point(corner);
            hazard.floor.add(Box{p, p}.grown(limits_.gap));
        }
        hazard.least_radius = std::min(hazard.least_radius, least);
        hazard.most_radius = std::max(hazard.most_radius, most);
    }

    const SurfaceIndex& surface_;
    const Agent& agent_;
    const SourceFloors& floors_;
    const BodyLimits& limits_;
    HazardGrid& grid_;
    std::optional<runtime::Neighbourhood> neighbourhood_;
    std::vector<const SurfaceTriangle*> near_;
    std::vector<RegionId> approaches_;
};

}  // namespace

void add_intrusions(std::span<const Suspect> suspects, const SurfaceIndex& surface, const SourceFloors& floors,
                    const BodyLimits& limits, HazardGrid& grid) {
    IntrusionFinder finder(surface, floors, limits, grid);
    for (const Suspect& suspect : suspects) finder.add(suspect);
}

void add_coarse_hazard(const Box& obstacle, double least_radius, double most_radius, const Agent& agent,
                       const BodyLimits& limits, HazardGrid& grid) {
    const Box floor{{-kHuge, obstacle.lo.y - limits.top - limits.surface_error, -kHuge},
                    {kHuge, obstacle.hi.y - limits.bottom + limits.surface_error, kHuge}};
    grid.add({obstacle, floor, least_radius, most_radius}, kCoarseSize * agent.cell, agent.height);
}

}  // namespace navbake::annotate
