#pragma once
// A plan is a list of navbake commands that need nothing from each other. docs/plans.md describes its file.

#include "pipeline/bake.hpp"
#include "pipeline/batch/assets.hpp"
#include "support/platform/files.hpp"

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
    /// For assets: the arguments of a batch of the whole folder, which runs once the commands have succeeded. It checks
    /// the settings against all the assets, prunes, and bakes what has changed in a way that the plan did not foresee.
    std::vector<std::string> closing_arguments;
};

/// The plan's own folder holds `plan.json`, a world's slices, and the receipts of the commands that have run.
struct PlanFolder {
    std::filesystem::path path;

    [[nodiscard]] std::filesystem::path file() const { return path / "plan.json"; }
    [[nodiscard]] std::filesystem::path slices() const { return path / "slices"; }
    [[nodiscard]] std::filesystem::path receipts() const { return path / "receipts"; }
    [[nodiscard]] std::filesystem::path logs() const { return path / "logs"; }

    /// Marks the folder as a plan's. Runs share a lock on it, and planning takes that alone.
    [[nodiscard]] std::filesystem::path lock_file() const { return path / "navbake-plan.lock"; }

    /// Makes the folder, and locks it for planning. Throws `Exit::bad_settings` if it holds something and was not made
    /// for a plan, and `Exit::cannot_write` while its plan runs.
    [[nodiscard]] std::unique_ptr<platform::FileLock> claim() const;
    /// Throws `Exit::bad_input` for a name that is not UTF-8.
    void write(const Plan& plan) const;
    /// Throws `Exit::bad_input`, naming the file and the cause.
    [[nodiscard]] Plan read() const;
};

/// A path that cannot be taken for a flag.
[[nodiscard]] inline std::string as_argument(const std::string& path) {
    return path.starts_with('-') ? "./" + path : path;
}

/// Writes the slices, and gives a command for each. `review` gets the files, warnings and matches of the inputs; if it
/// throws, the earlier plan stays whole.
[[nodiscard]] Plan plan_world(const BakeRequest& request, const PlanFolder& folder,
                              const std::filesystem::path& output_folder, const std::function<void(Baked&)>& review);

/// A command for each asset, or for each assembly together with the blobs that it places. `flags` are the settings on
/// the command line, as they were typed, and any others for `batch`.
[[nodiscard]] Plan plan_assets(const std::filesystem::path& folder, const std::filesystem::path& output_folder,
                               const Selection& selection, Cascade& cascade, std::span<const std::string> flags);

}  // namespace navbake::pipeline
