#pragma once
// Deals a world out to its sectors, one input at a time.

#include "pipeline/plan/slice.hpp"
#include "sectors/borders.hpp"

namespace navbake::pipeline {

/// Where the pieces of each square wait until every input has been read.
struct PieceStore {
    std::function<void(sectors::Square, std::string_view bytes)> append;
    /// All that was appended for the square, which may be nothing.
    std::function<std::string(sectors::Square)> read;
};

/// Calls `take` with the slice of each square that may have navigation, in order. Only one input is in memory at a
/// time, or one slice. Returns the files, warnings and matches of the import.
[[nodiscard]] Baked slice_world(const BakeRequest& request, const PieceStore& store,
                                const std::function<void(const Slice&)>& take);

/// Slices the world and bakes each slice, all in this process.
[[nodiscard]] Baked bake_apart(const BakeRequest& request);

}  // namespace navbake::pipeline
