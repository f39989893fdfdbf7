#include "agents/crowd/wide_layer.hpp"

namespace navbake::agents {
namespace {

using format::Frame, format::Layer;

format::Numbers view(const std::vector<std::uint32_t>& values) {
    return {values.data(), std::uint32_t(values.size()), sizeof(std::uint32_t)};
}

}  // namespace

WideLayer::WideLayer(const Layer& base, double radius)
    : overlay_(base.pages != nullptr ? without_pages(base) : base, {}, radius) {}

const Layer& WideLayer::without_pages(const Layer& live) {
    listed_ = live;
    listed_.pages = nullptr;

    live.for_each_frame(live.pages->frames.bounds(), [&](const Frame& frame) { listed_.frames.push_back(frame); });
    std::ranges::sort(listed_.frames, {}, &Frame::first_region);
    listed_.corner_count = 0;
    for (Frame& frame : listed_.frames) {
        frame.first_corner = listed_.corner_count;
        listed_.corner_count += frame.piece.corner_starts[frame.piece.regions];
        frame.piece.bearings = {};
    }

    // All that exists counts as one component. The overlay finds the true ones.
    listed_.component_count = 1;
    components_.assign(live.id_count, listed_.component_count);
    region_zones_.assign(live.id_count, 0);
    for (RegionId id = 0; id < live.id_count; ++id) {
        if (!live.exists(id)) continue;
        components_[id] = 0;
        region_zones_[id] = live.zone_of(id);
        for (const Seam& seam : live.seams_from(id)) seams_.push_back(seam);
        for (const format::StoredJoin& join : live.joins_from(id)) {
            joins_.push_back(join);
            exact_joins_.push_back(live.join(join));
            join_zones_.push_back(live.zone_of(join));
        }
    }

    listed_.seams = seams_;
    listed_.joins = joins_;
    listed_.exact_joins = exact_joins_;
    listed_.components = view(components_);
    listed_.zones.of_region = view(region_zones_);
    listed_.zones.of_join = view(join_zones_);
    return listed_;
}

}  // namespace navbake::agents
