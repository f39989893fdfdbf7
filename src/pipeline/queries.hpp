#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "geometry/vec.hpp"

namespace navbake::pipeline {

struct PathQuery {
    Vec3 from, to;
};

/// Six numbers a line, in quotes or not, between blanks, commas or semicolons. Blank lines, and the rest of a line
/// after `#`, are passed over, but not a spreadsheet's `#N/A`. Throws `Exit::bad_input`, naming `file` and the line.
[[nodiscard]] std::vector<PathQuery> parse_queries(std::string_view text, const std::filesystem::path& file);

/// `-` reads standard input.
[[nodiscard]] std::vector<PathQuery> read_queries(const std::filesystem::path& file);

}  // namespace navbake::pipeline
