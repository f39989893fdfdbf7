#include "merge/flight/stages.hpp"

#include "fly/areas.hpp"
#include "fly/boxes.hpp"
#include "fly/lattice_volumes.hpp"
#include "fly/subdivide.hpp"
#include "support/parallel.hpp"
#include "voxel/rasterize.hpp"

namespace navbake::merge {
namespace {

/// In cells. Covers the rounding of stored collision geometry to single precision.
constexpr double kRounding = 2 * tolerance::kNegligible;

using fly::bounds_of_boxes, fly::LatticeVolumes;

LatticeVolumes volumes_near(const blob::Layer& layer, const blob::Frame& frame,
                            std::span<const blob::AreaVolume> volumes) {
    const double radius = layer.agent.radius / length(frame.to_layer.x);
    const Box reach = frame.to_layer(to_box(bounds_of_boxes(layer.pieces[frame.piece].boxes)).grown(radius));
    const Transform to_lattice = frame.to_layer.inverse();
    std::vector<LatticeVolumes::Volume> near;
    for (std::uint32_t index = 0; index < volumes.size(); ++index) {
        if (!volumes[index].bounds.touches(reach)) continue;
        near.push_back({index});
        for (const Triangle& triangle : volumes[index].triangles) near.back().triangles.push_back(to_lattice(triangle));
    }
    return {std::move(near), radius};
}

/// Finds what other parts leave free of the cells of one frame.
class Carver {
public:
    Carver(const blob::Layer& layer, const blob::Frame& frame, const Collision& collision) : frame_(frame) {
        grid_.size = fly::bounds_of_boxes(layer.pieces[frame.piece].boxes).hi;
        const double radius = layer.agent.radius / length(frame.to_layer.x) + kRounding;
        const std::vector<Triangle> triangles = foreign_triangles(collision, radius);
        if (triangles.empty()) return;
        const voxel::Occupancy occupancy(grid_, triangles, {}, radius);
        tiles_ = parallel_map(grid_.tile_count(), [&](std::size_t i) { return occupancy.tile(i); });
    }

    /// Appends the free boxes of `whole` to an empty list, and returns whether anything was taken from it.
    bool carve(const IntBox& whole, std::vector<IntBox>& boxes) {
        bool is_touched = false;
        if (!tiles_.empty())
            grid_.for_each_tile(whole,
                                [&](std::uint32_t tile) { is_touched |= tiles_[tile].any(within(tile, whole)); });
        if (!is_touched) {
            boxes.push_back(whole);
            return false;
        }

        int tile_count = 0;
        grid_.for_each_tile(whole, [&](std::uint32_t tile) {
            const std::size_t first = boxes.size();
            scratch_.copy(tiles_[tile], within(tile, whole));
            fly::cover_with_boxes(scratch_, within(tile, whole), boxes);
            for (IntBox& box : std::span(boxes).subspan(first)) box = box.moved(grid_.tile_box(tile).lo);
            ++tile_count;
        });
        if (tile_count > 1) fly::fuse_boxes(boxes);
        return true;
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

    const blob::Frame& frame_;
    voxel::Grid grid_;
    std::vector<voxel::Tile> tiles_;
    /// Reused from cell to cell.
    voxel::Tile scratch_;
};

}  // namespace

void carve_cells(blob::Layer& layer, const Collision& collision, std::span<const blob::AreaVolume> volumes) {
    fly::subdivide_cells(layer, 0, [&](const blob::Frame& frame) -> fly::CellDivider {
        return [&piece = layer.pieces[frame.piece], carver = Carver(layer, frame, collision),
                placed = volumes_near(layer, frame, volumes)](std::uint32_t cell,
                                                                     std::vector<IntBox>& boxes) mutable {
            const bool is_carved = carver.carve(piece.boxes[cell], boxes);
            placed.split(boxes);
            return is_carved || boxes.size() > 1;
        };
    });
}

}  // namespace navbake::merge
