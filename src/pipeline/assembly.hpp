#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "geometry/transform.hpp"
#include "pipeline/markup/markup.hpp"

namespace navbake::pipeline {

struct AssemblyPart {
    /// As given, or else the source's name and the part's number from 1: `tube#3`.
    std::string name;
    /// A blob, a mesh or another assembly, as a path that can be opened. Parts with one source have equal paths.
    std::filesystem::path source;
    /// Rigid, in metres and in the axes of the input.
    Transform placement;
};

struct Assembly {
    /// At least one, in the order of the file.
    std::vector<AssemblyPart> parts;
    /// Of the whole, as far as the file itself holds it.
    Markup markup;
};

/// Sources that lie elsewhere than assemblies say: from the lexically normal path that is named to the true one.
using Redirects = std::map<std::filesystem::path, std::filesystem::path>;

/// Reads one assembly, and checks that its sources exist and that no assembly below it places itself.
/// Throws `Exit::bad_settings` for a wrong key or value and `Exit::bad_input` otherwise, naming the line and the part.
[[nodiscard]] Assembly read_assembly(const std::filesystem::path& path, const Redirects& redirects = {});

/// `Assembly::markup` alone. The sources need not exist yet.
[[nodiscard]] Markup markup_in_assembly(const std::filesystem::path& path);

/// Whether a source is an assembly, going by its extension.
[[nodiscard]] bool is_assembly(const std::filesystem::path& path);

}  // namespace navbake::pipeline
