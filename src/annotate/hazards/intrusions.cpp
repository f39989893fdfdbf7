// A suspect is cut into small pieces, and each piece is tested against the floors round it. Ground gets the allowance
// for slopes. A ceiling gets none, nor does what stands more than a step above the ground at its own foot.

#include "annotate/hazards/stages.hpp"
#include "geometry/footprint.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::annotate {
namespace {

/// In cells: the size of the lumps that only much wider agents meet.
constexpr double kLumpSize = 16;
/// A hazard is lumped if it takes this share of the way from the baked radius to `ceiling_reach` to meet it.
constexpr double kLumpedShare = 0.5;

enum class Kind : std::uint8_t { ground, overhead, free_standing };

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

    void add(const Suspect& suspect, const BoxTree<double>& steps) {
        const Polygon whole(suspect.corners);
        const auto part = [&](const Box& box) { return part_in(box.grown(tolerance::kContact), whole); };
        const Box low = intersection(suspect.low, surface_.bounds), high = intersection(suspect.high, surface_.bounds);
        if (!high.empty()) add(part(high), Kind::overhead);
        if (low.empty()) return;
        // Even ground can be above the slope only beyond a step.
        const Box approach = column_round(low, reach_of(Kind::ground), low.lo.y - limits_.top, low.hi.y + limits_.top);
        if (suspect.is_even &&
            !steps.any_of([&](const Box& step) { return meet(step, approach); }, [](std::uint32_t) { return true; }))
            return;
        add(part(low), Kind::ground);
        if (!stands_free(part(low), surface_, floors_, limits_)) return;
        add_coarse_hazards(low, surface_, limits_, grid_);
        add(part(low), Kind::free_standing);
    }

private:
    using Floor = const SourceFloors::Part*;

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

    /// False only if no agent on the floor has the obstacle in its body.
    [[nodiscard]] bool may_intrude(const Polygon& obstacle, const Box& bounds, Kind kind, std::span<const Vec3> floor,
                                   const Box& floor_bounds) const {
        const Vec3 apart = max(max(bounds.lo - floor_bounds.hi, floor_bounds.lo - bounds.hi), Vec3{});
        const double least = length(flat(apart)) - limits_.gap, rise = bounds.hi.y - floor_bounds.lo.y;
        if (least >= reach_of(kind) || rise <= bottom_of(kind) || bounds.lo.y - floor_bounds.hi.y >= limits_.top)
            return false;
        return kind != Kind::ground ||
               (rise > limits_.allowance(least) && !is_within_slope(obstacle.corners(), floor, limits_));
    }

    /// The source's floors are tried first, since few triangles pass even that.
    void add(const Polygon& polygon, Kind kind) {
        if (polygon.empty() || bottom_of(kind) >= limits_.top) return;
        const Box bounds = polygon.bounds(), wanted = floors_facing(bounds, kind);
        std::vector<Floor> floors;
        floors_.any_of(wanted, [&](const Triangle& floor) {
            const Box facing = intersection(bounds_of(floor), wanted);
            if (!may_intrude(polygon, bounds, kind, floor, facing)) return false;
            for (const SourceFloors::Part& part : floors_.parts_of(floor)) {
                if (meet(part.bounds, facing)) floors.push_back(&part);
            }
            return false;
        });
        if (!floors.empty()) divide(polygon, kind, floors);
    }

    /// Halves what may be in a body, until it is as small as a piece. It reorders the floors.
    void divide(const Polygon& polygon, Kind kind, std::span<Floor> floors) {
        if (polygon.empty()) return;
        const Box bounds = polygon.bounds();
        const auto rest = std::stable_partition(floors.begin(), floors.end(), [&](Floor floor) {
            return may_intrude(polygon, bounds, kind, floor->corners, floor->bounds);
        });
        floors = floors.first(rest - floors.begin());
        if (floors.empty()) return;
        const double size = kPieceSize * agent_.cell;
        const Int3 first = floor_to_int(bounds.grown(-tolerance::kContact).lo / size),
                   last = floor_to_int(bounds.grown(-tolerance::kContact).hi / size);
        const int axis = last.x - first.x > last.z - first.z ? 0 : 2;
        if (last[axis] <= first[axis]) return add_piece(polygon, kind, floors);
        const int middle = first[axis] + (last[axis] - first[axis] + 1) / 2;
        Plane cut{.offset = middle * size};
        cut.normal[axis] = 1;
        for (const Plane& side : {cut, cut.flipped()}) {
            Polygon half = polygon;
            half.clip(side);
            divide(half, kind, floors);
        }
    }

    /// Finds the polygons that lead to where the baked agent passes the piece. Returns a box round what it passes.
    Box find_approaches(const Polygon& piece, Kind kind) {
        const Box bounds = piece.bounds();
        const double reach = reach_of(kind);
        const double depth = limits_.highest_low +
                             (kind == Kind::overhead ? limits_.step + reach * limits_.gradient + agent_.height : 0);
        surface_.find(column_round(bounds, limits_.contact, bounds.lo.y - depth, bounds.hi.y + limits_.step), near_);
        Box all_passed;
        approaches_.clear();
        for (const SurfaceTriangle* from : near_) {
            const bool is_known = is_approach(from->polygon);
            if (is_known && all_passed.contains(bounds)) continue;
            const Polygon part =
                kind == Kind::overhead ? passed_under(piece, *from, limits_) : passed_over(piece, *from, limits_);
            all_passed.add(part.bounds());
            if (is_known || part.empty()) continue;
            if (!neighbourhood_) neighbourhood_.emplace(surface_.layer);
            const Vec3 middle = bounds.centre();
            const auto found =
                neighbourhood_->around(from->polygon, middle, middle, reach + flat_distance(middle, bounds.hi));
            approaches_.insert(approaches_.end(), found.begin(), found.end());
        }
        return all_passed;
    }

    [[nodiscard]] bool is_approach(RegionId polygon) const {
        return std::ranges::find(approaches_, polygon) != approaches_.end();
    }

    void add_piece(const Polygon& whole_piece, Kind kind, std::span<const Floor> floors) {
        if (kind == Kind::free_standing && !stands_free(whole_piece, surface_, floors_, limits_)) return;
        // A wall stands for the rest.
        const Polygon piece = part_in(find_approaches(whole_piece, kind).grown(tolerance::kContact), whole_piece);
        if (piece.empty()) return;
        const Box bounds = piece.bounds(), wanted = floors_facing(bounds, kind);
        Hazard hazard{.least_radius = kHuge, .most_radius = 0};
        for (const Floor floor : floors) {
            if (is_approach(floor->triangle->polygon) &&
                may_intrude(piece, bounds, kind, floor->corners, floor->bounds))
                add_floor(piece, kind, part_in(wanted, Polygon(floor->corners)), *floor->triangle, hazard);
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

void add_intrusions(std::span<const Suspect> suspects, const BoxTree<double>& steps, const SurfaceIndex& surface,
                    const SourceFloors& floors, const BodyLimits& limits, HazardGrid& grid) {
    IntrusionFinder finder(surface, floors, limits, grid);
    for (const Suspect& suspect : suspects) finder.add(suspect, steps);
}

}  // namespace navbake::annotate
