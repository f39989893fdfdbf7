#include "pipeline/assembly.hpp"
#include "pipeline/config/settings_file.hpp"
#include "pipeline/queries.hpp"
#include "scene/import.hpp"
#include "support/numbers.hpp"
#include "targets.hpp"

namespace navbake::fuzz {
namespace {

/// What later stages rely on.
void check(const scene::Scene& scene) {
    require(scene.triangle_areas.size() == scene.triangles.size());
    for (const Triangle& t : scene.triangles) require(is_finite(t[0]) && is_finite(t[1]) && is_finite(t[2]));
    for (const scene::AreaId area : scene.triangle_areas) require(area < scene.areas.size());
    std::size_t covered = 0;
    for (const scene::Object& object : scene.objects) {
        require(object.first == covered);
        covered += object.count;
    }
    require(covered == scene.triangles.size());
    for (const Vec3& seed : scene.seeds) require(is_finite(seed));
    if (!scene.voxel_map) return;
    const IntBox inside{{}, scene.voxel_map->size - Int3::all(1)};
    for (const Int3& voxel : scene.voxel_map->solid) require(inside.contains(voxel));
}

}  // namespace

void mesh(std::string_view bytes, const char* extension) {
    const std::filesystem::path path = scratch_file(std::string("input") + extension, bytes);
    check(scene::import_files({&path, 1}, {.ignore = {"skip*"}, .areas = {{"road", {"*r?ad*"}}}}).scene);
}

void settings(std::string_view bytes) {
    static_cast<void>(parse_numbers(bytes));
    static_cast<void>(pipeline::read_settings_file(scratch_file("navbake.toml", bytes)));
}

void queries(std::string_view bytes) {
    for (const auto& [from, to] : pipeline::read_queries(scratch_file("pairs.txt", bytes)))
        require(is_finite(from) && is_finite(to));
}

void assembly(std::string_view bytes) {
    static const std::filesystem::path part = scratch_file("part.obj", "v 0 0 0\n");
    for (const auto& placed : pipeline::read_assembly(scratch_file("ship.toml", bytes)).parts) {
        require(is_finite(placed.placement(Vec3{1, 1, 1})));
    }
}

}  // namespace navbake::fuzz
