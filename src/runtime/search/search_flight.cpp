// How `Search` crosses cells. A large cell has a hundred neighbours, and few of them lead towards the goal. So it
// queues only the best, and one node that stands for the rest: partial expansion (Yoshizumi, Miura and Ishida, 2000).

#include "format/cell.hpp"
#include "runtime/path/overlap_crossing.hpp"
#include "runtime/search/search.hpp"

namespace navbake::runtime {
namespace {

/// Weighted A* (Pohl, 1970). Open space is full of nearly equal routes, and pulling the path tight afterwards removes
/// most of the difference between them.
constexpr double kHeuristicWeight = 1.075;

}  // namespace

void Search::cross_overlap(std::uint32_t parent, const StoredJoin& portal) {
    const Node& from = nodes_[parent];
    const Found found = open_.find(key_of(portal.to));
    if (open_.is_done(found)) return;

    // The box of the next cell bounds the estimate, which often saves finding the crossing.
    const Region next = layer_->region(portal.to);
    const Box box = to_box(next.piece().boxes[next.index].value());
    const double metre = length(next.frame.to_layer.x) * lowest_cost_;
    const auto gap = [&](Vec3 p) { return std::sqrt(distance_squared(box, next.frame.to_lattice(p))) * metre; };
    const double beyond = gap(goal_.point);
    const double least = std::max(remaining(from.point), gap(from.point) + beyond) + beyond * (kHeuristicWeight - 1);
    if (!open_.improves(found, from.cost + least) || !may_enter(portal.from, portal.to)) return;

    const Vec3 point = short_crossing(*layer_, layer_->join(portal), from.point, goal_.point);
    const double cost = cost_to(parent, point);
    offer(found, {point, cost, parent, portal.to, index_of_join(*layer_, portal), Entry::join},
          cost + remaining(point) * kHeuristicWeight);
}

inline bool Search::cross_face(std::uint32_t node, const Region& cell, const FaceBlock& block, std::size_t slot) {
    const RegionId next = block.next[slot];
    const Found found = open_.find(key_of(next));
    if (open_.is_done(found)) return false;
    const Node& from = nodes_[node];
    if ((!layer_->volumes.empty() || layer_->areas.size() > 1) && !may_enter(from.region, next)) return false;

    const Frame& frame = cell.frame;
    const Box face = block.face(slot);
    const Vec3 here = frame.to_lattice(from.point), goal = frame.to_lattice(goal_.point);
    const Vec3 is_flat{face.lo.x == face.hi.x ? 1.0 : 0, face.lo.y == face.hi.y ? 1.0 : 0,
                       face.lo.z == face.hi.z ? 1.0 : 0};
    const double before = dot(abs(here - face.lo), is_flat), beyond = dot(abs(goal - face.lo), is_flat);
    const Vec3 on_face = face.clamp(lerp(here, goal, before > 0 ? before / (before + beyond) : 0));

    Node value{.point = frame.to_layer(on_face), .parent = node, .region = next, .entry = Entry::link};
    const double own_price = payable(filter_->cost_in(*layer_, cell));
    const auto estimate = [&] {
        value.cost = from.cost + distance(from.point, value.point) * own_price;
        return value.cost + distance(value.point, goal_.point) * lowest_cost_ * kHeuristicWeight;
    };
    // Cuts can only lengthen the way, so the costly work of clipping the portal is often not needed.
    const double uncut = estimate();
    if (!open_.improves(found, uncut)) return false;
    const auto keeps_point = [&](const Region& region) {
        return region.piece().cuts.empty() ||
               std::ranges::all_of(region.piece().cuts_of(region.index), [&](const Cut& cut) {
                   return cut.plane(region.piece().boxes[region.index].value()).excess(on_face) <= 0;
               });
    };
    const Region other = layer_->region(next);
    if (keeps_point(cell) && keeps_point(other)) return offer(found, value, uncut);
    const Polygon portal = portal_between(cell, other);
    if (portal.empty()) return false;
    value.point = best_crossing(portal.corners(), normalized(portal.area_normal()), from.point, goal_.point);
    const double cut = estimate();
    return offer(found, value, cut);
}

[[gnu::flatten]] void Search::expand_cell(std::uint32_t node) {
    const Region cell = layer_->region(nodes_[node].region);
    const std::span<const FaceBlock> blocks = cells_.of(cell);
    const std::size_t first = ranks_.size();
    const bool has_room = first + blocks.size() <= ranks_.capacity() || ranks_.capacity() < open_.most() / 2;
    if (blocks.size() < 2 || goal_.region == kNoRegion || !has_room) {
        for (const FaceBlock& block : blocks) {
            for (std::size_t slot = 0; slot < FaceBlock::kSize && block.next[slot] != kNoRegion; ++slot)
                cross_face(node, cell, block, slot);
        }
        return;
    }
    ranks_.resize(first + blocks.size());
    const double price = payable(filter_->cost_in(*layer_, cell));
    rank_faces(blocks, cell.frame.to_lattice(nodes_[node].point), cell.frame.to_lattice(goal_.point),
               float(lowest_cost_ * kHeuristicWeight / price), {ranks_.data() + first, blocks.size()});
    const Node rest{.parent = node, .region = kNoRegion, .index = std::uint32_t(first)};
    if (const std::optional<double> estimate = cross_best_face(rest, cell, blocks))
        offer(open_.find({kRest, node}), rest, *estimate);
}

void Search::expand_rest(std::uint32_t node) {
    const Node rest = nodes_[node];
    const Region cell = layer_->region(nodes_[rest.parent].region);
    if (const std::optional<double> estimate = cross_best_face(rest, cell, cells_.of(cell)))
        open_.reopen(node, *estimate);
}

[[gnu::flatten]] std::optional<double> Search::cross_best_face(const Node& rest, const Region& cell,
                                                               std::span<const FaceBlock> blocks) {
    const std::span ranks(ranks_.data() + rest.index, blocks.size());
    for (bool is_queued = false;;) {
        const float best = least_of(ranks);
        if (best == FaceBlock::kNever) return std::nullopt;
        const std::size_t face = face_of(best, blocks.size()), at = face / FaceBlock::kSize,
                          slot = face % FaceBlock::kSize;
        if (is_queued && !open_.is_done(open_.find(key_of(blocks[at].next[slot])))) {
            const double cell_price = length(cell.frame.to_layer.x) * payable(filter_->cost_in(*layer_, cell));
            return nodes_[rest.parent].cost + best * cell_price;
        }
        ranks[at][slot] = FaceBlock::kNever;
        is_queued = is_queued || cross_face(rest.parent, cell, blocks[at], slot);
    }
}

}  // namespace navbake::runtime
