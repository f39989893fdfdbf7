#include "inspect/export/drawing.hpp"

namespace navbake::inspect {
namespace {

Drawing batch_for_each_colour() {
    Drawing drawing;
    for (std::uint32_t i = 0; i < kPaletteSize; ++i) drawing.push_back({"colour_" + std::to_string(i), palette(i)});
    return drawing;
}

bool is_empty(const DrawBatch& batch) { return batch.triangles.empty() && batch.lines.empty(); }

}  // namespace

Colour palette(std::uint32_t index) {
    constexpr std::array<Colour, kPaletteSize> kColours{{{64, 168, 224},
                                                         {242, 166, 64},
                                                         {96, 196, 128},
                                                         {224, 104, 120},
                                                         {156, 132, 228},
                                                         {228, 208, 88},
                                                         {64, 200, 196},
                                                         {220, 128, 196},
                                                         {160, 200, 80},
                                                         {96, 128, 232},
                                                         {232, 128, 80},
                                                         {168, 208, 232}}};
    return kColours[index % kPaletteSize];
}

std::uint32_t colour_of(const Layer& layer, const Region& region, Colouring colouring) {
    switch (colouring) {
        case Colouring::region: return region.id() % kPaletteSize;
        case Colouring::component: return layer.components[region.id()] % kPaletteSize;
        case Colouring::area: return region.area() % kPaletteSize;
        case Colouring::part: break;
    }
    return region.frame.part % kPaletteSize;
}

Drawing draw_layer(const Layer& layer, Colouring colouring) {
    Drawing drawing = batch_for_each_colour();
    const auto shown = [&](Vec3 p) { return from_y_up(p, layer.up); };

    layer.for_each_region([&](const Region& region) {
        DrawBatch& batch = drawing[colour_of(layer, region, colouring)];
        for_each_triangle(layer, region, [&](const Triangle& t) {
            const Triangle triangle{shown(t[0]), shown(t[1]), shown(t[2])};
            if (area(triangle) > 0) batch.triangles.push_back(triangle);
        });
        if (layer.kind != LayerKind::graph) return;
        const auto link_to = [&](const Region& other) {
            batch.lines.push_back({shown(centre_of(layer, region)), shown(centre_of(layer, other))});
        };
        layer.for_each_neighbour(region, [&](const Region& other) {
            if (other.id() > region.id()) link_to(other);
        });
        for (const format::StoredJoin& join : layer.joins_from(region.id())) link_to(layer.region(join.to));
    });
    std::erase_if(drawing, is_empty);
    return drawing;
}

Drawing draw_groups(std::span<const std::vector<Triangle>> groups) {
    Drawing drawing = batch_for_each_colour();
    for (std::size_t i = 0; i < groups.size(); ++i) {
        std::ranges::copy(groups[i], std::back_inserter(drawing[i % kPaletteSize].triangles));
    }
    std::erase_if(drawing, is_empty);
    return drawing;
}

}  // namespace navbake::inspect
