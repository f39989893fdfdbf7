#include "merge/flight/stages.hpp"

#include "blob/finish.hpp"
#include "fly/boxes.hpp"
#include "merge/flight/cells.hpp"
#include "support/parallel.hpp"
#include "voxel/rasterize.hpp"

namespace navbake::merge {
namespace {

/// In cells. Covers the rounding of stored collision geometry to single precision.
constexpr double kRounding = 2 * tolerance::kNegligible;

struct Carved {
    std::vector<std::uint32_t> removed;
    blob::Piece remainder;
    /// From a cell of the remainder to one of the part's own.
    std::vector<Seam> seams;
};

class Carver {
public:
    Carver(const blob::Piece& piece, const blob::Frame& frame)
        : piece_(piece), frame_(frame), is_removed_(piece.size()) {
        for (const IntBox& box : piece.boxes) grid_.size = max(grid_.size, box.hi);
    }

    Carved run(const Collision& collision, double metres) {
        const double radius = metres / length(frame_.to_layer.x) + kRounding;
        const std::vector<Triangle> triangles = foreign_triangles(collision, radius);
        if (triangles.empty()) return {};
        const voxel::Occupancy occupancy(grid_, triangles, {}, radius);
        std::vector<voxel::Tile> tiles =
            parallel_map(grid_.tile_count(), [&](std::size_t i) { return occupancy.tile(i); });

        for (std::uint32_t cell = 0; cell < piece_.size(); ++cell) {
            grid_.for_each_tile(piece_.boxes[cell], [&](std::uint32_t tile) {
                if (tiles[tile].any(within(tile, piece_.boxes[cell]))) is_removed_[cell] = true;
            });
            if (is_removed_[cell]) result_.removed.push_back(cell);
        }
        for (const std::uint32_t cell : result_.removed) keep_free_part(cell, tiles);
        link();
        return std::move(result_);
    }

private:
    /// The triangles of other parts that may reach the piece, in its lattice.
    [[nodiscard]] std::vector<Triangle> foreign_triangles(const Collision& collision, double radius) const {
        const Box reach = to_box({{}, grid_.size}).grown(radius);
        const Transform to_lattice = frame_.to_layer.inverse();
        std::vector<Triangle> triangles;
        collision.for_each_instance(frame_.to_layer(reach), [&](const Collision::Instance& other) {
            if (other.part == frame_.part) return;
            const Transform into = to_lattice * other.to_layer;
            const TriangleTree& tree = collision.triangles_of(other);
            tree.for_each((other.to_shape * frame_.to_layer)(reach), [&](std::uint32_t i) {
                if (const Triangle t = into(tree.triangles()[i]); bounds_of(t).touches(reach)) triangles.push_back(t);
            });
        });
        return triangles;
    }

    [[nodiscard]] IntBox within(std::uint32_t tile, const IntBox& box) const {
        const IntBox place = grid_.tile_box(tile);
        return intersection(box, place).moved(-place.lo);
    }

    void keep_free_part(std::uint32_t cell, const std::vector<voxel::Tile>& tiles) {
        const IntBox& whole = piece_.boxes[cell];
        boxes_.clear();
        int tile_count = 0;
        grid_.for_each_tile(whole, [&](std::uint32_t tile) {
            const std::size_t first = boxes_.size();
            scratch_.copy(tiles[tile], within(tile, whole));
            fly::cover_with_boxes(scratch_, within(tile, whole), boxes_);
            for (IntBox& box : std::span(boxes_).subspan(first)) box = box.moved(grid_.tile_box(tile).lo);
            ++tile_count;
        });
        if (tile_count > 1) fly::fuse_boxes(boxes_);

        for (const IntBox& box : boxes_) {
            cuts_.clear();
            for (const Cut& cut : piece_.cuts[cell]) {
                const Int3 n = normal_direction(cut.normal), shift = box.lo - whole.lo, size = box.size();
                const Cut moved{cut.offset - n.x * shift.x - n.y * shift.y - n.z * shift.z, cut.normal};
                if (std::max(n.x, 0) * size.x + std::max(n.y, 0) * size.y + std::max(n.z, 0) * size.z > moved.offset)
                    cuts_.push_back(moved);
            }
            if (!cuts_.empty() && CellShape(box, cuts_).volume() < 0.01) continue;
            result_.remainder.boxes.push_back(box);
            result_.remainder.cuts.add(cuts_);
            origins_.push_back(cell);
        }
    }

    /// Two cells may be linked only if the cells that they came from were one, or were linked.
    void link() {
        blob::Piece& remainder = result_.remainder;
        const std::size_t count = remainder.boxes.size();
        std::vector<IntBox> boxes = remainder.boxes;
        for (std::uint32_t cell = 0; cell < piece_.size(); ++cell) {
            const auto links = piece_.links[cell];
            if (is_removed_[cell] ||
                std::none_of(links.begin(), links.end(), [&](RegionId other) { return is_removed_[other]; }))
                continue;
            boxes.push_back(piece_.boxes[cell]);
            origins_.push_back(cell);
        }
        const Lists<std::uint32_t> touching = fly::link_boxes(boxes);
        for (std::uint32_t i = 0; i < count; ++i) {
            const CellShape own = shape_of(remainder, i);
            const auto were_linked = piece_.links[origins_[i]];
            for (const std::uint32_t other : touching[i]) {
                const std::uint32_t origin = origins_[other];
                if (origin != origins_[i] &&
                    std::find(were_linked.begin(), were_linked.end(), origin) == were_linked.end())
                    continue;
                if (!share_portal(own, other < count ? shape_of(remainder, other) : shape_of(piece_, origin))) continue;
                if (other < count) {
                    remainder.links.items.push_back(other);
                } else {
                    result_.seams.push_back({i, origin});
                }
            }
            remainder.links.close();
        }
    }

    const blob::Piece& piece_;
    const blob::Frame& frame_;
    voxel::Grid grid_;
    std::vector<bool> is_removed_;
    /// The part's cell that each new cell came from.
    std::vector<std::uint32_t> origins_;
    Carved result_;

    // Reused from cell to cell.
    voxel::Tile scratch_;
    std::vector<IntBox> boxes_;
    std::vector<Cut> cuts_;
};

}  // namespace

void carve_cells(blob::Layer& layer, const Collision& collision) {
    const std::vector<RegionId> firsts = blob::first_regions(layer);
    std::vector<Carved> carved = parallel_map(layer.frames.size(), [&](std::size_t i) {
        return Carver(layer.pieces[layer.frames[i].piece], layer.frames[i]).run(collision, layer.agent.radius);
    });

    RegionId next = firsts.back();
    for (std::size_t i = 0; i < carved.size(); ++i) {
        for (const std::uint32_t cell : carved[i].removed) layer.removed.push_back(firsts[i] + cell);
        if (carved[i].remainder.size() == 0) continue;
        for (const Seam& seam : carved[i].seams) {
            layer.seams.push_back({next + seam.from, firsts[i] + seam.to});
            layer.seams.push_back({firsts[i] + seam.to, next + seam.from});
        }
        next += carved[i].remainder.size();
        layer.frames.push_back(
            {layer.frames[i].to_layer, std::uint32_t(layer.pieces.size()), layer.frames[i].part, true});
        layer.pieces.push_back(std::move(carved[i].remainder));
    }
}

}  // namespace navbake::merge
