#include <fmt/core.h>

#include "inspect/explain/reasons.hpp"
#include "inspect/regions.hpp"

namespace navbake::inspect {
namespace {

/// By how much a snap distance grows until it reaches the mesh.
constexpr double kSnapGrowth = 1.25;

/// The nearest navigable point may be behind a wall, so the snap distance that it suggests can be longer.
Reason off_mesh(const Layer& layer, Vec3 p, double snap, std::string_view end) {
    Reason reason{.cause = "off_mesh", .place = p, .end = end};
    const RegionId region = nearest_region(layer, p, std::numeric_limits<double>::infinity());
    reason.finding = fmt::format("the {} is off the mesh", end == "from" ? "start" : "goal");
    if (region == kNoRegion) return reason;
    const Vec3 nearest = inspect::closest_point(layer, layer.region(region), p);
    const double away = distance(p, nearest);
    reason.measure = away;
    reason.sides = {nearest};
    reason.finding += " by " + in_metres(away);
    reason.advice = "if the place itself is missing, bake with --keep-islands to see what cuts it off";

    const double longest = kSnapGrowth * (away + length(layer.bounds.size()) + layer.agent.cell);
    for (double reach = std::max({away, snap, tolerance::kNegligible}); reach < longest; reach *= kSnapGrowth) {
        if (!runtime::locate(layer, p, rounded_up(reach))) continue;
        reason.command = "path";
        reason.changes = {{"--snap", rounded_up(reach), true}};
        break;
    }
    return reason;
}

/// Open space has no regions, so a place in it stands for the cell at the nearest side of the bounds.
runtime::Place in_region(const Layer& layer, runtime::Place place) {
    if (place.region != kNoRegion) return place;
    return {nearest_region(layer, place.point, std::numeric_limits<double>::infinity()), place.point};
}

}  // namespace

bool close_named(runtime::Filter& filter, std::string_view name) {
    const bool is_area = filter.set_area_cost(name, runtime::Filter::kClosed);
    const bool is_link = filter.set_link_open(name, false);
    return is_area || is_link;
}

struct Explainer::State {
    const Layer& layer;
    /// What has the walls and barriers: the layer, or the surface under a graph.
    const Layer& space;
    double snap;
    ConditionFinder conditions;
    SeparationFinder separation;

    Reasons reasons(Vec3 from, Vec3 to) {
        const std::optional<runtime::Place> start = runtime::locate(layer, from, snap),
                                            goal = runtime::locate(layer, to, snap);
        Reasons found;
        if (!start) found.push_back(off_mesh(layer, from, snap, "from"));
        if (!goal) found.push_back(off_mesh(layer, to, snap, "to"));
        if (!found.empty()) return found;
        if (conditions.baked_status(from, to) == runtime::Status::ok) return conditions.reasons(from, to);

        const auto in_space = [&](const runtime::Place& place) {
            return in_region(
                space,
                &space == &layer
                    ? place
                    : runtime::locate(space, place.point, snap).value_or(runtime::Place{kNoRegion, place.point}));
        };
        found = separation.reasons(in_space(*start), in_space(*goal));
        if (!found.empty() || layer.kind != LayerKind::graph) return found;
        return {{.cause = "waypoints",
                 .place = start->point,
                 .finding = "the ground has a way, but no waypoints lead along it from the one",
                 .advice = "bake with a smaller --spacing, or search a walk layer"}};
    }
};

Explainer::Explainer(const format::Blob& blob, const Layer& layer, PathConditions conditions,
                     const SourceGeometry& source) {
    const Layer& space = layer.surface ? *layer.surface : layer;
    const double snap = conditions.snap.value_or(runtime::default_snap(layer));
    state_.reset(new State{layer, space, snap, {layer, std::move(conditions)}, {blob, space, source}});
}

Explainer::~Explainer() = default;

std::string Explainer::why(Vec3 from, Vec3 to) {
    const Axis up = state_->layer.up;
    Reasons reasons = state_->reasons(to_y_up(from, up), to_y_up(to, up));
    if (reasons.empty())
        reasons.push_back({"unknown", to_y_up(from, up), "nothing was found in the way of a path that starts"});
    return report(std::move(reasons), up);
}

}  // namespace navbake::inspect
