#include "world/snapshot.hpp"

#include "format/walk_polygon.hpp"
#include "runtime/spatial/locate.hpp"
#include "world/contents.hpp"

namespace navbake::world {
namespace {

/// In metres: how far the point is from the layer's floor, and more the steeper that is.
double misfit(const Layer& layer, Vec3 point) {
    const Layer& ground = layer.surface ? *layer.surface : layer;
    const double snap = runtime::default_snap(ground);
    point = ground.from_input(point);
    const std::optional<runtime::Place> floor = runtime::locate(ground, point, snap);
    if (!floor) return 2 * (snap + ground.agent.height);
    return distance(floor->point, point) + (1 - normal_of(ground.region(floor->region)).y) * ground.agent.height;
}

bool has_region(const Layer& layer, RegionId region) { return region < layer.id_count && layer.exists(region); }

}  // namespace

const Layer& Snapshot::layer_for(Vec3 from, Vec3 to) const {
    if (state_->layers.size() == 1) return layer();
    return **std::ranges::min_element(state_->layers, {},
                                      [&](const auto& layer) { return misfit(*layer, from) + misfit(*layer, to); });
}

Reference Snapshot::reference(const Layer& layer, RegionId region) const {
    if (!has_region(layer, region)) return {};
    const format::Page& page = layer.pages->of(region);
    const std::uint32_t slot = page.frame->part;
    return {region, page.stamp, slot < state_->parts->size() ? (*state_->parts)[slot] : Id::none};
}

Validity Snapshot::check(const Reference& reference) const {
    const std::uint32_t slot = slot_of(reference.part);
    const bool has_part = slot < state_->parts->size() && (*state_->parts)[slot] == reference.part;
    if (reference.part != Id::none && !has_part) return Validity::part_gone;

    const bool is_unchanged = std::ranges::any_of(state_->layers, [&](const auto& layer) {
        return has_region(*layer, reference.region) && layer->pages->of(reference.region).stamp == reference.stamp;
    });
    return is_unchanged ? Validity::valid : Validity::changed;
}

}  // namespace navbake::world
