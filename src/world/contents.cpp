#include "world/contents.hpp"
#include "format/sector.hpp"

namespace navbake::world {

Part::Part(Id part_id, std::shared_ptr<const Asset> source, const Transform& pose, std::optional<std::uint32_t> one_of)
    : id(part_id), asset(std::move(source)), to_world(pose), only(one_of) {
    const Blob& blob = *asset->blob;
    const std::uint32_t first = only.value_or(0), end = only ? first + 1 : std::uint32_t(blob.parts.size());
    for (std::uint32_t index = first; index < end; ++index) {
        const CollisionShape* shape = asset->shape_of(index);
        if (shape == nullptr || shape->bounds.empty()) continue;
        const Transform placed = to_world * blob.parts[index].to_layer;
        instances.push_back({shape, placed, placed.inverse(), placed(shape->bounds), asset->first_volume_of(index)});
        geometry_bounds.add(instances.back().bounds);
    }
    if (only) first_volume = asset->first_volume_of(*only);

    bounds = geometry_bounds;
    for (const format::Frame& frame : (layer().surface ? *layer().surface : layer()).frames) {
        if (has(frame)) bounds.add((to_world * frame.to_layer)(to_box(frame.piece.index.back().value())));
    }
}

Marks Part::marks_of(const Layer& source, ZoneId zone) const {
    Marks marks;
    if (zone == 0) return marks;
    source.zones.for_each_mark(zone, [&](VolumeMark mark) {
        if (const auto index = volume(mark.volume)) marks.push_back({*index, mark.is_inside});
    });
    return marks;
}

Marks Part::marks_of(const Marks& in_blob) const {
    Marks marks;
    for (const VolumeMark mark : in_blob) {
        if (const auto index = volume(mark.volume)) marks.push_back({*index, mark.is_inside});
    }
    return marks;
}

bool Part::is_baked_with(const Part& other) const {
    if (&other == this) return true;
    const std::optional<format::Sector> a = format::sector_of(*asset->blob), b = format::sector_of(*other.asset->blob);
    return a && b && a->size == b->size && (a->x != b->x || a->z != b->z) && to_world == other.to_world;
}

bool Part::encloses(Vec3 point) const {
    return std::ranges::any_of(
        instances, [&](const Instance& instance) { return instance.shape->encloses(instance.to_shape(point)); });
}

}  // namespace navbake::world
