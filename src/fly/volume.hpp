#pragma once

#include "fly/stages.hpp"
#include "support/progress.hpp"
#include "support/stage_mesh.hpp"

namespace navbake::fly {

/// Lets the caller watch a bake.
struct Observer {
    /// Must call `work`, which is the stage of that name.
    std::function<void(std::string_view stage, const std::function<void()>& work)> run_stage;
    /// Of the stage `voxels`.
    Progress progress;
    ShowStage show_stage;
};

struct BakedVolume {
    /// It has no name.
    blob::Layer layer;
    Pockets dropped;
};

/// Covers the free space that a ship can reach with convex cells. The scene is in layer space, where Y is up.
[[nodiscard]] BakedVolume bake_volume(const scene::Scene& scene, const Settings& settings, const Observer& observer,
                                      Warnings& warnings);

}  // namespace navbake::fly
