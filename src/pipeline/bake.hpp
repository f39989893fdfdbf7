#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "pipeline/assembly.hpp"
#include "pipeline/matches.hpp"
#include "pipeline/settings.hpp"
#include "support/stage_mesh.hpp"
#include "support/step_cache.hpp"

namespace navbake::pipeline {

struct Baked;

struct BakeRequest {
    std::vector<std::filesystem::path> inputs;
    Settings settings;
    /// Also build the watertight collision hull.
    bool hull = false;
    /// Also cut the blob into squares of this many metres. Not for a merge.
    std::optional<double> sector;
    /// Bake each of those squares from its own triangles instead, as the commands of a plan do. There is no whole blob.
    bool apart = false;
    /// Told the running stage and how much of it is done, from any thread. May be empty.
    std::function<void(std::string_view stage, double share)> progress;
    /// Shown what each stage made, in the input's axes, under a name such as `fly.flood`. May be empty.
    ShowStage show_stage;

    /// Spares a ground bake the steps whose inputs it has seen before. May be null.
    StepCache* cache = nullptr;

    /// The inputs add to a scene with this up axis, so they are turned to it, and need hold no obstacle.
    std::optional<Axis> adds_to;
    /// For one sector: the bounds of a layer, in layer space. A layer without navigation is then empty, and no error.
    std::function<Box(const Agent& agent, LayerKind mode)> window;

    /// The only input is an assembly, whose baked parts are to be merged. Without this an assembly is baked whole.
    bool merge = false;
    /// For every `read_assembly`, so that a batch can place blobs that it has just written to another folder.
    Redirects redirects;
    /// Stands in for `bake` on each mesh or assembly that a merge places, so that a batch can answer from its cache.
    /// The part's request inherits this and `redirects`, and its files count as the assembly's. May be empty.
    std::function<Baked(const BakeRequest& part)> bake_part;
};

struct SectorFile {
    /// Without a folder.
    std::string name;
    std::string blob;
};

/// Positions are in the input's axes.
struct Baked {
    std::string blob;
    std::vector<Triangle> hull;
    std::vector<SectorFile> sectors;

    /// As in `scene::Imported`.
    std::vector<std::filesystem::path> files;
    std::size_t triangles = 0;
    /// Wall seconds of each stage, in the order that they first ran.
    std::vector<std::pair<std::string, double>> stages;
    /// Things worth saying that are not faults, such as how many sealed pockets were dropped.
    std::vector<std::string> remarks;
    Warnings warnings;
    Matches matches;

    /// Takes over the files and warnings of an import, or of a part's bake.
    void add_inputs(const auto& other) {
        files.insert(files.end(), other.files.begin(), other.files.end());
        warnings.insert(warnings.end(), other.warnings.begin(), other.warnings.end());
    }
};

/// Runs every stage, and writes nothing. Throws an `Error` that names the input.
[[nodiscard]] Baked bake(const BakeRequest& request);

}  // namespace navbake::pipeline
