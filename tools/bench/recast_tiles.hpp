// The stages of Recast that its plain bake and its tile cache share.
#pragma once

#include <Recast.h>

#include <memory>
#include <stdexcept>

#include "format/types.hpp"
#include "geometry/triangle.hpp"

namespace navbake::bench {

using Floats = std::array<float, 3>;

inline Floats to_floats(Vec3 p) { return {float(p.x), float(p.y), float(p.z)}; }
inline Vec3 from_floats(const float* p) { return {p[0], p[1], p[2]}; }

inline void require(bool succeeded) {
    if (!succeeded) throw std::runtime_error("Recast failed");
}

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

template <class T>
Owned<T> own(T* pointer, void (*release)(T*)) {
    return {pointer, release};
}

struct Tile {
    int x = 0, z = 0;
    std::vector<int> corners;
    unsigned char* data = nullptr;
    int bytes = 0, polygons = 0;
};

[[nodiscard]] std::vector<float> coordinates_of(const IndexedMesh& level);
[[nodiscard]] rcConfig make_config(std::span<const float> vertices, const Agent& agent, int tile_cells);
[[nodiscard]] std::vector<Tile> plan_tiles(const rcConfig& c, const IndexedMesh& level);
/// For one tile and its border.
[[nodiscard]] rcConfig narrowed_to(const Tile& tile, rcConfig c);
[[nodiscard]] Owned<rcCompactHeightfield> find_open_spans(const rcConfig& c, std::span<const float> vertices,
                                                          const Tile& tile, rcContext* log);

}  // namespace navbake::bench
