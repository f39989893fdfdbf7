#pragma once
// Everything that decides a blob's bytes, apart from the input files. Each field has a flag and a key of the same name.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <algorithm>
#include "format/types.hpp"
#include "pipeline/markup/markup.hpp"
#include "scene/import.hpp"

namespace navbake::pipeline {

/// One agent, which gets a layer for each of its modes. Lengths are metres.
struct AgentSettings {
    /// Empty for the only agent. Its layers are then named after their modes.
    std::string name;
    /// Empty means walk, or fly for a voxel map.
    std::vector<LayerKind> modes;

    /// Unset: 0.3 on the ground, from the extent in flight, one voxel for a voxel map.
    std::optional<double> cell;
    double cell_height = 0.2;
    /// Unset: 0.6 on the ground, one cell in flight, 0 for a voxel map.
    std::optional<double> radius;
    double height = 2;
    double climb = 0.9;
    /// Degrees.
    double slope = 45;
    /// The widest gap in a floor that counts as floor. Unset: 0.02.
    std::optional<double> gap;
    /// Kept from ledges. Unset: the radius.
    std::optional<double> ledge_margin;

    /// Limits of generated links. Zero generates none.
    double jump_down = 0;
    double jump_across = 0;
    double mantle = 0;

    /// Distance between waypoints.
    double spacing = 1;
    /// Drops waypoints in the middle of flat convex regions.
    bool sparse = false;

    /// Globs of the authored links that it cannot take.
    std::vector<std::string> ignore_links;
    /// Only an `[[agent]]` sets these three. Its globs add to those of all agents, its seeds replace theirs, and so
    /// does each of its costs.
    std::vector<std::string> ignore;
    std::vector<Vec3> seeds;
    std::map<std::string, double> costs;

    [[nodiscard]] bool flies() const { return std::ranges::count(modes, LayerKind::fly) > 0; }
    [[nodiscard]] bool walks() const { return modes != std::vector{LayerKind::fly}; }

    /// Whether a layer has this agent's name, as `tank` and `tank.graph` have.
    [[nodiscard]] bool owns(std::string_view layer) const { return layer.substr(0, layer.find('.')) == name; }
};

struct Settings {
    scene::ImportSettings import;
    /// At least one. Each `[[agent]]` starts from the values outside any agent.
    std::vector<AgentSettings> agents{AgentSettings{}};
    /// What a metre costs, by the name of an area type, a volume, a link or a kind of link.
    std::map<std::string, double> area_costs;

    std::vector<Vec3> seeds;
    bool keep_islands = false;
    /// Treats closed meshes as shells with space inside, rather than as solids.
    bool hollow = false;
    std::optional<Box> bounds;
    /// Room to fly round the geometry when there are no bounds. Unset: from the radius and the cell.
    std::optional<double> margin;

    /// Embeds the collision geometry that a merge needs.
    bool part = false;
    /// Most bridges over one seam of a merge.
    int stitch = 8;
    bool ship = false;

    Markup markup;
    /// For an assembly: the markup of the meshes and assemblies that it places at any depth, by `AssemblyPart::source`.
    std::map<std::filesystem::path, Markup> part_markup;

    [[nodiscard]] const std::vector<Vec3>& seeds_of(const AgentSettings& agent) const {
        return agent.seeds.empty() ? seeds : agent.seeds;
    }

    [[nodiscard]] Markup markup_of_part(const std::filesystem::path& source) const {
        return part_markup.contains(source) ? part_markup.at(source) : Markup{};
    }

    /// The agent that a layer was baked for.
    [[nodiscard]] const AgentSettings& agent_of(std::string_view layer) const {
        const auto found = std::ranges::find_if(agents, [&](const AgentSettings& agent) { return agent.owns(layer); });
        return found == agents.end() ? agents.front() : *found;
    }
};

/// The settings as TOML, in a fixed order and without paths or markup. Stored in the blob.
[[nodiscard]] std::string to_toml(const Settings& settings);
/// The reverse. Throws an `Error` for text that `to_toml` did not write.
[[nodiscard]] Settings from_toml(std::string_view text);
/// The same for the import settings alone. It passes over keys that a newer navbake may have added.
[[nodiscard]] scene::ImportSettings import_settings_of(std::string_view text);

/// Likewise for the name and the `ignore` list of the agent that a layer was baked for.
[[nodiscard]] AgentSettings import_agent_of(std::string_view text, std::string_view layer);

}  // namespace navbake::pipeline
