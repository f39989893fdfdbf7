#pragma once
// Questions about the space round a point, in layer space. Not for waypoint graphs, which know no walls.

#include "runtime/filter.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::runtime {

struct Hit {
    /// How much of the way is free, from 0 to 1.
    double fraction = 1;
    /// Where the agent stops. On the ground it is on the floor.
    Vec3 point;
    /// Away from the wall; zero if none was met.
    Vec3 normal;
    /// The region that holds `point`.
    RegionId region = kNoRegion;

    [[nodiscard]] bool is_clear() const { return fraction == 1; }
};

struct NearestWall {
    /// The limit of the query if there is no wall within it; `point` is then the point that was asked about.
    double distance = 0;
    Vec3 point;
};

/// On the ground, lines and distances are seen from above and stay on the storey where they start.
class NAVBAKE_API Probe {
public:
    /// `room` is the most regions that a line may cross; a longer one is stopped there.
    Probe(const Layer& layer, std::size_t room, std::pmr::memory_resource* memory = nullptr);

    /// Turns to another layer of the same kind.
    void use(const Layer& layer) {
        layer_ = &layer;
        neighbourhood_.use(layer);
    }

    /// Areas that the filter closes stop the line as walls do.
    [[nodiscard]] Hit raycast(const Place& from, Vec3 to, const Filter& filter);
    /// The regions of the last cast, from its start on.
    [[nodiscard]] std::span<const Step> crossed() const { return crossed_.all(); }

    /// A cast that stops `margin` short of every wall.
    [[nodiscard]] Hit sweep(const Place& from, Vec3 to, double margin, const Filter& filter);
    /// With a filter, what it closes counts as a wall.
    [[nodiscard]] NearestWall nearest_wall(const Place& from, double limit, const Filter* filter = nullptr);
    /// Moves towards `to`, sliding along the walls in the way.
    [[nodiscard]] Place slide(const Place& from, Vec3 to, const Filter& filter);

private:
    /// Calls `visit(closest)` for the walls within `reach` of a line, where `closest(p)` is a wall's point nearest to
    /// p.
    template <class Visit>
    void for_walls_near(const Place& from, Vec3 to, double reach, const Filter* filter, Visit&& visit);
    [[nodiscard]] Vec3 wall_normal(RegionId region, Vec3 point, Vec3 heading) const;

    const Layer* layer_;
    Corridor crossed_;
    Neighbourhood neighbourhood_;
};

}  // namespace navbake::runtime
