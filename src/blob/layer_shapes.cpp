#include "blob/layer_shapes.hpp"

#include <algorithm>

namespace navbake::blob {
namespace {

bool is_same(const Shape& a, const Shape& b) {
    return a.triangles == b.triangles && a.areas == b.areas &&
           std::ranges::equal(a.volumes, b.volumes, {}, &Volume::triangles, &Volume::triangles);
}

}  // namespace

void add_part(Model& model, std::string name, Shape shape, std::vector<Shape> of_layers) {
    if (std::ranges::all_of(of_layers, [&](const Shape& own) { return is_same(own, shape); })) of_layers.clear();
    model.parts.push_back({std::move(name), int(model.shapes.size())});
    model.shapes.push_back(std::move(shape));
    std::ranges::move(of_layers, std::back_inserter(model.shapes));
}

void select_layer_shapes(Model& model, std::size_t layer) {
    std::vector<bool> is_placed(model.shapes.size());
    for (const Part& part : model.parts) {
        if (part.shape >= 0) is_placed[part.shape] = true;
    }

    std::size_t next_volume = 0;
    for (Part& part : model.parts) {
        if (part.shape < 0) continue;
        const std::size_t own = part.shape + 1 + layer;
        if (own < is_placed.size() && !is_placed[part.shape + 1]) part.shape = int(own);
        for (const Volume& volume : model.shapes[part.shape].volumes) {
            if (volume.area < 0 || next_volume == model.volumes.size()) continue;
            AreaVolume& placed = model.volumes[next_volume++];
            if (volume.triangles.empty()) placed = {placed.name, placed.area};
        }
    }
}

}  // namespace navbake::blob
