#pragma once
// What parts the components of a walk or flight layer where they come near each other. A bake records a few such
// places, and `path --explain` finds more where it has the source. Everything here is in layer space.

#include <optional>
#include <vector>

#include "annotate/source_mesh.hpp"
#include "format/layer.hpp"

namespace navbake::annotate {

/// The barriers on one straight line between two components, the most severe first.
using Crossing = std::vector<Barrier>;

struct BarrierSettings {
    /// Multiplies the time spent and the number of barriers kept. 1 suits a bake.
    double effort = 1;
    /// If set, all the effort goes to the edge of this component. Otherwise large components get the most.
    std::optional<std::uint32_t> component;
};

/// The least severe crossing that was found for each of some pairs of components, one after another.
/// The result depends neither on the thread count nor on the order of the triangles.
[[nodiscard]] std::vector<Barrier> find_barriers(const format::Layer& layer, std::span<const SourceMesh> source,
                                                 const BarrierSettings& settings = {});

/// What lies on the line between two navigable points. Empty if nothing was found.
[[nodiscard]] Crossing barriers_between(const format::Layer& layer, std::span<const SourceMesh> source, Vec3 a, Vec3 b);

/// How far the agent is from passing. It is about 1 where a setting must change by the agent's own size, and far more
/// where no setting helps.
[[nodiscard]] double severity_of(std::span<const Barrier> crossing, const Agent& agent);

/// A share of the agent's height. A higher face is a cliff from above, and a wall from both sides.
constexpr double kHighestStep = 0.75;

}  // namespace navbake::annotate
