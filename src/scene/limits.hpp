#pragma once
// How large an input may be. Each limit is checked before the memory for it is taken.

#include <fmt/core.h>

#include "support/error.hpp"

namespace navbake::scene {

struct Limit {
    std::uint64_t most;
    std::string_view what;
    std::string_view mend;

    /// Throws `Exit::limit_passed` if `count` is above the limit.
    void check(std::uint64_t count) const {
        if (count <= most) return;
        throw Error(Exit::limit_passed, fmt::format("{} {} pass the limit of {}; {}", count, what, most, mend));
    }
};

inline constexpr std::string_view kSplitTheLevel = "bake simpler collision meshes, or bake parts and merge them";

inline constexpr Limit kFileBytes{1U << 30, "bytes in a file", kSplitTheLevel};
/// Counted after instancing.
inline constexpr Limit kTriangles{20'000'000, "triangles", kSplitTheLevel};
inline constexpr Limit kVertices{40'000'000, "vertices", kSplitTheLevel};
inline constexpr Limit kInstances{1'000'000, "nodes and instances", kSplitTheLevel};
inline constexpr Limit kPlacedMeshes{kTriangles.most, "placed meshes", kSplitTheLevel};
inline constexpr Limit kNesting{1'000, "levels of nesting", "flatten the hierarchy"};
/// Sound FBX files have about six.
inline constexpr Limit kRecordNesting{64, "levels of FBX records", "export the file again"};
inline constexpr Limit kFaceCorners{10'000, "corners in one face", "triangulate on export"};
inline constexpr Limit kAreaTypes{64, "area types", "give similar areas one name"};
inline constexpr Limit kVoxelMapSide{32'768, "voxels along a side", "split the map"};

/// Metres from the origin. Doubles still resolve a micrometre there.
inline constexpr double kFarthest = 1e9;

}  // namespace navbake::scene
