#include "inspect/source.hpp"

#include "hull/hull.hpp"
#include "pipeline/config/table.hpp"
#include "pipeline/sources.hpp"

namespace navbake::inspect {
namespace {

/// Passes over what does not bear on importing, and what a newer navbake may have added.
scene::ImportSettings import_settings_of(const format::Blob& blob) {
    const std::string origin = "the blob's settings";
    const pipeline::Value stored = pipeline::parse_toml(blob.settings, origin);
    pipeline::SettingFields fields;
    for (const pipeline::Value& member : stored.items) {
        const pipeline::Setting* setting = pipeline::find_setting(member.key);
        if (setting == nullptr || setting->scope != pipeline::Setting::Scope::scene) continue;
        if (setting->is_by_name()) {
            for (const pipeline::Value& named : member.items) assign({setting, named.key, named, origin}, fields);
        } else {
            assign({setting, "", member, origin}, fields);
        }
    }
    return fields.bake.import;
}

}  // namespace

Source read_source(const format::Blob& blob, std::span<const std::filesystem::path> inputs) {
    const pipeline::BakeRequest request{.inputs = {inputs.begin(), inputs.end()},
                                        .settings = {import_settings_of(blob)}};
    pipeline::Baked unused;
    scene::Scene scene = pipeline::read_scene(request, unused);
    hull::apply_cutters(scene);

    Source source{std::move(scene.triangles)};
    for (Triangle& triangle : source.triangles) {
        for (Vec3& corner : triangle) corner = to_y_up(corner, blob.up);
    }
    if (const auto& map = scene.voxel_map) {
        for (const Int3& voxel : map->solid) {
            const Box box{to_vec(voxel) * map->voxel_size, to_vec(voxel + Int3::all(1)) * map->voxel_size};
            source.voxels.push_back(to_y_up(box, blob.up));
        }
    }
    return source;
}

std::vector<Triangle> visible_triangles(const Source& source) {
    const auto index_of = [](const Box& voxel) { return floor_to_int(voxel.centre() / voxel.size().x); };
    std::vector<Int3> solid(source.voxels.size());
    std::transform(source.voxels.begin(), source.voxels.end(), solid.begin(), index_of);
    std::sort(solid.begin(), solid.end());

    std::vector<Triangle> triangles = source.triangles;
    for (const Box& voxel : source.voxels) {
        for (int side = 0; side < 6; ++side) {
            Int3 beyond = index_of(voxel);
            beyond[side / 2] += side % 2 == 1 ? 1 : -1;
            if (std::binary_search(solid.begin(), solid.end(), beyond)) continue;
            const Polygon face = box_side(voxel, side / 2, side % 2 == 1);
            triangles.insert(triangles.end(), {{face[0], face[1], face[2]}, {face[0], face[2], face[3]}});
        }
    }
    return triangles;
}

}  // namespace navbake::inspect
