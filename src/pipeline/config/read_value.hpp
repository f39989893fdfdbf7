#pragma once

#include "pipeline/config/settings_file.hpp"
#include "support/toml.hpp"

namespace navbake::pipeline {

/// The points of `[x, y, z]`, of `"x,y,z"`, or of a list of those. Six numbers are two points.
[[nodiscard]] std::optional<std::vector<Vec3>> points_of(const toml::node& value);

/// Checks `value` and stores it in `assignment.parsed`, adding to a list that is there already.
/// Throws `Exit::bad_settings`, naming the origin, for a wrong type or a value out of range.
void read_value(Assignment& assignment, const toml::node& value);

}  // namespace navbake::pipeline
