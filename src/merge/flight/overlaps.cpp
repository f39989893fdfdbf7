#include "merge/flight/stages.hpp"

#include <map>
#include <unordered_set>

#include "blob/finish.hpp"
#include "fly/cell_shapes.hpp"
#include "geometry/box_tree.hpp"
#include "support/parallel.hpp"

namespace navbake::merge {
namespace {

// All in cells.
constexpr double kDepth = 0.25;
/// Enough that a point is still inside after rounding to single precision.
constexpr double kLeastDepth = 0.02;
constexpr double kSpacing = 12;
/// A large face gets no more than this many points each way, so time follows the number of cells.
constexpr int kMostAcross = 8;

/// Cells smaller than a cube of this side share one join for each such cube of space.
constexpr double kSmall = 8;

struct OverlapPortal {
    RegionId from, to;
    Vec3 point;
    /// The volume of the smaller cell's box.
    double room;

    friend auto operator<=>(const OverlapPortal&, const OverlapPortal&) = default;
};

class OverlapFinder {
public:
    OverlapFinder(const blob::Layer& layer, std::size_t first_open_frame)
        : layer_(layer),
          first_open_frame_(first_open_frame),
          firsts_(blob::first_regions(layer)),
          removed_(firsts_.back()) {
        for (const RegionId id : layer.removed) removed_[id] = true;
        trees_ = parallel_map(layer.pieces.size(),
                              [&](std::size_t i) { return BoxTree<std::int32_t>(layer.pieces[i].boxes); });
        for (const blob::Piece& piece : layer.pieces) {
            IntBox& extent = extents_.emplace_back();
            for (const IntBox& box : piece.boxes) extent.add(box);
        }
        std::vector<Box> bounds;
        for (const blob::Frame& frame : layer.frames) {
            bounds.push_back(frame.to_layer(to_box(extents_[frame.piece])));
            to_lattices_.push_back(frame.to_layer.inverse());
            if (frame.derived) continue;
            volumes_.resize(std::max<std::size_t>(volumes_.size(), frame.part + 1));
            volumes_[frame.part] = extents_[frame.piece];
        }
        frames_ = BoxTree<double>(bounds);
    }

    struct Found {
        std::vector<OverlapPortal> portals;
        std::vector<BoundarySample> samples;
        /// By side.
        std::array<Opening, 6> openings;
    };

    [[nodiscard]] Found search(std::size_t f, std::uint32_t first, std::uint32_t last) const {
        const blob::Frame& frame = layer_.frames[f];
        const blob::Piece& piece = layer_.pieces[frame.piece];
        Found found;
        for (std::uint32_t cell = first; cell < last; ++cell) {
            const RegionId id = firsts_[f] + cell;
            const IntBox& box = piece.boxes[cell];
            const IntBox& volume = volumes_[frame.part];
            if (removed_[id] || volume.grown(-1).contains(box)) continue;
            const format::CellShape shape = fly::shape_of(piece, cell);
            for (int side = 0; side < 6; ++side) {
                const int axis = side / 2;
                if (side % 2 == 0 ? box.lo[axis] != volume.lo[axis] : box.hi[axis] != volume.hi[axis]) continue;
                Vec3 outwards;
                outwards[axis] = side % 2 == 0 ? -1 : 1;
                spread(shape, side, [&](Vec3 local) {
                    if (!shape.holds(local, kLeastDepth)) return;
                    const BoundarySample end{id, frame.to_layer(local)};
                    if (add_portals(frame.part, end, box.volume(), found.portals)) return;
                    found.samples.push_back(end);
                    if (const auto open = open_space_ahead(end.point, frame.to_layer.direction(outwards)))
                        found.openings[side].emplace_back(end, *open);
                });
            }
        }
        return found;
    }

private:
    template <class Visit>
    static void spread(const format::CellShape& shape, int side, Visit&& visit) {
        const Polygon face = shape.face(side);
        if (face.empty()) return;
        const int axis = side / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
        Vec3 point = face.centre();
        point[axis] += side % 2 == 0 ? kDepth : -kDepth;
        visit(point);

        const Box bounds = face.bounds();
        const Int3 across = min(ceil_to_int(bounds.size() / kSpacing), Int3::all(kMostAcross));
        for (int i = 0; across[u] * across[v] > 1 && i < across[u] * across[v]; ++i) {
            const int column = i % across[u], row = i / across[u];
            point[u] = bounds.lo[u] + bounds.size()[u] * (column + 0.5) / across[u];
            point[v] = bounds.lo[v] + bounds.size()[v] * (row + 0.5) / across[v];
            visit(point);
        }
    }

    /// The volume and id of the largest cell that holds a point, among the frames that `is_wanted`.
    template <class IsWanted>
    [[nodiscard]] std::pair<double, RegionId> largest_at(Vec3 point, IsWanted&& is_wanted) const {
        std::pair<double, RegionId> best{0, kNoRegion};
        frames_.for_each({point, point}, [&](std::uint32_t f) {
            if (!is_wanted(f)) return;
            const blob::Frame& frame = layer_.frames[f];
            const blob::Piece& piece = layer_.pieces[frame.piece];
            const Vec3 local = to_lattices_[f](point);
            trees_[frame.piece].for_each({ceil_to_int(local), floor_to_int(local)}, [&](std::uint32_t cell) {
                const std::pair candidate{piece.boxes[cell].volume(), firsts_[f] + cell};
                if (candidate > best && !removed_[candidate.second] &&
                    fly::shape_of(piece, cell).holds(local, kLeastDepth))
                    best = candidate;
            });
        });
        return best;
    }

    [[nodiscard]] std::pair<double, RegionId> open_space_at(Vec3 point) const {
        return largest_at(point, [&](std::uint32_t f) { return f >= first_open_frame_; });
    }

    /// One other cell is enough to go on in, and the largest gives the straightest routes. Open space is met in any
    /// case, or two parts whose boundaries coincide would meet only each other.
    bool add_portals(std::uint32_t own_part, const BoundarySample& at, double volume,
                     std::vector<OverlapPortal>& portals) const {
        const auto open = open_space_at(at.point),
                   other = largest_at(at.point, [&](std::uint32_t f) {
                       return f < first_open_frame_ && layer_.frames[f].part != own_part;
                   });
        const auto add = [&](std::pair<double, RegionId> cell) {
            portals.push_back({std::min(at.region, cell.second), std::max(at.region, cell.second), at.point,
                               std::min(volume, cell.first)});
        };
        if (open.second != kNoRegion) add(open);
        if (other.first > open.first) add(other);
        return open.first > 0 || other.first > 0;
    }

    /// Looks ever further, in multiples of `step`.
    [[nodiscard]] std::optional<BoundarySample> open_space_ahead(Vec3 from, Vec3 step) const {
        for (; layer_.open_outside && layer_.bounds.contains(from + step); step = step * 1.5) {
            if (const RegionId id = open_space_at(from + step).second; id != kNoRegion)
                return BoundarySample{id, from + step};
        }
        return std::nullopt;
    }

    const blob::Layer& layer_;
    std::size_t first_open_frame_;
    std::vector<RegionId> firsts_;
    std::vector<bool> removed_;
    std::vector<BoxTree<std::int32_t>> trees_;
    std::vector<IntBox> extents_, volumes_;
    std::vector<Transform> to_lattices_;
    BoxTree<double> frames_;
};

/// Carving leaves many small cells on a boundary. A few of their portals serve all, and the rest only take up bytes.
void thin_out(std::vector<OverlapPortal>& portals, const blob::Layer& layer) {
    std::stable_sort(portals.begin(), portals.end(),
                     [](const OverlapPortal& a, const OverlapPortal& b) { return a.room > b.room; });
    const Components::Labels labels = blob::label_components(layer);
    Components joined(labels.count);
    std::unordered_set<std::uint64_t> served;
    std::erase_if(portals, [&](const OverlapPortal& portal) {
        const Int3 cube = floor_to_int((portal.point - layer.bounds.lo) / (kSmall * layer.agent.cell));
        const bool is_first =
            served.insert(std::uint64_t(cube.x) << 42 ^ std::uint64_t(cube.y) << 21 ^ std::uint64_t(cube.z)).second;
        const bool connects = joined.join(labels.of[portal.from], labels.of[portal.to]);
        return !is_first && !connects && portal.room < kSmall * kSmall * kSmall;
    });
}

}  // namespace

Boundaries join_overlaps(blob::Layer& layer, std::size_t first_open_frame) {
    constexpr std::uint32_t kBatch = 256;
    std::vector<std::array<std::uint32_t, 3>> batches;
    for (std::uint32_t f = 0; f < first_open_frame; ++f) {
        const std::uint32_t size = layer.pieces[layer.frames[f].piece].size();
        for (std::uint32_t first = 0; first < size; first += kBatch)
            batches.push_back({f, first, std::min(size, first + kBatch)});
    }
    const OverlapFinder finder(layer, first_open_frame);
    std::vector<OverlapPortal> portals;
    Boundaries boundaries;
    std::map<std::pair<std::uint32_t, int>, Opening> openings;
    const auto found = parallel_map(
        batches.size(), [&](std::size_t i) { return finder.search(batches[i][0], batches[i][1], batches[i][2]); });
    for (std::size_t i = 0; i < found.size(); ++i) {
        std::ranges::copy(found[i].portals, std::back_inserter(portals));
        std::ranges::copy(found[i].samples, std::back_inserter(boundaries.samples));
        for (int side = 0; side < 6; ++side) {
            for (const auto& way : found[i].openings[side])
                openings[{layer.frames[batches[i][0]].part, side}].push_back(way);
        }
    }
    for (auto& [side, opening] : openings) boundaries.openings.push_back(std::move(opening));

    thin_out(portals, layer);

    // Both cells are convex, so the segment between two points that they share is a portal.
    std::sort(portals.begin(), portals.end());
    for (auto first = portals.begin(); first != portals.end();) {
        const auto last = std::find_if(
            first, portals.end(), [&](const OverlapPortal& m) { return m.from != first->from || m.to != first->to; });
        const auto furthest_from = [&](Vec3 p) {
            return std::max_element(first, last,
                                    [&](const OverlapPortal& a, const OverlapPortal& b) {
                                        return length_squared(a.point - p) < length_squared(b.point - p);
                                    })
                ->point;
        };
        const Vec3 a = furthest_from(first->point), b = furthest_from(a);
        layer.joins.push_back({first->from, first->to, a, b, a, b});
        layer.joins.push_back(layer.joins.back().reversed());
        first = last;
    }
    return boundaries;
}

}  // namespace navbake::merge
