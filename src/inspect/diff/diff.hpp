#pragma once

#include <string>

#include "format/blob.hpp"

namespace navbake::inspect {

/// Space that changed in one place. Positions here and below are in the input's axes.
struct Change {
    /// Area, volume or nodes.
    double measure = 0;
    Vec3 centre;
    Box bounds;
};

/// A component of one blob that is several in the other.
struct ComponentSplit {
    std::uint32_t whole = 0;
    /// The ids of the several, and a point in each.
    std::vector<std::pair<std::uint32_t, Vec3>> parts;
};

struct LayerDiff {
    std::string name;
    LayerKind kind = LayerKind::walk;
    /// Each largest first. `retyped` is in both layers, with different area types.
    std::vector<Change> lost, gained, retyped;
    std::vector<ComponentSplit> split, joined;
    /// Such as `joins: 2, now 4`.
    std::vector<std::string> counts;
};

struct Diff {
    bool identical = false;
    /// Settings, warnings and layers that differ, a line each.
    std::vector<std::string> remarks;
    /// The layers that are in both, by name, and differ.
    std::vector<LayerDiff> layers;
};

[[nodiscard]] Diff compare(const format::Blob& before, const format::Blob& after);

/// Lists the largest few changes of each kind, or all if `full`.
[[nodiscard]] std::string diff_text(const Diff& diff, bool full);
[[nodiscard]] std::string diff_json(const Diff& diff);

}  // namespace navbake::inspect
