#pragma once

#include "runtime/flight_path.hpp"
#include "runtime/ground_path.hpp"
#include "runtime/search.hpp"

namespace navbake::runtime {

enum class Status : std::uint8_t {
    ok,
    no_path,
    /// An end is further than the snap distance from navigable space.
    off_mesh,
    /// There is a path, but it needs more room than the query was made with.
    too_long,
};

[[nodiscard]] const char* name_of(Status status);

struct PathOptions {
    /// Metres. Unset: `default_snap`.
    std::optional<double> snap;
};

struct Path {
    Status status = Status::no_path;
    double length = 0;
    /// From the snapped start to the snapped goal. Valid until the query's next call.
    std::span<const Vec3> points;
};

/// One thread's context for asking a layer questions. Points are in metres and in the input's axes.
/// It allocates when it is made and never after, and it throws nothing.
class Query {
public:
    /// `room` is the most regions that a path may cross. The layer must outlive the query.
    explicit Query(const Layer& layer, std::size_t room = 4096);

    /// Starts with the baked costs. Change it between searches.
    Filter filter;

    [[nodiscard]] Path find_path(Vec3 from, Vec3 to, const PathOptions& options = {});

private:
    /// These work in layer space, and leave their results in `corridor_` and `points_`.
    Status find_corridor(const Place& from, const Place& to);
    bool goes_straight(const Place& from, const Place& to);
    bool pull(Vec3 goal);

    const Layer* layer_;
    Search search_;
    FlightPath flight_;
    GroundPath ground_;
    Corridor corridor_;
    Buffer<Vec3> points_;
};

}  // namespace navbake::runtime
