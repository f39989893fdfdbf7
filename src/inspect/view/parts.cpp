#include "inspect/view/parts.hpp"

#include <map>

namespace navbake::inspect {
namespace {

/// A blob gives open space the first part's number. What a merge has carved of that part is on the part's own lattice.
bool is_open_space(const Layer& layer, const format::Frame& frame) {
    if (layer.kind != LayerKind::fly || !frame.derived || frame.part != 0) return false;
    return std::ranges::none_of(layer.frames, [&](const format::Frame& baked) {
        return !baked.derived && baked.part == 0 && baked.to_layer == frame.to_layer;
    });
}

/// By part. Empty for one without geometry.
std::vector<Box> bounds_of_parts(const format::Blob& blob) {
    std::vector<Box> of_shapes, of_parts;
    for (const format::Shape& shape : blob.shapes) {
        Box& box = of_shapes.emplace_back();
        for (const auto [x, y, z] : shape.vertices) box.add(shape.origin + Vec3{x, y, z});
    }
    for (const format::Part& part : blob.parts)
        of_parts.push_back(part.shape < 0 || of_shapes[part.shape].empty() ? Box{}
                                                                           : part.to_layer(of_shapes[part.shape]));
    return of_parts;
}

}  // namespace

std::vector<std::uint32_t> parts_of_regions(const format::Blob& blob, const Layer& layer) {
    const std::vector<Box> bounds = bounds_of_parts(blob);
    std::vector<std::uint32_t> parts;
    for (const format::Frame& frame : layer.frames) {
        const RegionId first = parts.size();
        parts.insert(parts.end(), frame.piece.regions, is_open_space(layer, frame) ? bounds.size() : frame.part);
        const bool flies = layer.kind == LayerKind::fly;
        if (flies ? bounds.size() < 2 || bounds[frame.part].empty() : !frame.derived) continue;
        // A part's flight bake includes a margin of air round it. Ground that was baked again has the number of one
        // part, but may lie on its neighbours too.
        for (RegionId id = first; id < parts.size(); ++id) {
            if (!layer.exists(id) || parts[id] == bounds.size()) continue;
            const Vec3 centre = centre_of(layer, layer.region(id));
            const auto holds = [&](const Box& box) { return box.grown(layer.agent.cell).contains(centre); };
            if (holds(bounds[frame.part])) continue;
            const auto holder = std::ranges::find_if(bounds, holds);
            if (holder != bounds.end() || flies) parts[id] = holder - bounds.begin();
        }
    }
    return parts;
}

std::vector<PartContact> contacts_between_parts(const Layer& layer, std::span<const std::uint32_t> parts) {
    std::map<std::array<std::uint32_t, 2>, PartContact> by_parts;
    const auto add = [&](RegionId from, RegionId to, const auto& place) {
        if (parts[from] == parts[to]) return;
        const std::array pair{std::min(parts[from], parts[to]), std::max(parts[from], parts[to])};
        PartContact& contact = by_parts.try_emplace(pair, PartContact{pair}).first->second;
        ++contact.links;
        contact.bounds.add(place());
        contact.regions.insert(contact.regions.end(), {from, to});
    };
    layer.for_each_region([&](const Region& region) {
        layer.for_each_neighbour(region, [&](const Region& next) {
            add(region.id(), next.id(), [&] { return inspect::closest_point(layer, region, centre_of(layer, next)); });
        });
    });
    for (const format::StoredJoin& stored : layer.joins) {
        const Join join = layer.join(stored);
        add(join.from, join.to, [&] { return Box{min(join.start_a, join.end_b), max(join.start_a, join.end_b)}; });
    }

    std::vector<PartContact> contacts;
    for (auto& [pair, contact] : by_parts) {
        std::ranges::sort(contact.regions);
        contact.regions.erase(std::unique(contact.regions.begin(), contact.regions.end()), contact.regions.end());
        contacts.push_back(std::move(contact));
    }
    return contacts;
}

}  // namespace navbake::inspect
