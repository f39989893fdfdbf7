#include "merge/flight/stages.hpp"

#include "fly/boxes.hpp"
#include "fly/cell_shapes.hpp"
#include "support/parallel.hpp"

namespace navbake::merge {
namespace {

/// A box is split while it would become more cells than this.
constexpr std::size_t kMostCells = 6;

/// The box round one part, in the lattice. Space is open beyond any one of its sides.
struct Keepout {
    Box bounds;
    /// Each is the half-space beyond a side.
    std::array<Plane, 6> beyond;
};

struct OpenCell {
    IntBox box;
    std::vector<Cut> cuts;
};

/// The largest cut with a quantized normal that keeps `box` inside `plane`.
Cut cut_within(const Plane& plane, const IntBox& box) {
    const PackedNormal normal = pack_normal(plane.normal);
    const Vec3 direction = to_vec(normal_direction(normal));
    // Over the box, the true plane is ahead of the quantized one by at most this.
    const Vec3 error = plane.normal - normalized(direction), size = to_vec(box.size());
    const double ahead = dot(max(error, {}), size);
    return {floor_to_int((-plane.excess(to_vec(box.lo)) - ahead) * length(direction)), normal};
}

class OpenSpaceFiller {
public:
    [[nodiscard]] static std::vector<OpenCell> fill(const IntBox& box, std::span<const Keepout* const> candidates) {
        std::vector<const Keepout*> near;
        std::vector<std::vector<Plane>> choices;
        std::size_t combinations = 1;
        for (const Keepout* keepout : candidates) {
            std::optional<std::vector<Plane>> sides = sides_crossing(*keepout, to_box(box));
            if (!sides) continue;
            if (sides->empty()) return {};
            near.push_back(keepout);
            combinations = std::min(combinations * sides->size(), kMostCells * kMostCells + 1);
            choices.push_back(std::move(*sides));
        }

        // Quantizing a normal costs a hundredth of a box's size, which must stay within the overlap with the parts.
        const int axis = largest_axis(box.size()), longest = box.size()[axis];
        const auto is_slanted = [](const auto& sides) {
            return std::any_of(sides.begin(), sides.end(), [](const Plane& side) {
                return abs(side.normal)[largest_axis(abs(side.normal))] < 1 - tolerance::kExactRatio;
            });
        };
        const bool is_exact_enough = longest <= 96 || std::none_of(choices.begin(), choices.end(), is_slanted);
        const bool fits =
            choices.size() <= kMaxCuts && combinations <= (longest <= 8 ? kMostCells * kMostCells : kMostCells);
        if (fits && is_exact_enough) return combine(box, choices);
        if (longest <= 2) return {};  // so small a box is within the parts' own volumes

        std::array halves{box, box};
        halves[0].hi[axis] = halves[1].lo[axis] = box.lo[axis] + longest / 2;
        std::array<std::vector<OpenCell>, 2> cells;
        const auto fill_half = [&](std::size_t i) { cells[i] = fill(halves[i], near); };
        if (near.size() > 16) {
            parallel_for(2, fill_half);
        } else {
            for (const std::size_t half : {0, 1}) fill_half(half);
        }
        std::move(cells[1].begin(), cells[1].end(), std::back_inserter(cells[0]));
        return std::move(cells[0]);
    }

private:
    /// Nothing if the keepout misses the box.
    static std::optional<std::vector<Plane>> sides_crossing(const Keepout& keepout, const Box& box) {
        if (!keepout.bounds.touches(box)) return std::nullopt;
        std::vector<Plane> sides;
        for (const Plane& side : keepout.beyond) {
            const double middle = side.excess(box.centre()), spread = dot(abs(side.normal), box.size()) / 2;
            if (middle + spread <= 0) return std::nullopt;
            if (middle - spread < 0) sides.push_back(side);
        }
        return sides;
    }

    /// A cell for each way to be beyond one side of every keepout.
    static std::vector<OpenCell> combine(const IntBox& box, std::span<const std::vector<Plane>> choices) {
        std::vector<OpenCell> cells{{box}};
        for (const std::vector<Plane>& sides : choices) {
            std::vector<OpenCell> narrowed;
            for (const OpenCell& cell : cells) {
                for (const Plane& side : sides) {
                    OpenCell next = cell;
                    next.cuts.push_back(cut_within(side, box));
                    if (format::CellShape(box, next.cuts).volume() > 2) narrowed.push_back(std::move(next));
                }
            }
            cells = std::move(narrowed);
        }
        return cells;
    }
};

}  // namespace

void fill_open_space(blob::Layer& layer, const Collision& collision) {
    const Vec3 extent = layer.bounds.size();
    const double step = std::max(layer.agent.cell, extent[largest_axis(extent)] / (kLatticeMax - 16));
    // Two more steps each way leave a free shell inside the bounds.
    const IntBox limit{{}, ceil_to_int(extent / step) + Int3::all(4)};
    const Transform to_layer =
        Transform::translation(layer.bounds.lo - Vec3::all(2 * step)) * Transform::scaling(Vec3::all(step));
    layer.bounds = to_layer(to_box(limit));

    std::vector<Keepout> keepouts;
    for (const Collision::Instance& instance : collision.instances()) {
        const Transform to_lattice = to_layer.inverse() * instance.to_layer;
        const Box box = instance.local_bounds.grown(layer.agent.radius + step / 100);
        Keepout& keepout = keepouts.emplace_back(Keepout{to_lattice(box)});
        for (int side = 0; side < 6; ++side) {
            Vec3 inwards;
            inwards[side / 2] = side % 2 == 0 ? 1 : -1;
            const Vec3 normal = normalized(to_lattice.direction(inwards));
            keepout.beyond[side] = {normal, dot(normal, to_lattice(side % 2 == 0 ? box.lo : box.hi))};
        }
    }
    std::vector<const Keepout*> all;
    all.reserve(keepouts.size());
    for (const Keepout& keepout : keepouts) all.push_back(&keepout);

    blob::Piece piece;
    for (const OpenCell& cell : OpenSpaceFiller::fill(limit, all)) {
        piece.boxes.push_back(cell.box);
        piece.cuts.add(cell.cuts);
    }
    const Lists<std::uint32_t> touching = fly::link_boxes(piece.boxes);
    const auto links = parallel_map(touching.size(), [&](std::size_t i) {
        const format::CellShape own = fly::shape_of(piece, std::uint32_t(i));
        std::vector<RegionId> open(touching[i].begin(), touching[i].end());
        std::erase_if(open, [&](RegionId other) { return !fly::share_portal(own, fly::shape_of(piece, other)); });
        return open;
    });
    for (const std::vector<RegionId>& list : links) piece.links.add(list);
    if (piece.size() == 0) return;
    layer.frames.push_back({to_layer, std::uint32_t(layer.pieces.size()), layer.frames.front().part, true});
    layer.pieces.push_back(std::move(piece));
}

}  // namespace navbake::merge
