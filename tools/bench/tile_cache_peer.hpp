#pragma once

#include <memory>

#include "format/types.hpp"
#include "geometry/triangle.hpp"

namespace navbake::bench {

/// Detour's tile cache with the tiles of its own demo, 48 cells a side. Its layers are not compressed, which is its
/// fastest.
class TileCachePeer {
public:
    TileCachePeer(const IndexedMesh& level, const Agent& agent);
    ~TileCachePeer();  // NOLINT(performance-trivially-destructible): `State` is incomplete here

    /// Each returns when the mesh is up to date. The cache does not keep the radius itself, so the box is grown by it.
    [[nodiscard]] unsigned add(const Box& box);
    void remove(unsigned obstacle);

private:
    struct State;
    void update();

    double radius_;
    std::unique_ptr<State> state_;
};

}  // namespace navbake::bench
