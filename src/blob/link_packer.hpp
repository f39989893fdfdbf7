#pragma once

#include "support/lists.hpp"

namespace navbake::blob {

struct PackedRuns {
    /// Where each run starts in `values`.
    std::vector<std::uint32_t> offsets;
    std::vector<std::uint32_t> values;
};

/// Lays runs out in one shared array. A run that is already there, alone or within a longer one, is not stored again,
/// and a new run overlaps the end of the array as far as it can.
[[nodiscard]] PackedRuns pack_runs(const Lists<std::uint32_t>& runs);

}  // namespace navbake::blob
