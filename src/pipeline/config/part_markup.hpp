#pragma once

#include "pipeline/assembly.hpp"
#include "pipeline/config/cascade.hpp"

namespace navbake::pipeline {

/// The config of an asset, with `Settings::part_markup` filled in if it is an assembly. Markup that the settings files
/// give to both an assembly and its part is the assembly's alone. Throws as `read_assembly` and `Cascade` do.
[[nodiscard]] std::shared_ptr<const Config> config_with_parts(Cascade& cascade, const std::filesystem::path& asset,
                                                              const Redirects& redirects = {});

}  // namespace navbake::pipeline
