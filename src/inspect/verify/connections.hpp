#pragma once

#include <filesystem>

#include "inspect/verify/faults.hpp"

namespace navbake::inspect {

/// Named points that must all reach each other, in the input's axes.
struct PointGroup {
    /// Empty means every layer that is checked.
    std::string layer;
    std::vector<std::pair<std::string, Vec3>> points;
};

/// Parses TOML of `name = [x, y, z]`. The top of the file is one group and each table another; either may name its
/// `layer`. Throws `Exit::bad_settings`, naming `file` and the line.
[[nodiscard]] std::vector<PointGroup> parse_point_groups(std::string_view text, const std::filesystem::path& file);

/// Asks the runtime for a path from the first point on the layer to each other one, and for one back.
[[nodiscard]] Faults check_connections(const Layer& layer, const PointGroup& group);

}  // namespace navbake::inspect
