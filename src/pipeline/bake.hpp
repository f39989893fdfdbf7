#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "pipeline/settings.hpp"

namespace navbake::pipeline {

struct BakeRequest {
    std::vector<std::filesystem::path> inputs;
    Settings settings;
    /// Also build the watertight collision hull.
    bool hull = false;
    /// Told the running stage and how much of it is done, from any thread. May be empty.
    std::function<void(std::string_view stage, double share)> progress;
};

/// Positions are in the input's axes.
struct Baked {
    std::string blob;
    std::vector<Triangle> hull;

    /// As in `scene::Imported`.
    std::vector<std::filesystem::path> files, missing_files;
    std::size_t triangles = 0;
    /// Wall seconds of each stage, in the order that they first ran.
    std::vector<std::pair<std::string, double>> stages;
    /// Things worth saying that are not faults, such as how many sealed pockets were dropped.
    std::vector<std::string> remarks;
    Warnings warnings;
};

/// Runs every stage, and writes nothing. Throws an `Error` that names the input.
[[nodiscard]] Baked bake(const BakeRequest& request);

}  // namespace navbake::pipeline
