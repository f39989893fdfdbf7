#include "merge/ground/stages.hpp"

#include <fmt/core.h>

#include <tuple>

#include "geometry/box_tree.hpp"
#include "geometry/distance.hpp"
#include "merge/ground/outline.hpp"

namespace navbake::merge {
namespace {

/// Metres. How far apart rounding can leave two edges that were one line.
constexpr double kSameLine = 0.016;

struct PlacedPolygon {
    RegionId id;
    const blob::Frame* frame;
    std::uint32_t index;
};

struct OpenEdge {
    std::uint32_t floor;
    Vec3 a, b;
};

class FloorJoiner {
public:
    explicit FloorJoiner(const blob::Layer& layer) : layer_(layer) {
        std::vector<RegionId> removed = layer.removed;
        std::sort(removed.begin(), removed.end());
        RegionId first = 0;
        const auto exists = [&](RegionId index) {
            return index != kNoRegion && !std::binary_search(removed.begin(), removed.end(), first + index);
        };
        for (const blob::Frame& frame : layer.frames) {
            const blob::Piece& piece = layer.pieces[frame.piece];
            for (std::uint32_t i = 0; i < piece.size(); ++i) {
                if (!exists(i)) continue;
                const Polygon outline = outline_of(piece, frame, i);
                for (int edge = 0; edge < outline.size(); ++edge) {
                    if (!exists(piece.links[i][edge]))
                        edges_.push_back(
                            {std::uint32_t(floors_.size()), flat(outline[edge]), flat(outline.after(edge))});
                }
                floors_.push_back({first + i, &frame, i});
                footprints_.push_back({flat(outline.bounds().lo), flat(outline.bounds().hi)});
            }
            first += piece.size();
        }
    }

    [[nodiscard]] std::vector<Join> portals() const {
        std::vector<Box> boxes;
        boxes.reserve(edges_.size());
        for (const OpenEdge& edge : edges_)
            boxes.push_back(Box{min(edge.a, edge.b), max(edge.a, edge.b)}.grown(kSameLine));
        const BoxTree<double> tree(boxes);
        std::vector<Join> joins;
        std::vector<std::uint32_t> near;
        for (std::uint32_t i = 0; i < edges_.size(); ++i) {
            near.clear();
            tree.for_each(boxes[i], [&](std::uint32_t other) {
                if (edges_[other].floor > edges_[i].floor) near.push_back(other);
            });
            std::sort(near.begin(), near.end());
            for (const std::uint32_t other : near) join(edges_[i], edges_[other], joins);
        }
        return joins;
    }

    /// Sets the regions of the links, and returns those that have none.
    [[nodiscard]] std::vector<Join> place(std::vector<Join>& links) const {
        const BoxTree<double> tree(footprints_);
        std::vector<Join> lost;
        for (Join& link : links) {
            // An authored end is a point, which may move to the new floor. A jump was checked where it is.
            const double reach = link.kind == JoinKind::authored ? layer_.agent.radius + layer_.agent.cell : kSameLine;
            link.from = snap(tree, link.start_a, link.start_b, reach);
            link.to = snap(tree, link.end_a, link.end_b, reach);
            if (link.from == kNoRegion || link.to == kNoRegion) lost.push_back(link);
        }
        std::erase_if(links, [](const Join& link) { return link.from == kNoRegion || link.to == kNoRegion; });
        return lost;
    }

private:
    [[nodiscard]] std::vector<Triangle> surface(std::uint32_t floor) const {
        return surface_of(layer_.pieces[floors_[floor].frame->piece], *floors_[floor].frame, floors_[floor].index);
    }

    void join(const OpenEdge& own, const OpenEdge& other, std::vector<Join>& joins) const {
        if (dot(own.b - own.a, other.b - other.a) >= 0) return;
        const Vec3 a = closest_on_segment(own.a, own.b, other.b), b = closest_on_segment(own.a, own.b, other.a);
        const auto is_on_other = [&](Vec3 p) {
            return distance(closest_on_segment(other.a, other.b, p), p) <= kSameLine;
        };
        if (distance(a, b) < kSameLine || !is_on_other(a) || !is_on_other(b)) return;

        const std::vector<Triangle> here = surface(own.floor), there = surface(other.floor);
        const Vec3 middle = lerp(a, b, 0.5);
        const double step = std::abs(drop_onto(here, middle).y - drop_onto(there, middle).y);
        if (step > std::max(layer_.agent.climb, 2 * layer_.agent.cell_height)) return;
        const auto on_floor = [&](Vec3 p) { return Vec3{p.x, drop_onto(here, p).y, p.z}; };
        joins.push_back(
            {floors_[own.floor].id, floors_[other.floor].id, on_floor(a), on_floor(b), on_floor(a), on_floor(b)});
        joins.push_back(joins.back().reversed());
    }

    /// Moves a stretch onto the nearest polygon that holds all of it.
    RegionId snap(const BoxTree<double>& tree, Vec3& a, Vec3& b, double reach) const {
        std::tuple<double, RegionId, Vec3, Vec3> best{kHuge, kNoRegion, a, b};
        tree.for_each(Box{flat(a), flat(a)}.grown(reach), [&](std::uint32_t floor) {
            const std::vector<Triangle> triangles = surface(floor);
            const Vec3 new_a = drop_onto(triangles, a), new_b = drop_onto(triangles, b);
            const auto is_near = [&](Vec3 moved) {
                return length(flat(moved)) <= reach && std::abs(moved.y) <= layer_.agent.height / 2;
            };
            if (!is_near(new_a - a) || !is_near(new_b - b)) return;
            best = std::min(best, {distance(a, new_a) + distance(b, new_b), floors_[floor].id, new_a, new_b});
        });
        a = std::get<2>(best);
        b = std::get<3>(best);
        return std::get<1>(best);
    }

    const blob::Layer& layer_;
    std::vector<PlacedPolygon> floors_;
    std::vector<Box> footprints_;
    std::vector<OpenEdge> edges_;
};

}  // namespace

void join_floors(blob::Layer& layer, Warnings& warnings) {
    const FloorJoiner joiner(layer);
    for (const Join& lost : joiner.place(layer.joins)) {
        if (lost.name == 0) continue;
        warnings.push_back(
            {fmt::format("the link '{}' is dropped, since another part covers one of its ends; move one of them",
                         layer.link_names[lost.name - 1]),
             lost.from == kNoRegion ? lost.start_a : lost.end_a});
    }
    const std::vector<Join> portals = joiner.portals();
    layer.joins.insert(layer.joins.end(), portals.begin(), portals.end());
}

}  // namespace navbake::merge
