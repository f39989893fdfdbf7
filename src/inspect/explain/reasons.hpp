#pragma once
// The parts of an explanation. Each is in the file of its name, and works in layer space.

#include <map>

#include "annotate/barriers.hpp"
#include "blob/model.hpp"
#include "inspect/explain/explain.hpp"
#include "inspect/reachability.hpp"
#include "runtime/overlay.hpp"
#include "runtime/query.hpp"

namespace navbake::inspect {

using format::Layer;

/// A flag and the value that it needs.
struct FlagChange {
    std::string_view flag;
    double value = 0;
    /// Whether a higher value would do as well, rather than a lower.
    bool is_least = false;
};

/// One thing that is in the way.
struct Reason {
    std::string_view cause;
    Vec3 place;
    /// A clause that can take "at" and the place after it.
    std::string finding;
    std::optional<double> measure;
    /// Of a volume, link or area type.
    std::string name;
    /// `from` or `to`, for an end that is off the mesh.
    std::string_view end;
    /// Navigable points: on the start's side and on the goal's, or the nearest to an end that is off the mesh.
    std::vector<Vec3> sides;

    /// What removes it: `command` with `changes` and `without` some flags. Where no flag does, `command` is empty.
    std::string_view command;
    std::vector<FlagChange> changes;
    std::vector<std::string> without;
    /// What else can be done.
    std::string advice;
};

/// In the order that an agent would meet them.
using Reasons = std::vector<Reason>;

// ---- report.cpp

[[nodiscard]] std::string report(Reasons reasons, Axis up);

/// To a centimetre, or to two digits where that is finer.
[[nodiscard]] double rounded_up(double metres);
[[nodiscard]] double rounded_down(double metres);
/// Such as `1.25 m`.
[[nodiscard]] std::string in_metres(double metres);

// ---- remedies.cpp

/// For an agent that comes from the `a` of the barriers.
[[nodiscard]] Reasons reasons_for(const annotate::Crossing& crossing, const Layer& layer);
/// For an agent that would have to take the join backwards.
[[nodiscard]] Reason reason_against(const Join& join, const Layer& layer);

// ---- conditions.cpp

/// Finds which of the conditions close a way that the layer has as it was baked. It lifts as few as it can, and asks
/// the runtime each time, so the way is sure to open without them.
class ConditionFinder {
public:
    ConditionFinder(const Layer& baked, PathConditions conditions);

    /// How a search of the layer ends without any condition but the snap distance.
    [[nodiscard]] runtime::Status baked_status(Vec3 from, Vec3 to);
    [[nodiscard]] Reasons reasons(Vec3 from, Vec3 to);

private:
    /// One area type, one link, or the volumes of one name.
    struct Closed {
        enum class Kind : std::uint8_t { area, volume, link } kind;
        std::string_view name;

        friend auto operator<=>(const Closed&, const Closed&) = default;
    };

    struct ClosedBy {
        /// Of the area type, link names or volumes.
        std::vector<std::size_t> indices;
        /// Such as `--close door`.
        std::vector<std::string> flags;
    };

    void list_closed(const std::string& name);
    [[nodiscard]] runtime::Query query_of(const Layer& layer) const;
    [[nodiscard]] runtime::Path find_path(runtime::Query& query) const;
    [[nodiscard]] bool passes(runtime::Query& query) const;
    [[nodiscard]] bool passes(std::span<const Box> obstacles, double radius) const;
    /// Points of the query's path, half a cell apart.
    [[nodiscard]] std::vector<Vec3> way_of(runtime::Query& query) const;

    /// These two return what may stay of the condition.
    double blame_radius(Reasons& reasons) const;
    std::vector<Box> blame_obstacles(double radius, Reasons& reasons) const;
    void blame_closed(const Layer& layer, Reasons& reasons) const;
    [[nodiscard]] Vec3 pinch_between(double fits, double too_wide) const;
    [[nodiscard]] Reason reason_for(const Closed& closed, const Layer& layer, std::span<const Vec3> way) const;

    const Layer& baked_;
    PathConditions conditions_;
    std::map<Closed, ClosedBy> closed_;
    runtime::Query baked_query_;
    Vec3 from_, to_;
};

// ---- separation.cpp

/// Finds what parts two regions of a layer as it was baked: the least severe chain of barriers and one-way links.
class SeparationFinder {
public:
    SeparationFinder(const format::Blob& blob, const Layer& layer, const SourceGeometry& source);

    /// Empty if there is a path.
    [[nodiscard]] Reasons reasons(const runtime::Place& from, const runtime::Place& to);

private:
    /// A way from one strong component to another: a crossing, or else a join in either direction.
    struct Hop {
        std::uint32_t from = 0, to = 0;
        double severity = 0;
        annotate::Crossing crossing;
        const format::StoredJoin* reversed_join = nullptr;
    };

    void add_source(const format::Blob& blob, const SourceGeometry& source);
    void add_joins();
    void add_crossings(std::span<const Barrier> barriers, std::vector<Hop>& hops) const;
    const std::vector<Hop>& crossings_round(std::optional<std::uint32_t> component);
    [[nodiscard]] std::optional<Reasons> cheapest_chain(std::span<const Hop* const> hops, const runtime::Place& from,
                                                        const runtime::Place& to) const;
    [[nodiscard]] Reasons nearest_approach(const runtime::Place& from, const runtime::Place& to) const;

    const Layer& layer_;
    StrongComponents strong_;
    std::vector<Hop> joins_, recorded_;
    /// By the component whose edge was searched; none for the whole layer.
    std::map<std::optional<std::uint32_t>, std::vector<Hop>> searched_;
    std::vector<blob::Shape> shapes_;
    std::vector<annotate::SourceMesh> source_;
};

}  // namespace navbake::inspect
