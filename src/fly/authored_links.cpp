#include "fly/authored_links.hpp"

#include <fmt/format.h>

#include <set>

#include "blob/finish.hpp"
#include "fly/cell_shapes.hpp"
#include "geometry/box_tree.hpp"

namespace navbake::fly {
namespace {

/// An end lies up to this many cells inside its cell, so that it is still there after rounding to single precision.
constexpr double kInset = 0.05;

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
            const Vec3 nearest = shape.closest_point(frame.to_layer.inverse()(marker));
            const Vec3 inwards = shape.holds(nearest, kInset) ? Vec3{} : shape.centre() - nearest;
            const Vec3 point = frame.to_layer(nearest + inwards * (kInset / std::max(length(inwards), 1.0)));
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

/// Whether the straight line is blocked, but the way up from the lower end and then across is not.
bool cuts_a_corner(Vec3 a, Vec3 b, double radius, const IsClear& is_clear) {
    if (a.y > b.y) std::swap(a, b);
    const Vec3 corner{a.x, b.y, a.z};
    return !is_clear(a, b, radius) && is_clear(a, corner, radius) && is_clear(corner, b, radius);
}

}  // namespace

double link_reach(double radius, double cell) { return 2 * radius + std::max(4 * cell, 2.0); }

bool is_in_sight(Vec3 marker, Vec3 point, const IsClear& is_clear) {
    constexpr double kOnSurface = 0.02;
    const double away = distance(marker, point);
    return away <= kOnSurface || is_clear(lerp(marker, point, kOnSurface / away), point, tolerance::kTransform);
}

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
