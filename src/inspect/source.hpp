#pragma once

#include <filesystem>

#include "format/blob.hpp"

namespace navbake::inspect {

/// The geometry that a blob was baked from, in layer space.
struct Source {
    std::vector<Triangle> triangles;
    /// The solid voxels of a voxel map.
    std::vector<Box> voxels;
};

/// Imports meshes, a voxel map or an assembly with the settings stored in the blob, and subtracts the cutters.
[[nodiscard]] Source read_source(const format::Blob& blob, std::span<const std::filesystem::path> inputs);

/// The triangles, and each side of a voxel that no other hides.
[[nodiscard]] std::vector<Triangle> visible_triangles(const Source& source);

}  // namespace navbake::inspect
