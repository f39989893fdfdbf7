#pragma once
// What a bake calls to make its layers, from a scene or from parts.

#include "blob/model.hpp"
#include "pipeline/agent_scenes.hpp"
#include "pipeline/bake.hpp"
#include "support/progress.hpp"
#include "support/stopwatch.hpp"

namespace navbake::pipeline {

/// The timers, log and progress of one bake, like Recast's `rcContext`. It writes into the bake's result.
class BakeContext {
public:
    BakeContext(const BakeRequest& request, Baked& result) : request_(request), result_(result) {}

    /// Runs `work` and adds its wall time to the stage of that name.
    template <class Work>
    auto stage(std::string_view name, Work&& work) {
        const Timer timer{*this, name, {}};
        if (request_.progress) request_.progress(name, 0);
        return work();
    }

    [[nodiscard]] Progress progress_of(std::string_view stage) const {
        if (!request_.progress) return {};
        return [this, stage](double share) { request_.progress(stage, share); };
    }

    /// Takes meshes in layer space, and puts `prefix` before their names. Empty if the request wants none.
    [[nodiscard]] ShowStage viewer(const std::string& prefix, Axis up) const {
        if (!request_.show_stage) return {};
        return [this, prefix, up](std::string_view stage, StageMesh mesh) {
            for (std::vector<Triangle>& group : mesh) {
                for (Triangle& t : group) t = {from_y_up(t[0], up), from_y_up(t[1], up), from_y_up(t[2], up)};
            }
            request_.show_stage(prefix + std::string(stage), std::move(mesh));
        };
    }

    void remark(std::string text) { result_.remarks.push_back(std::move(text)); }
    Warnings& warnings() { return result_.warnings; }
    [[nodiscard]] const auto& window() const { return request_.window; }
    [[nodiscard]] StepCache* cache() const { return request_.cache; }

private:
    struct Timer {
        BakeContext& context;
        std::string_view name;
        Stopwatch watch;

        ~Timer() {
            auto& stages = context.result_.stages;
            auto entry =
                std::find_if(stages.begin(), stages.end(), [&](const auto& stage) { return stage.first == name; });
            if (entry == stages.end()) entry = stages.emplace(entry, name, 0);
            entry->second += watch.seconds();
        }
    };

    const BakeRequest& request_;
    Baked& result_;
};

/// With the defaults filled in. In flight the default cell depends on the scene, so there it must be set.
[[nodiscard]] Agent body_of(const AgentSettings& agent, LayerKind mode);

/// A layer for each agent and mode. The scenes must be in layer space, with their cutters applied. The settings are in
/// the input's axes.
[[nodiscard]] std::vector<blob::Layer> bake_layers(const AgentScenes& scenes, const Settings& settings,
                                                   BakeContext& context);

/// Runs the stages after the import, on scenes in the input's axes.
void bake_scenes(AgentScenes scenes, const BakeRequest& request, Baked& baked);

/// Merges the assembly that is the request's only input. Meshes and assemblies that it places are baked first,
/// once each.
[[nodiscard]] Baked merge_assembly(const BakeRequest& request);

}  // namespace navbake::pipeline
