#pragma once

#include <functional>

#include "geometry/triangle_tree.hpp"

namespace navbake {

/// Calls its second argument for each triangle whose bounds touch the box, and perhaps for some more. It stands for
/// one mesh or for the placed parts of an assembly, and may be called from several threads.
using TriangleSource = std::function<void(const Box&, const std::function<void(const Triangle&)>&)>;

/// The tree must outlive the result.
[[nodiscard]] inline TriangleSource source_of(const TriangleTree& tree) {
    return [&tree](const Box& box, const std::function<void(const Triangle&)>& visit) {
        tree.for_each(box, [&](std::uint32_t index) { visit(tree.triangles()[index]); });
    };
}

}  // namespace navbake
