#include "world/collision_shape.hpp"

#include "voxel/solids.hpp"

namespace navbake::world {

CollisionShape::CollisionShape(const format::Shape& shape) : stored(shape) {
    for (const auto& [x, y, z] : stored.vertices) bounds.add(stored.origin + Vec3{x, y, z});

    const std::uint32_t count = stored.corners.size / 3;
    for (std::size_t i = 0; i < stored.volumes.size(); ++i) {
        const std::uint32_t end = i + 1 < stored.volumes.size() ? stored.volumes[i + 1].first_triangle : count;
        Volume volume{stored.volumes[i].first_triangle, std::min(end, count), stored.volumes[i].area};
        for (std::uint32_t index = volume.first; index < volume.end; ++index)
            volume.bounds.add(bounds_of(triangle(index)));
        volumes.push_back(volume);
    }
}

const CollisionShape::Volume* CollisionShape::volume_of(std::uint32_t index) const {
    const auto after = std::ranges::upper_bound(volumes, index, {}, &Volume::first);
    return after == volumes.begin() ? nullptr : &after[-1];
}

const BoxTree<double>& CollisionShape::tree() const {
    return tree_.get([&] {
        std::vector<Box> boxes(stored.corners.size / 3);
        for (std::uint32_t index = 0; index < boxes.size(); ++index) boxes[index] = bounds_of(triangle(index));
        return BoxTree<double>(boxes);
    });
}

bool CollisionShape::encloses(Vec3 point) const {
    if (!bounds.contains(point)) return false;

    const std::vector<bool>& is_solid = is_solid_.get([&] {
        std::vector<bool> flags;
        std::vector<Triangle> own;
        for (std::uint32_t index = 0; index < stored.corners.size / 3; ++index) {
            const Volume* volume = volume_of(index);
            flags.push_back(volume != nullptr && volume->area < 0);
            if (volume == nullptr && !stored.hollow) own.push_back(triangle(index));
        }
        for (const std::uint32_t index : voxel::find_solids(own)) flags[index] = true;
        return flags;
    });

    // Only the faces straight above a point count for its winding number.
    std::vector<Triangle> above;
    tree().for_each(Box{point, {point.x, bounds.hi.y, point.z}}.grown(tolerance::kContact), [&](std::uint32_t index) {
        if (is_solid[index]) above.push_back(triangle(index));
    });
    return !above.empty() && voxel::inside_shell(above, {&point, 1})[0];
}

}  // namespace navbake::world
