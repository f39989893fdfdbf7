#pragma once
// A plan is a list of navbake commands that need nothing from each other. docs/plans.md describes its file.

#include "pipeline/bake.hpp"
#include "pipeline/batch/assets.hpp"

namespace navbake::pipeline {

/// Paths are relative to the plan's working folder, unless they were given as absolute ones.
struct PlannedCommand {
    std::string name;
    /// Those after the program's name, but without `-o`.
    std::vector<std::string> arguments;
    /// What follows `-o`: the one output, or the folder of the outputs.
    std::string target;
    std::vector<std::string> inputs, outputs;
};

struct Plan {
    /// Where the commands run.
    std::filesystem::path working_folder;
    /// The folder that holds the sectors of a world. Empty in a plan for assets.
    std::string sector_folder;
    /// The files that a world's slices were made of. No command reads them.
    std::vector<std::string> sources;
    std::vector<PlannedCommand> commands;
};

/// The plan's own folder holds `plan.json`, a world's slices, and the receipts of the commands that have run.
struct PlanFolder {
    std::filesystem::path path;

    [[nodiscard]] std::filesystem::path file() const { return path / "plan.json"; }
    [[nodiscard]] std::filesystem::path slices() const { return path / "slices"; }
    [[nodiscard]] std::filesystem::path receipts() const { return path / "receipts"; }
    [[nodiscard]] std::filesystem::path logs() const { return path / "logs"; }

    /// Throws `Exit::bad_settings` if the folder holds something and was not made for a plan.
    void create() const;
    void write(const Plan& plan) const;
    /// Throws `Exit::bad_input`, naming the file and the cause.
    [[nodiscard]] Plan read() const;
};

/// A path that cannot be taken for a flag.
[[nodiscard]] inline std::string as_argument(const std::string& path) {
    return path.starts_with('-') ? "./" + path : path;
}

/// Writes the slices, and gives a command for each. `imported` gets the files, warnings and matches of the inputs.
[[nodiscard]] Plan plan_world(const BakeRequest& request, const PlanFolder& folder,
                              const std::filesystem::path& output_folder, Baked& imported);

/// A command for each asset, or for each assembly together with the blobs that it places. `flags` are the settings on
/// the command line, as they were typed.
[[nodiscard]] Plan plan_assets(const std::filesystem::path& folder, const std::filesystem::path& output_folder,
                               const Selection& selection, Cascade& cascade, std::span<const std::string> flags);

}  // namespace navbake::pipeline
