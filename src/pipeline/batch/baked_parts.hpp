// An assembly names `dock.nav` beside `dock.obj`, while a batch writes that blob to its output folder.
#pragma once

#include "pipeline/assembly.hpp"

namespace navbake::pipeline {

/// Where to look for the blobs that an assembly places.
struct PartSearch {
    /// The output folder of a batch, as the user named it. Its blobs win over those beside the assembly. May be empty.
    std::filesystem::path folder;
    /// The blob of the whole assembly. Without `folder`, parts that are missing are looked for in the output folder
    /// that holds this.
    std::filesystem::path whole;
};

/// The blobs that were found, for `assembly` and the assemblies below it. Empty for any other kind of input.
[[nodiscard]] Redirects find_baked_parts(const std::filesystem::path& assembly, const PartSearch& search);

}  // namespace navbake::pipeline
