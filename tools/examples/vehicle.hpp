#pragma once
// A studio's own waypoint rules: a graph for a vehicle, from a surface that was baked for people.

#include <memory>

#include "graph/graph.hpp"
#include "runtime/spatial/probe.hpp"

namespace example {

struct Vehicle {
    /// Metres.
    double half_width = 1.2;
    /// Degrees.
    double slope = 20;
};

/// Keeps to dry, gentle ground with room on both sides, and never jumps. `surface` must outlive the settings.
inline navbake::graph::Settings vehicle_settings(const navbake::format::Layer& surface, const Vehicle& vehicle) {
    using namespace navbake;
    // The surface already ends a person's radius from every wall.
    const double margin = std::max(0.0, vehicle.half_width - surface.agent.radius);
    const auto probe = std::make_shared<runtime::Probe>(surface, 256);

    const auto is_dry = [&surface](const graph::Node& node) { return surface.areas[node.area].name != "water"; };
    const auto has_room = [=](const graph::Node& node) {
        return probe->nearest_wall(node.place, margin).distance >= margin;
    };
    const auto can_drive = [=, filter = runtime::Filter(surface)](const graph::Link& link) {
        return !link.jump && probe->sweep(link.from.place, link.to.place.point, margin, filter).is_clear();
    };
    return {.spacing = 2 * vehicle.half_width,
            .node_filters = {is_dry, has_room},
            .link_filters = {graph::within_slope(vehicle.slope), can_drive}};
}

}  // namespace example
