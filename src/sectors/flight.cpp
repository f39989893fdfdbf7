// The frames of a flight bake share one lattice. Its sectors keep it, so their cells meet face to face.

#include "format/cell.hpp"
#include "sectors/stages.hpp"

namespace navbake::sectors {
namespace {

format::CellShape shape_of(const blob::Piece& piece, RegionId cell) { return {piece.boxes[cell], piece.cuts[cell]}; }

/// A cell's cuts, for a smaller box. Those that no longer remove anything are left out.
std::vector<Cut> cuts_within(std::span<const Cut> cuts, const IntBox& box, const IntBox& smaller) {
    std::vector<Cut> kept;
    for (Cut cut : cuts) {
        cut.offset -= round_to_int(dot(to_vec(normal_direction(cut.normal)), to_vec(smaller.lo - box.lo)));
        bool removes = false;
        for (int corner = 0; corner < 8; ++corner)
            removes |= cut.plane(smaller).excess(to_vec(smaller.corner(corner))) > 0;
        if (removes) kept.push_back(cut);
    }
    return kept;
}

class CellCutter {
public:
    CellCutter(const format::Layer& whole, double size)
        : whole_(whole),
          frame_(whole.frames.front()),
          across_x_{.size = size, .origin = frame_.to_layer.origin.x, .step = frame_.to_layer.x.x},
          across_z_{.size = size, .origin = frame_.to_layer.origin.z, .step = frame_.to_layer.z.z} {}

    CutLayer cut() {
        for (RegionId id = 0; id < whole_.id_count; ++id) {
            if (whole_.exists(id)) add_parts(whole_.region(id));
            cut_.fragments.close();
        }
        // A sector's cells are in the order of their sources.
        for (RegionId id = 0; id < whole_.id_count; ++id) {
            for (const Fragment& fragment : cut_.fragments[id]) add_links(id, fragment);
        }
        return std::move(cut_);
    }

private:
    /// On the lattice.
    [[nodiscard]] Box column(Square square) const {
        const auto [x, z] = square;
        return {{across_x_.line(x), 0, across_z_.line(z)}, {across_x_.line(x + 1), kLatticeMax, across_z_.line(z + 1)}};
    }

    void add_parts(const format::Region& cell) {
        const IntBox box = cell.piece().boxes[cell.index].value();
        for (int x = across_x_.index_at(box.lo.x); across_x_.line(x) < box.hi.x; ++x) {
            for (int z = across_z_.index_at(box.lo.z); across_z_.line(z) < box.hi.z; ++z) add_part(cell, box, {x, z});
        }
    }

    void add_part(const format::Region& cell, const IntBox& box, Square square) {
        const Box inside = intersection(to_box(box), column(square));
        const IntBox part{floor_to_int(inside.lo), floor_to_int(inside.hi)};
        const std::vector<Cut> cuts = cuts_within(cell.piece().cuts_of(cell.index), box, part);
        if (!part.has_volume() || format::CellShape(part, cuts).volume() <= tolerance::kArea) return;

        blob::Layer& layer = cut_.sectors[square].layer;
        if (layer.pieces.empty()) {
            layer.pieces.emplace_back();
            layer.frames.push_back({frame_.to_layer});
            layer.bounds = intersection(whole_.bounds, frame_.to_layer(column(square)));
        }
        blob::Piece& piece = layer.pieces.front();
        Fragment fragment{.square = square, .region = RegionId(piece.boxes.size())};
        const Box placed = frame_.to_layer(inside);
        for (const int axis : {0, 2}) {
            if (part.lo[axis] > box.lo[axis]) fragment.limits.lo[axis] = placed.lo[axis];
            if (part.hi[axis] < box.hi[axis]) fragment.limits.hi[axis] = placed.hi[axis];
        }
        cut_.fragments.items.push_back(fragment);
        piece.boxes.push_back(part);
        piece.cuts.add(cuts);
        piece.areas.push_back(cell.area());
    }

    void add_links(RegionId id, const Fragment& fragment) {
        blob::Piece& piece = cut_.sectors[fragment.square].layer.pieces.front();
        const auto meets = [&](RegionId other) {
            // Both directions of a link are tested the same way.
            const RegionId a = std::min(fragment.region, other), b = std::max(fragment.region, other);
            if (!share_face(piece.boxes[a], piece.boxes[b])) return false;
            return length(portal_between(shape_of(piece, a), shape_of(piece, b), 0).area_normal()) > tolerance::kArea;
        };
        whole_.for_each_neighbour(whole_.region(id), [&](const format::Region& next) {
            const std::span<const Fragment> others = cut_.fragments[next.id()];
            const auto other = std::ranges::lower_bound(others, fragment.square, {}, &Fragment::square);
            if (other != others.end() && other->square == fragment.square && meets(other->region))
                piece.links.items.push_back(other->region);
        });
        piece.links.close();
    }

    const format::Layer& whole_;
    const format::Frame& frame_;
    Borders across_x_, across_z_;
    CutLayer cut_;
};

}  // namespace

CutLayer cut_flight(const format::Layer& whole, double size) { return CellCutter(whole, size).cut(); }

}  // namespace navbake::sectors
