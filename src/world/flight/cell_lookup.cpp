#include "world/flight/cell_lookup.hpp"

#include <set>
#include <tuple>

#include "fly/link_ends.hpp"
#include "format/cell.hpp"

namespace navbake::world::flight {
namespace {

/// Lower for the larger cell.
auto rank_of(const format::Region& region) {
    const Box box = region.frame.to_layer(to_box(region.piece().boxes[region.index].value()));
    return std::tuple(-box.volume(), box, region.index, region.id());
}

}  // namespace

std::optional<Spot> cell_at(const format::Layer& layer, Vec3 point, double depth,
                            const std::function<bool(const format::Frame&)>& is_wanted) {
    std::optional<Spot> best;
    layer.for_each_near(Box{point, point}.grown(tolerance::kContact), [&](const format::Region& region) {
        if (!is_wanted(region.frame) || !format::Cell(region).shape().holds(region.frame.to_lattice(point), depth))
            return;
        if (!best || rank_of(region) < rank_of(layer.region(best->region))) best = Spot{region.id(), point};
    });
    return best;
}

std::optional<Spot> cell_near(const format::Layer& layer, Vec3 point, double reach,
                              const std::function<bool(Vec3)>& is_wanted) {
    std::set<std::tuple<double, decltype(rank_of(layer.region(0))), RegionId, Vec3>> candidates;
    layer.for_each_near(Box{point, point}.grown(reach), [&](const format::Region& region) {
        const format::Frame& frame = region.frame;
        const Vec3 end = frame.to_layer(fly::link_end_in(format::Cell(region).shape(), frame.to_lattice(point)));
        if (distance(end, point) <= reach) candidates.emplace(distance(end, point), rank_of(region), region.id(), end);
    });
    for (const auto& [away, rank, id, end] : candidates) {
        if (is_wanted(end)) return Spot{id, end};
    }
    return std::nullopt;
}

}  // namespace navbake::world::flight
