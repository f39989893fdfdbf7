#pragma once

#include "pipeline/bake.hpp"
#include "pipeline/value.hpp"

namespace navbake::pipeline {

/// The message, then its position if it has one.
[[nodiscard]] std::string warning_text(const Warning& warning);

/// A list of tables with `message`, and `position` where there is one.
[[nodiscard]] Value warning_list(const Warnings& warnings);

/// The most memory that this process or any of its finished children has held.
[[nodiscard]] std::size_t peak_memory_bytes();

/// What `--report` says of one bake.
[[nodiscard]] Value bake_report(const Baked& baked, double seconds);

}  // namespace navbake::pipeline
