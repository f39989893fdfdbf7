#include "merge/overlaps.hpp"

#include <map>
#include <unordered_set>

#include "blob/finish.hpp"
#include "geometry/box_tree.hpp"
#include "merge/cells.hpp"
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

struct Meeting {
    RegionId from, to;
    Vec3 point;
    /// The volume of the smaller cell's box.
    double room;

    friend auto operator<=>(const Meeting&, const Meeting&) = default;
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
        std::vector<Meeting> meetings;
        std::vector<LooseEnd> loose_ends;
        /// By side.
        std::array<Mouth, 6> mouths;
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
            const CellShape shape = shape_of(piece, cell);
            for (int side = 0; side < 6; ++side) {
                const int axis = side / 2;
                if (side % 2 == 0 ? box.lo[axis] != volume.lo[axis] : box.hi[axis] != volume.hi[axis]) continue;
                Vec3 outwards;
                outwards[axis] = side % 2 == 0 ? -1 : 1;
                spread(shape, side, [&](Vec3 local) {
                    if (!shape.holds(local, kLeastDepth)) return;
                    const LooseEnd end{id, frame.to_layer(local)};
                    if (meet(frame.part, end, box.volume(), found.meetings)) return;
                    found.loose_ends.push_back(end);
                    if (const auto open = open_space_ahead(end.point, frame.to_layer.direction(outwards)))
                        found.mouths[side].emplace_back(end, *open);
                });
            }
        }
        return found;
    }

private:
    template <class Visit>
    static void spread(const CellShape& shape, int side, Visit&& visit) {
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
                if (candidate > best && !removed_[candidate.second] && shape_of(piece, cell).holds(local, kLeastDepth))
                    best = candidate;
            });
        });
        return best;
    }

    [[nodiscard]] std::pair<double, RegionId> open_space_at(Vec3 point) const {
        return largest_at(point, [&](std::uint32_t f) { return f >= first_open_frame_; });
    }

    /// One other cell is enough to go on in, and the largest gives the straightest routes. Open space is met in any
    /// case, or two parts whose rims coincide would meet only each other.
    bool meet(std::uint32_t own_part, const LooseEnd& at, double volume, std::vector<Meeting>& meetings) const {
        const auto open = open_space_at(at.point),
                   other = largest_at(at.point, [&](std::uint32_t f) {
                       return f < first_open_frame_ && layer_.frames[f].part != own_part;
                   });
        const auto add = [&](std::pair<double, RegionId> cell) {
            meetings.push_back({std::min(at.region, cell.second), std::max(at.region, cell.second), at.point,
                                std::min(volume, cell.first)});
        };
        if (open.second != kNoRegion) add(open);
        if (other.first > open.first) add(other);
        return open.first > 0 || other.first > 0;
    }

    /// Looks ever further, in multiples of `step`.
    [[nodiscard]] std::optional<LooseEnd> open_space_ahead(Vec3 from, Vec3 step) const {
        for (; layer_.open_outside && layer_.bounds.contains(from + step); step = step * 1.5) {
            if (const RegionId id = open_space_at(from + step).second; id != kNoRegion)
                return LooseEnd{id, from + step};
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

/// Carving leaves swarms of small cells on a rim. A few of their meetings serve all, and the rest only take up bytes.
void thin_out(std::vector<Meeting>& meetings, const blob::Layer& layer) {
    std::stable_sort(meetings.begin(), meetings.end(),
                     [](const Meeting& a, const Meeting& b) { return a.room > b.room; });
    const Components::Labels labels = blob::label_components(layer);
    Components joined(labels.count);
    std::unordered_set<std::uint64_t> served;
    std::erase_if(meetings, [&](const Meeting& meeting) {
        const Int3 cube = floor_to_int((meeting.point - layer.bounds.lo) / (kSmall * layer.agent.cell));
        const bool is_first =
            served.insert(std::uint64_t(cube.x) << 42 ^ std::uint64_t(cube.y) << 21 ^ std::uint64_t(cube.z)).second;
        const bool connects = joined.join(labels.of[meeting.from], labels.of[meeting.to]);
        return !is_first && !connects && meeting.room < kSmall * kSmall * kSmall;
    });
}

}  // namespace

Rims join_overlaps(blob::Layer& layer, std::size_t first_open_frame) {
    constexpr std::uint32_t kBatch = 256;
    std::vector<std::array<std::uint32_t, 3>> batches;
    for (std::uint32_t f = 0; f < first_open_frame; ++f) {
        const std::uint32_t size = layer.pieces[layer.frames[f].piece].size();
        for (std::uint32_t first = 0; first < size; first += kBatch)
            batches.push_back({f, first, std::min(size, first + kBatch)});
    }
    const OverlapFinder finder(layer, first_open_frame);
    std::vector<Meeting> meetings;
    Rims rims;
    std::map<std::pair<std::uint32_t, int>, Mouth> mouths;
    const auto found = parallel_map(
        batches.size(), [&](std::size_t i) { return finder.search(batches[i][0], batches[i][1], batches[i][2]); });
    for (std::size_t i = 0; i < found.size(); ++i) {
        std::ranges::copy(found[i].meetings, std::back_inserter(meetings));
        std::ranges::copy(found[i].loose_ends, std::back_inserter(rims.loose_ends));
        for (int side = 0; side < 6; ++side) {
            for (const auto& way : found[i].mouths[side])
                mouths[{layer.frames[batches[i][0]].part, side}].push_back(way);
        }
    }
    for (auto& [side, mouth] : mouths) rims.mouths.push_back(std::move(mouth));

    thin_out(meetings, layer);

    // Both cells are convex, so the segment between two points that they share is a portal.
    std::sort(meetings.begin(), meetings.end());
    for (auto first = meetings.begin(); first != meetings.end();) {
        const auto last = std::find_if(first, meetings.end(),
                                       [&](const Meeting& m) { return m.from != first->from || m.to != first->to; });
        const auto furthest_from = [&](Vec3 p) {
            return std::max_element(first, last,
                                    [&](const Meeting& a, const Meeting& b) {
                                        return length_squared(a.point - p) < length_squared(b.point - p);
                                    })
                ->point;
        };
        const Vec3 a = furthest_from(first->point), b = furthest_from(a);
        layer.joins.push_back({first->from, first->to, a, b, a, b});
        layer.joins.push_back(layer.joins.back().reversed());
        first = last;
    }
    return rims;
}

}  // namespace navbake::merge
