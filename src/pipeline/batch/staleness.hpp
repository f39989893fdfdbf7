#pragma once

#include "pipeline/batch/inputs.hpp"

namespace navbake::pipeline {

/// Why an output must be made again, in words for the user; empty if it need not. `last` is what the ledger says of it,
/// or null, and `now` is the start of the source's present recipe. Only contents count, never times.
[[nodiscard]] std::string why_stale(const std::filesystem::path& source, const std::filesystem::path& output,
                                    const Record* last, const Recipe& now, InputFiles& files);

}  // namespace navbake::pipeline
