#pragma once
// Small files for the import tests, and the measures that they are judged by.

#include "kit/catch.hpp"
#include "kit/folders.hpp"
#include "scene/import.hpp"

namespace navbake::test {

scene::Imported import_path(const std::filesystem::path& path, const scene::ImportSettings& settings = {});
/// Writes `bytes` to a file called `name`, and imports that.
scene::Imported import_bytes(const std::string& name, std::string_view bytes,
                             const scene::ImportSettings& settings = {});

/// Checks that the file is refused with `code`, by a message that holds its name and `cause`.
void check_refusal(const std::string& name, std::string_view bytes, std::string_view cause,
                   Exit code = Exit::bad_input);

/// All the warnings, a line each.
std::string warnings_of(const scene::Imported& imported);
/// The corners of the bounds to the millimetre, such as `0,0,0 1,1,1`.
std::string extent_of(std::span<const Triangle> triangles);
double area_of(std::span<const Triangle> triangles);

/// OBJ text with relative indices, so that pieces can be joined.
std::string obj_of(std::string_view name, std::span<const Triangle> triangles);
std::string obj_box(std::string_view name, Vec3 lo, Vec3 hi);

std::string stl_of(std::span<const Triangle> triangles, bool binary);
/// `format` is spelled as in the header.
std::string ply_of(std::span<const Triangle> triangles, std::string_view format);

/// The unit cube three times: at the origin, and mirrored and stretched below a node that is moved 10 m along X and
/// turned about up. Both files have Z up and count in centimetres.
std::string fbx_sample();
std::string collada_sample();

/// A GLB of `members`, which lack only `asset` and `buffers`.
std::string glb_of(std::string_view members, std::string binary);

/// The unit cube as mesh 0, with material 0.
struct GltfCube {
    std::string members, binary;
    GltfCube();
    [[nodiscard]] std::string glb(std::string_view more) const;
};

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

}  // namespace navbake::test
