#pragma once

#include "runtime/path/flight_path.hpp"
#include "runtime/path/spline.hpp"
#include "runtime/search/search.hpp"

namespace navbake::runtime {

enum class Status : std::uint8_t {
    ok,
    no_path,
    /// An end is further than the snap distance from navigable space.
    off_mesh,
    /// The path needs more room, or its search more nodes, than `QueryMemory` allows.
    too_long,
    /// The goal cannot be reached, and the path ends as near to it as it can.
    partial,
    /// The search has used its budget; `continue_path` goes on.
    searching,
};

[[nodiscard]] NAVBAKE_API const char* name_of(Status status);

struct PathOptions {
    /// Metres. Unset: `default_snap`.
    std::optional<double> snap;
    /// Answers `partial` where the goal is unreachable or off the mesh. That searches all that can be reached.
    bool partial = false;
    /// Rounds the bends with curves that stay in navigable space. A waypoint graph's paths stay as they are.
    bool smooth = false;
    /// The true shortest path on the ground, seen from above. The default is the same but for links and area costs,
    /// where this looks closer. It overrides `rough`.
    bool exact = false;
    /// A long path keeps to a corridor of clusters. In a large layer that is several times as quick, and the path may
    /// be a quarter longer. A waypoint graph is searched so unless `exact` is set.
    bool rough = false;
};

struct Path {
    Status status = Status::no_path;
    double length = 0;
    /// From the snapped start to the snapped goal. Valid until the query's next path.
    std::span<const Vec3> points;
};

/// One thread's context for asking a layer questions. Points are in metres and in the input's axes. Each start is first
/// snapped to the mesh, and a call answers nothing if that fails.
/// It throws nothing. It allocates when it is made, and after that only as `QueryMemory` says.
class NAVBAKE_API Query {
public:
    /// `room` is the most regions that a path may cross. The layer must last until the query ends or uses another.
    explicit Query(const Layer& layer, std::size_t room = 4096);
    Query(const Layer& layer, const QueryMemory& memory);
    Query(Query&&) noexcept = default;
    Query& operator=(Query&& other) noexcept;

    /// Starts with the baked costs. Change it between searches.
    Filter filter;

    [[nodiscard]] const Layer& layer() const { return *layer_; }
    /// Turns to an overlay of the same layer, or back, or to another snapshot of a live layer. Keeps the filter, and
    /// ends
    /// any search. It takes constant time, allocates nothing and does not read the layer before.
    void use(const Layer& layer);

    // ---- Paths

    [[nodiscard]] Path find_path(Vec3 from, Vec3 to, const PathOptions& options = {});
    /// Starts the same search without running it. Any other path, flood or random point ends it.
    void begin_path(Vec3 from, Vec3 to, const PathOptions& options = {});
    /// Expands at most `budget` nodes. However the search is sliced, it ends with the answer of `find_path`.
    [[nodiscard]] Path continue_path(std::uint32_t budget);
    /// The regions and joins of the latest path that has points, in layer space. Valid until the next path.
    [[nodiscard]] std::span<const Step> corridor() const { return corridor_.all(); }

    // ---- Points

    /// The region that holds `p`; on the ground, the floor within climbing height above or below it.
    [[nodiscard]] std::optional<Place> locate(Vec3 p) const;
    /// The nearest open point within `snap`, which is `default_snap` if unset.
    [[nodiscard]] std::optional<Place> nearest(Vec3 p, std::optional<double> snap = {}) const;
    /// The height of the nearest floor straight above or below `p`, within the agent's height. Walk layers only.
    [[nodiscard]] std::optional<double> floor_height(Vec3 p) const;
    /// False means that there is no path. True ignores the filter and which way links lead. A baked layer answers in
    /// constant time, and a live one from its clusters. A search that is running goes on.
    [[nodiscard]] bool connected(Vec3 a, Vec3 b) const;
    /// Whether there is a path, with the filter and one-way links. It searches, and so ends any other search.
    [[nodiscard]] bool reachable(Vec3 from, Vec3 to);
    [[nodiscard]] Vec3 centre(RegionId region) const;
    /// The area type where `p` snaps to, as an index into `Layer::areas`. Open space has the first.
    [[nodiscard]] std::optional<std::uint8_t> area_at(Vec3 p) const;
    /// Fills `volumes` with the indices into `Layer::volumes` of those that hold the place where `p` snaps to, rising,
    /// and returns the part that it filled.
    [[nodiscard]] std::span<std::uint32_t> volumes_at(Vec3 p, std::span<std::uint32_t> volumes) const;

    // ---- Lines and walls. The baked radius is already taken off navigable space, so the agent is a point in it.

    /// Whether the straight line is navigable; in a waypoint graph, whether one link joins the two.
    [[nodiscard]] bool reaches_directly(Vec3 from, Vec3 to);
    /// This and the next three answer nothing for a waypoint graph. `Probe` describes them.
    [[nodiscard]] std::optional<Hit> raycast(Vec3 from, Vec3 to);
    /// A cast for an agent of this radius, which counts only where it is above the layer's.
    [[nodiscard]] std::optional<Hit> sweep(Vec3 from, Vec3 to, double radius);
    [[nodiscard]] std::optional<NearestWall> nearest_wall(Vec3 p, double limit);
    [[nodiscard]] std::optional<Place> move_along_surface(Vec3 from, Vec3 to);

    // ---- Surroundings

    /// Fills `reached` with the regions whose nearest point costs at most `limit` to get to, cheapest first, and
    /// returns the part that it filled.
    [[nodiscard]] std::span<Reached> flood(Vec3 from, double limit, std::span<Reached> reached);
    /// An open point that costs at most `limit` to get to, uniform by area, by volume or by waypoint. Equal seeds give
    /// equal points.
    [[nodiscard]] std::optional<Place> random_point(Vec3 from, double limit, std::uint64_t seed);

private:
    /// The path that is being looked for, in layer space.
    struct Request {
        Status status = Status::no_path;
        PathOptions options;
        Place from, to;
        /// Where the search aims. It differs from `to` only if that is in open space.
        Place last;
        bool is_straight = false, ends_in_open_space = false;
    };

    [[nodiscard]] std::size_t room() const { return std::max<std::size_t>(memory_.room, 2); }
    Status start_search(Vec3 from, Vec3 to);
    bool goes_straight(const Place& from, const Place& to);
    Status collect_corridor(Search::State state);
    bool pull(Vec3 goal);
    Path finished_path(Status status);

    /// Takes a point in the input's axes, and gives a place in layer space.
    [[nodiscard]] std::optional<Place> snapped(Vec3 p, std::optional<double> snap = {}) const;
    [[nodiscard]] std::optional<Place> probe_start(Vec3 from, Vec3 to) const;
    /// Open space has no regions, so a search enters at the side of the bounds that faces `place`, towards `other`.
    [[nodiscard]] std::optional<Place> way_in(const Place& place, Vec3 other) const;
    [[nodiscard]] std::optional<Place> in_input_axes(std::optional<Place> place) const;
    /// Whether the filter closes the place that a point in the input's axes has snapped to.
    [[nodiscard]] bool is_closed(Vec3 p, const Place& place, std::optional<double> snap = {}) const;
    /// Returns where the flood starts.
    std::optional<Place> begin_flood(Vec3 from);

    const Layer* layer_;
    LayerKind kind_;
    QueryMemory memory_;
    Request request_;
    Search search_;
    mutable Connectivity connectivity_;
    FlightPath flight_;
    GroundPath ground_;
    Probe probe_;
    Spline spline_;
    Corridor corridor_;
    Buffer<Vec3> points_;
};

}  // namespace navbake::runtime
