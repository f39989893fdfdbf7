#pragma once
// The scene as each agent sees it, after what it ignores and what is kept for other agents.

#include <functional>

#include "blob/model.hpp"
#include "pipeline/bake.hpp"

namespace navbake::pipeline {

/// The costs that single volumes and links bring with them, by their full names.
struct OwnCosts {
    std::map<std::string, double> volumes, links;
};

struct MarkedScene {
    scene::Scene scene;
    OwnCosts costs;
    /// Something in its sources is for some agents only.
    bool differs_by_agent = false;
};

struct AgentScenes {
    /// Holds what any agent sees.
    MarkedScene common;
    /// By name, for the agents that may see less.
    std::map<std::string, MarkedScene> own;

    [[nodiscard]] const MarkedScene& of(const AgentSettings& agent) const {
        return own.contains(agent.name) ? own.at(agent.name) : common;
    }
};

/// Reads for one agent, or for all if that is null. Adds its files, warnings and matches to `baked`.
using ReadScene = std::function<MarkedScene(const AgentSettings* agent, Baked& baked)>;

/// Reads the common scene, and reads again for each agent that may see it otherwise.
[[nodiscard]] AgentScenes read_for_agents(std::span<const AgentSettings> agents, const ReadScene& read, Baked& baked);

/// Renames the axes so that Y is up, though `Scene::up` goes on naming the input's axis. Gives all the scenes the same
/// lists of area types and area volumes. A volume that an agent ignores has no triangles in its scene.
void to_layer_space(AgentScenes& scenes);

/// A model without layers that has the scene's up axis, area types and area volumes.
[[nodiscard]] blob::Model model_of(const scene::Scene& scene);

/// The scene's obstacles and volumes, as a part embeds them.
[[nodiscard]] blob::Shape shape_of(const scene::Scene& scene, bool hollow);

}  // namespace navbake::pipeline
