#pragma once
// Why there is no path between two points, and what would open one.

#include <memory>
#include <string>

#include "format/blob.hpp"
#include "inspect/source.hpp"
#include "runtime/filter.hpp"

namespace navbake::inspect {

/// What the flags of `navbake path` change about a layer.
struct PathConditions {
    std::optional<double> snap;
    /// Counts only where it is above the layer's.
    double radius = 0;
    /// In the input's axes.
    std::vector<Box> obstacles;
    /// Names for `close_named`.
    std::vector<std::string> closed;
};

/// Closes the area type, volumes and links of that name. False if there are none.
bool close_named(runtime::Filter& filter, std::string_view name);

/// Keeps what it has worked out about the layer, so that one serves a whole file of queries.
class Explainer {
public:
    /// The blob and its layer must outlive it. Without a `source` it takes the blob's collision geometry, and without
    /// that the barriers that the bake recorded.
    Explainer(const format::Blob& blob, const format::Layer& layer, PathConditions conditions,
              const SourceGeometry& source = {});
    ~Explainer();

    /// A JSON object, whose keys docs/inspecting.md lists. The points are in the input's axes, and must have no path
    /// between them under the conditions.
    [[nodiscard]] std::string why(Vec3 from, Vec3 to);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace navbake::inspect
