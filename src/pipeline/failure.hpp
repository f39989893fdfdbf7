#pragma once

#include "support/error.hpp"

namespace navbake::pipeline {

/// The exception that is being handled, as an `Error` with a fitting exit code. Call it inside `catch`.
[[nodiscard]] Error current_failure();

/// The failure that `--strict` makes of warnings.
[[nodiscard]] Error strict_failure(const std::string& input, std::size_t warnings);

}  // namespace navbake::pipeline
