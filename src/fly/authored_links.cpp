#include "fly/authored_links.hpp"

#include <fmt/format.h>

#include <set>

#include "blob/finish.hpp"
#include "fly/cell_shapes.hpp"
#include "geometry/box_tree.hpp"

namespace navbake::fly {
namespace {

class CellFinder {
public:
    explicit CellFinder(const blob::Layer& layer) : layer_(layer), firsts_(blob::first_regions(layer)) {
        std::vector<Box> bounds;
        for (const blob::Frame& frame : layer.frames) {
            for (const IntBox& box : layer.pieces[frame.piece].boxes) bounds.push_back(frame.to_layer(to_box(box)));
        }
        tree_ = BoxTree<double>(bounds);
        is_removed_.resize(bounds.size());
        for (const RegionId id : layer.removed) is_removed_[id] = true;
    }

    /// Moves the point, and returns its cell or `kNoRegion`.
    RegionId snap(Vec3& marker, const IsClear& is_clear) const {
        const double reach = link_reach(layer_.agent.radius, layer_.agent.cell);
        std::set<std::tuple<double, RegionId, Vec3>> candidates;
        tree_.for_each(Box{marker, marker}.grown(reach), [&](RegionId id) {
            if (is_removed_[id]) return;
            const std::size_t f = std::ranges::upper_bound(firsts_, id) - firsts_.begin() - 1;
            const blob::Frame& frame = layer_.frames[f];
            const CellShape shape = shape_of(layer_.pieces[frame.piece], id - firsts_[f]);
            const Vec3 point = frame.to_layer(link_end_in(shape, frame.to_layer.inverse()(marker)));
            if (distance(point, marker) <= reach) candidates.emplace(distance(point, marker), id, point);
        });
        for (const auto& [away, id, point] : candidates) {
            if (!is_in_sight(marker, point, is_clear)) continue;
            marker = point;
            return id;
        }
        return kNoRegion;
    }

private:
    const blob::Layer& layer_;
    std::vector<RegionId> firsts_;
    std::vector<bool> is_removed_;
    BoxTree<double> tree_;
};

}  // namespace

void place_links(blob::Layer& layer, std::span<const Join> links, const IsClear& is_clear, Warnings& warnings) {
    if (links.empty()) return;
    const CellFinder finder(layer);
    std::set<std::uint16_t> reported;
    for (Join link : links) {
        link.from = finder.snap(link.start_a, is_clear);
        link.to = finder.snap(link.end_a, is_clear);
        link.start_b = link.start_a;
        link.end_b = link.end_a;
        if (link.from != kNoRegion && link.to != kNoRegion) {
            if (!cuts_a_corner(link.start_a, link.end_a, layer.agent.radius, is_clear)) layer.joins.push_back(link);
            continue;
        }
        const Vec3 end = link.from == kNoRegion ? link.start_a : link.end_a;
        if (!layer.bounds.contains(end) || link.name == 0 || !reported.insert(link.name).second) continue;
        warnings.push_back({fmt::format("left out the link {} in flight, which has an end out of sight of free space; "
                                        "move it, or keep it to other agents",
                                        layer.link_names[link.name - 1]),
                            end});
    }
}

}  // namespace navbake::fly
