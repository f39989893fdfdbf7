#include "geometry/components.hpp"
#include "sectors/stages.hpp"
#include "voxel/solids.hpp"

namespace navbake::sectors {
namespace {

/// A triangle, or what is left of it within the sides of `column`.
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

}  // namespace

ShapeCutter::ShapeCutter(const blob::Shape& shape, double largest_solid)
    : shape_(shape), is_whole_(shape.triangles.size()) {
    const std::vector<std::uint32_t> solid = voxel::find_solids(shape.triangles);
    const IndexedMesh mesh = weld(shape.triangles);
    Components shells(mesh.vertices.size());
    for (const std::uint32_t index : solid) {
        const auto& [a, b, c] = mesh.faces[index];
        shells.join(a, b);
        shells.join(a, c);
    }
    std::vector<Box> bounds, shell_bounds(mesh.vertices.size());
    for (const Triangle& triangle : shape.triangles) bounds.push_back(bounds_of(triangle));
    for (const std::uint32_t index : solid) shell_bounds[shells.root(mesh.faces[index][0])].add(bounds[index]);
    for (const std::uint32_t index : solid) {
        const Box& shell = shell_bounds[shells.root(mesh.faces[index][0])];
        is_whole_[index] = std::max(shell.size().x, shell.size().z) <= largest_solid;
        if (is_whole_[index]) bounds[index] = shell;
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
