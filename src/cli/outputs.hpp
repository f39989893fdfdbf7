// The one check that every command makes before it writes a file.
#pragma once

#include <filesystem>
#include <span>

#include "cli/command.hpp"

namespace navbake::cli {

enum class OutputKind { blob, obj, glb, png, navmesh, page, report, junit, depfile, stamp, recording };

struct Output {
    /// An empty path is passed over.
    std::filesystem::path path;
    OutputKind kind = OutputKind::blob;
};

/// Throws `Exit::bad_settings` for an output that is named twice, is one of `inputs` or any file that this process has
/// read, or, unless `force`, would replace a file that is not an earlier output of its kind. Throws
/// `Exit::cannot_write` for one that is a folder or has none to go in.
/// Call it before the work, so that none is wasted, and again before writing, when all side files have been read.
void check_outputs(std::span<const Output> outputs, std::span<const std::filesystem::path> inputs, bool force);

void add_force_flag(Command& command, bool& force);

}  // namespace navbake::cli
