// A live waypoint graph follows a live surface. Baked waypoints stay unless they or their links touch a disturbance.
// The tiles round each disturbance get new ones, which depend only on that surface and on the baked ones that are left.

#include "world/builder.hpp"

#include <unordered_map>

#include "format/walk_polygon.hpp"
#include "world/decks.hpp"
#include "world/graph/baked_graph.hpp"
#include "world/graph/disturbances.hpp"
#include "world/graph/jumps.hpp"
#include "world/graph/tile.hpp"

namespace navbake::world::graph {
namespace {

constexpr double kTileSpacings = 8;

/// Its place along x and z.
using TileKey = std::pair<int, int>;

struct Tile {
    /// Null where it has no waypoints of its own.
    const Frame* frame = nullptr;
    /// The baked waypoints that it replaces.
    std::vector<RegionId> hidden;
};

Layer surface_like(Layer empty) {
    empty.kind = LayerKind::walk;
    empty.spacing = 0;
    return empty;
}

class GraphBuilder final : public Builder {
public:
    GraphBuilder(const Layer& empty, Context& context)
        : context_(context), ground_(make_ground_builder(surface_like(empty), context)), mesh_(empty, context) {
        if (empty.spacing <= 0) mesh_.layer.spacing = empty.agent.cell;
    }

    void update(const Changes& changes, Steps& steps) override {
        ground_->update(changes, steps);
        steps.add([this, &changes, &steps] {
            before_ = std::exchange(surface_, ground_->publish());
            mesh_.layer.bounds = surface_->bounds;
            const std::vector<BakedGraph> leaving = exchange_parts(changes);
            find_changed(changes);
            for (const Box& box : changed_) clear_tiles(box);
            for (const BakedGraph& baked : leaving) {
                for (const Frame* frame : baked.frames) mesh_.remove_frame(*frame);
            }
            steps.add_each(changed_.size(), [this](std::size_t i) { open_tiles(changed_[i]); });
            steps.add_each(changed_.size(), [this](std::size_t i) { relink_baked(changed_[i]); });
            steps.add([this, &steps] { add_tile_steps(steps); });
        });
    }

    std::shared_ptr<const Layer> publish() override { return mesh_.publish(ground_->publish()); }

private:
    [[nodiscard]] double tile_side() const { return kTileSpacings * mesh_.layer.spacing; }
    [[nodiscard]] double link_reach() const { return kReach * mesh_.layer.spacing; }
    [[nodiscard]] TileKey tile_at(Vec3 p) const {
        return {floor_to_int(p.x / tile_side()), floor_to_int(p.z / tile_side())};
    }
    [[nodiscard]] Box box_of(TileKey key) const {
        return column({Vec3{double(key.first), 0, double(key.second)} * tile_side(),
                       Vec3{key.first + 1.0, 0, key.second + 1.0} * tile_side()});
    }

    [[nodiscard]] std::vector<Box> disturbances_near(const Box& box, double margin) const {
        std::vector<Box> found = disturbances_in(context_.contents, mesh_.layer, box.grown(margin), most_reach_);
        for (const auto& [serial, end] : link_ends_) {
            if (end.touches(column(box.grown(margin)))) found.push_back(end);
        }
        return found;
    }

    /// Adds the new parts, and returns those that go.
    std::vector<BakedGraph> exchange_parts(const Changes& changes) {
        std::vector<BakedGraph> leaving;
        for (const auto& part : changes.removed_parts) {
            if (auto baked = parts_.extract(part->serial)) leaving.push_back(std::move(baked.mapped()));
            link_ends_.erase(part->serial);
        }
        for (const auto& part : changes.added_parts) {
            if (!stands_in(*part, mesh_.layer)) continue;
            const auto entry =
                parts_.try_emplace(part->serial, *part, from_world(mesh_.layer) * part->to_world, mesh_).first;
            longest_link_ = std::max(longest_link_, entry->second.longest_link);
            for (const Box& end : unmarked_link_ends(*part))
                link_ends_.emplace(part->serial, from_world(mesh_.layer)(end).grown(mesh_.layer.agent.cell));
        }
        // A new deck has not seen the parts of the others arrive.
        if (before_ == nullptr) {
            context_.contents.parts.for_each(context_.contents.parts.bounds(), [&](const auto& part) {
                most_reach_ = std::max(most_reach_, reach_of(*part));
            });
        }
        for (const auto& part : changes.added_parts) most_reach_ = std::max(most_reach_, reach_of(*part));
        return leaving;
    }

    void find_changed(const Changes& changes) {
        const auto add = [&](const Box& bounds, double reach) {
            if (bounds.empty()) return;
            const Box box = from_world(mesh_.layer)(bounds).grown(reach + 2 * (longest_link_ + link_reach()));
            changed_.push_back({box_of(tile_at(box.lo)).lo, box_of(tile_at(box.hi)).hi});
        };
        for (const auto* parts : {&changes.removed_parts, &changes.added_parts}) {
            for (const auto& part : *parts) {
                add(part->bounds, reach_of(*part));
                for (const Box& end : unmarked_link_ends(*part)) add(end, mesh_.layer.agent.cell);
            }
        }
        for (const auto* hulls : {&changes.removed_hulls, &changes.added_hulls}) {
            for (const auto& hull : *hulls) add(hull->bounds, obstacle_reach(mesh_.layer.agent));
        }
    }

    /// The first and the last tile of a box that is made of whole tiles.
    [[nodiscard]] std::pair<TileKey, TileKey> tiles_of(const Box& box) const {
        const Box centres = box.grown(-tile_side() / 2);
        return {tile_at(centres.lo), tile_at(centres.hi)};
    }

    void clear_tiles(const Box& box) {
        const auto [first, last] = tiles_of(box);
        for (auto tile = tiles_.lower_bound(first); tile != tiles_.end() && tile->first <= last;) {
            const auto [x, z] = tile->first;
            if (z < first.second || z > last.second) {
                tile = tiles_.lower_bound({z < first.second ? x : x + 1, first.second});
                continue;
            }
            for (const RegionId id : tile->second.hidden) mesh_.show(id);
            if (tile->second.frame != nullptr) mesh_.remove_frame(*tile->second.frame);
            tile = tiles_.erase(tile);
        }
    }

    /// A link is lost if either of its ends has one that touches the disturbance. Its tiles hold both ends of those.
    [[nodiscard]] Box affected_by(const Box& disturbance) const {
        Box affected;
        for_each_part_over(
            context_.contents, mesh_.layer, disturbance.grown(most_reach_ + longest_link_), [&](const Part& part) {
                const auto baked = parts_.find(part.serial);
                if (baked == parts_.end()) return;
                const Box near = column(disturbance.grown(std::max(2 * baked->second.longest_link, link_reach())));
                const Box shared = intersection(near, from_world(mesh_.layer)(part.bounds).grown(reach_of(part)));
                if (!shared.empty()) affected.add(shared);
            });
        return affected;
    }

    /// Finds the tiles in `box` that need waypoints of their own, and hides the baked ones that they replace.
    void open_tiles(const Box& box) {
        std::map<TileKey, std::vector<Box>> disturbed;
        for (const Box& disturbance : disturbances_near(box, 2 * longest_link_ + link_reach())) {
            const Box affected = affected_by(disturbance);
            if (affected.empty()) continue;
            const auto [first, last] = tiles_of(box);
            const TileKey lo = tile_at(affected.lo), hi = tile_at(affected.hi);
            for (int x = std::max(lo.first, first.first); x <= std::min(hi.first, last.first); ++x) {
                for (int z = std::max(lo.second, first.second); z <= std::min(hi.second, last.second); ++z) {
                    if (!tiles_.contains({x, z})) disturbed[{x, z}].push_back(disturbance);
                }
            }
        }
        for (const auto& [key, disturbances] : disturbed) {
            opened_.push_back(key);
            hide_disturbed(key, disturbances);
        }
    }

    void hide_disturbed(TileKey key, std::span<const Box> disturbances) {
        std::vector<RegionId>& hidden = tiles_[key].hidden;
        mesh_.layer.for_each_near(box_of(key).grown(tolerance::kContact), [&](const Region& node) {
            if (node.frame.derived || tile_at(waypoint(node)) != key) return;
            Box links{waypoint(node), waypoint(node)};
            node.piece().for_each_neighbour(node.index, [&](std::uint32_t next) {
                links.add(format::waypoint({node.frame, next}));
            });
            if (std::ranges::any_of(disturbances, [&](const Box& disturbance) { return disturbance.touches(links); }))
                hidden.push_back(node.id());
        });
        for (const RegionId id : hidden) mesh_.hide(id);
    }

    void relink_baked(const Box& box) {
        const std::vector<Box> disturbances = disturbances_near(box, longest_link_);
        for_each_part_over(context_.contents, mesh_.layer, box.grown(longest_link_), [&](const Part& part) {
            if (const auto baked = parts_.find(part.serial); baked != parts_.end())
                baked->second.relink(box, disturbances, *surface_, mesh_, context_.names);
        });
    }

    void add_tile_steps(Steps& steps) {
        steps.add_each(opened_.size(), [this](std::size_t i) {
            tiles_[opened_[i]].frame = add_tile(mesh_, *surface_, box_of(opened_[i]), context_.settings.memory);
        });
        steps.add([this] {
            update_jumps(mesh_, *surface_, before_.get(), changed_);
            before_.reset();
            changed_.clear();
            opened_.clear();
        });
    }

    Context& context_;
    std::unique_ptr<Builder> ground_;
    LiveMesh mesh_;
    /// By `Part::serial`.
    std::unordered_map<std::uint64_t, BakedGraph> parts_;
    std::multimap<std::uint64_t, Box> link_ends_;
    std::map<TileKey, Tile> tiles_;
    /// The most of any part so far. They bound searches, and have no bearing on the result.
    double longest_link_ = 0, most_reach_ = 0;

    // Of the running update. The boxes are made of whole tiles.
    std::shared_ptr<const Layer> surface_, before_;
    std::vector<Box> changed_;
    std::vector<TileKey> opened_;
};

}  // namespace
}  // namespace navbake::world::graph

std::unique_ptr<navbake::world::Builder> navbake::world::make_graph_builder(const Layer& empty, Context& context) {
    return std::make_unique<graph::GraphBuilder>(empty, context);
}
