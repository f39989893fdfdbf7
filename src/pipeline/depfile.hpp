#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace navbake::pipeline {

/// A rule that makes `target` depend on `files`, as Make, Ninja and CMake read it. Each file after the first also gets
/// an empty rule, so that deleting it causes a rebake rather than an error.
/// Throws `Exit::cannot_write` for a name that the syntax cannot hold.
[[nodiscard]] std::string depfile_rule(const std::filesystem::path& target,
                                       std::span<const std::filesystem::path> files);

}  // namespace navbake::pipeline
