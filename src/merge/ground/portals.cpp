#include "merge/ground/stages.hpp"

#include <tuple>

#include "geometry/box_tree.hpp"
#include "merge/ground/outline.hpp"
#include "world/ground/deck.hpp"
#include "world/ground/portals.hpp"

namespace navbake::merge {
namespace {

using namespace world::ground;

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
                        edges_.push_back({std::uint32_t(floors_.size()), outline[edge], outline.after(edge)});
                }
                floors_.push_back({first + i, &frame, i});
            }
            first += piece.size();
        }
    }

    [[nodiscard]] std::vector<Join> portals() const {
        std::vector<Box> boxes;
        boxes.reserve(edges_.size());
        for (const OpenEdge& edge : edges_) boxes.push_back(reach_of(edge));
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

private:
    [[nodiscard]] std::vector<Triangle> surface(std::uint32_t floor) const {
        return surface_of(layer_.pieces[floors_[floor].frame->piece], *floors_[floor].frame, floors_[floor].index);
    }

    /// The floor along an edge may leave the straight line, as far as its polygon's detail goes.
    [[nodiscard]] Box reach_of(const OpenEdge& edge) const {
        const PlacedPolygon& floor = floors_[edge.floor];
        Box reach{min(edge.a, edge.b), max(edge.a, edge.b)};
        for (const Int3& point : layer_.pieces[floor.frame->piece].detail_points[floor.index])
            reach.add(Vec3{edge.a.x, floor.frame->to_layer(Vec3{0, double(point.y), 0}).y, edge.a.z});
        return grown(reach, same_line_for(layer_.agent), highest_step_for(layer_.agent));
    }

    void join(const OpenEdge& own, const OpenEdge& other, std::vector<Join>& joins) const {
        const std::optional<Edge> shared =
            shared_stretch({flat(own.a), flat(own.b)}, {flat(other.a), flat(other.b)}, same_line_for(layer_.agent));
        if (!shared) return;
        const auto [a, b] = *shared;

        const std::vector<Triangle> here = surface(own.floor), there = surface(other.floor);
        const Vec3 middle = lerp(a, b, 0.5);
        const double step = std::abs(closest_from_above(here, middle).y - closest_from_above(there, middle).y);
        if (step > highest_step_for(layer_.agent)) return;
        const auto on_floor = [&](Vec3 p) { return Vec3{p.x, closest_from_above(here, p).y, p.z}; };
        joins.push_back(
            {floors_[own.floor].id, floors_[other.floor].id, on_floor(a), on_floor(b), on_floor(a), on_floor(b)});
        joins.push_back(joins.back().reversed());
    }

    const blob::Layer& layer_;
    std::vector<PlacedPolygon> floors_;

    std::vector<OpenEdge> edges_;
};

}  // namespace

void join_floors(blob::Layer& layer) { layer.joins = FloorJoiner(layer).portals(); }

}  // namespace navbake::merge
