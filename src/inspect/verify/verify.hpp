#pragma once
// The checks of `navbake verify`. Safety is measured on the source's triangles, without a voxel or a stage of the bake,
// so that a mistake there is not repeated here.

#include <filesystem>

#include "inspect/verify/faults.hpp"
#include "inspect/verify/source_tree.hpp"

namespace navbake::inspect {

/// Checks what opening a blob does not: that regions are convex and have a size, that links match and lead to
/// regions that touch, and that the spatial index and the components agree with the regions.
[[nodiscard]] Faults check_structure(const Layer& layer);

/// Whether every point of each cell, portal and bridge is the agent's radius from every obstacle. Exact to 1 mm.
[[nodiscard]] Faults check_flight(const Layer& layer, const SourceTree& source);

/// Whether a walk or graph layer has floor under it, and room for the agent's cylinder above. It samples
/// every corner, at each half cell along the edges and links, and close enough inside for its cylinders to overlap.
[[nodiscard]] Faults check_ground(const Layer& layer, const SourceTree& source);

/// Whether each link of a walk or graph layer ends over floor, and the agent's cylinder is clear on each jump's arc.
/// The way of an authored link is the game's own, and is not measured.
[[nodiscard]] Faults check_links(const Layer& layer, const SourceTree& source);

/// Named points that must all reach each other, in the input's axes.
struct PointGroup {
    /// Empty means every layer that is checked.
    std::string layer;
    std::vector<std::pair<std::string, Vec3>> points;
};

/// Parses TOML of `name = [x, y, z]`. The top of the file is one group and each table another; either may name its
/// `layer`. Throws `Exit::bad_settings`, naming `file` and the line.
[[nodiscard]] std::vector<PointGroup> parse_point_groups(std::string_view text, const std::filesystem::path& file);

/// Asks the runtime for a path from the first point on the layer to each other one, and for one back.
[[nodiscard]] Faults check_connections(const Layer& layer, const PointGroup& group);

}  // namespace navbake::inspect
