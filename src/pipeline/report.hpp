#pragma once

#include "pipeline/bake.hpp"
#include "support/json.hpp"

namespace navbake::pipeline {

/// The message, then its position if it has one.
[[nodiscard]] std::string warning_text(const Warning& warning);

/// An array of objects with `message`, and `position` where there is one.
[[nodiscard]] Json warning_list(const Warnings& warnings);

/// The JSON file that `--report` writes for one bake.
[[nodiscard]] std::string bake_report(const Baked& baked, double seconds);

}  // namespace navbake::pipeline
