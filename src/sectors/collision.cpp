#include "geometry/components.hpp"
#include "sectors/stages.hpp"
#include "voxel/solids.hpp"

namespace navbake::sectors {

std::vector<Triangle> clipped(const Triangle& triangle, const Box& column) {
    if (column.contains(bounds_of(triangle))) return {triangle};
    Polygon inside(triangle);
    inside.clip({{1, 0, 0}, column.hi.x});
    inside.clip({{-1, 0, 0}, -column.lo.x});
    inside.clip({{0, 0, 1}, column.hi.z});
    inside.clip({{0, 0, -1}, -column.lo.z});
    std::vector<Triangle> fan;
    for (int i = 2; i < inside.size(); ++i) fan.push_back({inside[0], inside[i - 1], inside[i]});
    return fan;
}

std::vector<Solid> solids_of(std::span<const Triangle> triangles) {
    const std::vector<std::uint32_t> closed = voxel::find_solids(triangles);
    const IndexedMesh mesh = weld(triangles);
    Components shells(mesh.vertices.size());
    for (const std::uint32_t index : closed) {
        const auto& [a, b, c] = mesh.faces[index];
        shells.join(a, b);
        shells.join(a, c);
    }
    std::map<std::uint32_t, Solid> of_shell;
    for (const std::uint32_t index : closed) {
        Solid& solid = of_shell[shells.root(mesh.faces[index][0])];
        solid.bounds.add(bounds_of(triangles[index]));
        ++solid.triangles;
    }
    std::vector<Solid> solids(triangles.size());
    for (const std::uint32_t index : closed) solids[index] = of_shell[shells.root(mesh.faces[index][0])];
    return solids;
}

ShapeCutter::ShapeCutter(const blob::Shape& shape, double largest_solid) : shape_(shape) {
    std::vector<Box> bounds;
    for (const Solid& solid : solids_of(shape.triangles)) {
        is_whole_.push_back(solid.is_within(largest_solid));
        bounds.push_back(is_whole_.back() ? solid.bounds : bounds_of(shape.triangles[bounds.size()]));
    }
    tree_ = BoxTree<double>(bounds);
}

blob::Shape ShapeCutter::part_in(const Box& near, const std::vector<bool>& kept_volumes) const {
    std::vector<std::uint32_t> found;
    tree_.for_each(near, [&](std::uint32_t index) { found.push_back(index); });
    std::ranges::sort(found);

    blob::Shape part{.hollow = shape_.hollow};
    std::ptrdiff_t latest_object = 0;
    for (const std::uint32_t index : found) {
        const std::vector<Triangle> triangles = clipped(shape_.triangles[index], is_whole_[index] ? kEverywhere : near);
        if (triangles.empty()) continue;
        const std::ptrdiff_t object =
            std::ranges::upper_bound(shape_.object_starts, index) - shape_.object_starts.begin();
        if (std::exchange(latest_object, object) != object)
            part.object_starts.push_back(std::uint32_t(part.triangles.size()));
        part.triangles.insert(part.triangles.end(), triangles.begin(), triangles.end());
        part.areas.resize(part.triangles.size(), shape_.areas[index]);
    }
    std::size_t area_volume = 0;
    for (const blob::Volume& volume : shape_.volumes) {
        if (volume.area < 0 ? bounds_of(volume.triangles).touches(near) : kept_volumes[area_volume++])
            part.volumes.push_back(volume);
    }
    return part;
}

}  // namespace navbake::sectors
