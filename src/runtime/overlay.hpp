#pragma once

#include <memory>

#include "runtime/blob.hpp"

namespace navbake::runtime {

class Submesh;

/// A layer as it is with obstacles in it, or for a wider agent. The regions that this touches are split into a sub-mesh
/// that is held here; all others are still read from the blob, which never changes.
///
/// Making one allocates. After that it is immutable, and is queried like any layer, from any number of threads. To add
/// or remove an obstacle, make another and hand it to `Query::use`.
class NAVBAKE_API Overlay {
public:
    /// `obstacles` are in the input's axes, and the agent keeps its radius from them. A `radius` above the baked one
    /// moves every wall in by the difference. A waypoint graph knows no walls, so it has no room for a wider agent.
    /// `base` must outlive the overlay, and may be the layer of another.
    /// The overlay of a live layer is empty: a `World` has obstacles of its own.
    Overlay(const Layer& base, std::span<const Box> obstacles, double radius = 0);
    Overlay(Overlay&&) noexcept;
    Overlay& operator=(Overlay&&) noexcept;
    ~Overlay();

    /// Regions that were not split keep their ids. The address survives a move of the overlay.
    [[nodiscard]] const Layer& layer() const;

private:
    std::unique_ptr<Submesh> submesh_;
};

}  // namespace navbake::runtime
