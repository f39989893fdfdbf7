#include "cli/source.hpp"

#include "pipeline/sources.hpp"

namespace navbake::cli {

inspect::SourceGeometry read_source(const blob::File& file, std::span<const std::filesystem::path> inputs,
                                    std::string_view layer, const pipeline::PartSearch& parts) {
    if (inputs.empty()) return {};
    scene::Scene scene = pipeline::reimport(inputs, file->settings, layer, find_baked_parts(inputs.front(), parts));
    inspect::SourceGeometry source{std::move(scene.triangles)};
    for (const scene::Volume& volume : scene.blocked_volumes)
        source.blocked.insert(source.blocked.end(), volume.triangles.begin(), volume.triangles.end());
    for (std::vector<Triangle>* triangles : {&source.triangles, &source.blocked}) {
        for (Triangle& triangle : *triangles) {
            for (Vec3& corner : triangle) corner = to_y_up(corner, file->up);
        }
    }
    if (const auto& map = scene.voxel_map) {
        for (const Int3& voxel : map->solid) {
            const Box box{to_vec(voxel) * map->voxel_size, to_vec(voxel + Int3::all(1)) * map->voxel_size};
            source.voxels.push_back(to_y_up(box, file->up));
        }
    }
    return source;
}

void add_parts_flag(Command& command, std::filesystem::path& folder) {
    command.add(
        {"--parts", "OUTDIR", "Where a batch baked the assembly's parts. Default: the one that holds the blob."},
        folder);
}

}  // namespace navbake::cli
