#pragma once
// What a bake can write beside its blob.

#include <filesystem>
#include <span>
#include <string>
#include "pipeline/bake.hpp"
#include "support/json.hpp"

namespace navbake::pipeline {

/// The message, then its position if it has one.
[[nodiscard]] std::string warning_text(const Warning& warning);

/// An array of objects with `message`, and `position` where there is one.
[[nodiscard]] Json warning_list(const Warnings& warnings);

/// The JSON file that `--report` writes for one bake.
[[nodiscard]] std::string bake_report(const Baked& baked, double seconds);

/// A rule for the file `depfile` that makes `target` depend on `files`, as Make, Ninja and CMake all read it. Each file
/// after the first also gets an empty rule, so that deleting it causes a rebake rather than an error. A file whose name
/// they would not read alike is named by a symbolic link, which this makes in `.navbake-links` beside the depfile.
/// Throws `Exit::cannot_write`, also for a target that Make cannot name.
[[nodiscard]] std::string depfile_rule(const std::filesystem::path& depfile, const std::filesystem::path& target,
                                       std::span<const std::filesystem::path> files);

}  // namespace navbake::pipeline
