#pragma once
// Which parts of a layer lead to which, given that some joins lead only one way.

#include <vector>

#include "format/layer.hpp"

namespace navbake::inspect {

/// Sets of regions within which there is a path from each to every other.
struct StrongComponents {
    /// By region id. Meaningless for a region that does not exist.
    std::vector<std::uint32_t> of;
    std::uint32_t count = 0;
};

/// Kosaraju's algorithm, on the sets that ordinary links join.
[[nodiscard]] StrongComponents strong_components(const format::Layer& layer);

enum class Direction : std::uint8_t { onward, back };

/// For each strong component, whether a path leads to it from one of `starts` or, going `back`, from it to one.
[[nodiscard]] std::vector<bool> reached_from(const format::Layer& layer, const StrongComponents& strong,
                                             std::span<const std::uint32_t> starts, Direction direction);

}  // namespace navbake::inspect
