#include "world/flight/carve.hpp"

#include <algorithm>

#include "fly/boxes.hpp"
#include "fly/lattice_volumes.hpp"
#include "fly/stages.hpp"
#include "voxel/rasterize.hpp"
#include "world/flight/keepouts.hpp"

namespace navbake::world::flight {
namespace {

using Kind = Body::Kind;

/// In cells. Covers the rounding of stored collision geometry to single precision.
constexpr double kRoundingInCells = 2 * tolerance::kNegligible;
/// Fewer free boxes than this are kept as they are.
constexpr std::size_t kFewestToFit = 3;

/// Covers the voxels of `box` that keep `radius` from the triangles.
std::vector<IntBox> free_boxes(const IntBox& box, std::span<const Triangle> triangles, double radius) {
    if (triangles.empty()) return {box};
    if (const int axis = largest_axis(box.size()); box.size()[axis] > voxel::Tile::kSize) {
        std::array halves{box, box};
        halves[0].hi[axis] = halves[1].lo[axis] = box.centre()[axis];
        std::vector<IntBox> boxes = free_boxes(halves[0], triangles, radius);
        std::ranges::copy(free_boxes(halves[1], triangles, radius), std::back_inserter(boxes));
        fly::fuse_boxes(boxes);
        return boxes;
    }
    const IntBox limit = box.moved(-box.lo);
    const Transform to_tile = Transform::translation(-to_vec(box.lo));
    voxel::Tile taken;
    for (const Triangle& triangle : triangles) voxel::Obstacle(to_tile(triangle), radius).rasterize(limit, taken);
    if (taken.empty()) return {box};
    std::vector<IntBox> boxes;
    fly::cover_with_boxes(taken, limit, boxes);
    for (IntBox& free : boxes) free = free.moved(box.lo);
    return boxes;
}

/// Appends `cell` with the cuts of `other` too. Fails if that takes more cuts than a cell can have.
bool add_with_cuts(DraftCell cell, const DraftCell& other, std::vector<DraftCell>& cells) {
    for (int i = 0; i < other.cut_count(); ++i) {
        if (cell.cut_count() == kMaxCuts && !cell.tighten(cell.polytope())) return true;
        if (cell.cut_count() == kMaxCuts) return false;
        cell.add_cut(other.cut(i));
    }
    cells.push_back(cell);
    return true;
}

/// Carves one cell or tile.
class Carver {
public:
    /// `owner` is null for a tile.
    Carver(const Body* owner, const Transform& to_layer, const Transform& to_lattice, const DraftCell& cell,
           double radius)
        : owner_(owner),
          to_layer_(to_layer),
          to_lattice_(to_lattice),
          cell_(cell),
          radius_(radius / length(to_layer.x)) {}

    /// Returns whether any body may change the cell.
    bool gather(const Bodies& bodies) {
        const Box box = to_box(cell_.box);
        std::vector<const Body*> near;
        bodies.for_each(to_layer_(box), [&](const Body* body) {
            if (!body->is_baked_with(owner_) && CoreTest(*body, to_layer_, to_lattice_).touches(box))
                near.push_back(body);
        });
        std::ranges::sort(near, [](const Body* a, const Body* b) { return outranks(*a, *b); });

        for (const Body* body : near) {
            if (keeps_out_of(*body)) {
                keepouts_.emplace_back(*body, to_layer_, to_lattice_);
                if (!keepouts_.back().enters(cell_)) keepouts_.pop_back();
                continue;
            }
            if (body->part) solids_.push_back(body);
            add_volumes(*body);
        }
        // The cells of a part that `merge` has taken out of a blob are whole again.
        if (owner_ != nullptr && owner_->part->only) add_volumes(*owner_);
        return !keepouts_.empty() || !solids_.empty() || !volumes_.empty();
    }

    [[nodiscard]] std::optional<Remainder> carve() {
        const bool is_carved = !keepouts_.empty() || !triangles_near(cell_.box).empty();
        const IntBox owned = is_carved ? intersection(cell_.box, owned_box()) : cell_.box;
        if (!owned.has_volume()) return Remainder{};
        std::vector<DraftCell> free = is_carved ? free_cells(owned) : std::vector{cell_};
        std::erase_if(free, [&](const DraftCell& cell) { return is_lost(cell); });
        bool is_whole = keepouts_.empty() && free.size() == 1 && free[0].box == cell_.box &&
                        free[0].cut_count() == cell_.cut_count();

        const bool has_volumes = !volumes_.empty();
        const fly::LatticeVolumes volumes(std::move(volumes_), radius_);
        std::vector<DraftCell> cells;
        std::vector<Marks> marks;
        for (const DraftCell& cell : free) {
            std::vector<IntBox> boxes{cell.box};
            volumes.split(boxes);
            for (const IntBox& box : boxes) {
                subtract(cell.within(box), keepouts_, cells);
                if (has_volumes) marks.resize(cells.size(), volumes.marks_of(box));
            }
        }
        is_whole = is_whole && std::ranges::all_of(marks, &Marks::empty);
        return owner_ != nullptr && is_whole ? std::nullopt : std::optional(make_remainder(cells, marks, to_layer_));
    }

private:
    [[nodiscard]] bool keeps_out_of(const Body& body) const {
        if (body.kind == Kind::area) return false;
        if (owner_ == nullptr || body.kind == Kind::obstacle || body.kind == Kind::bare) return true;
        return owner_->kind == Kind::open && body.kind == Kind::open && outranks(body, *owner_);
    }

    void add_volumes(const Body& body) {
        const Box reach = to_layer_(to_box(cell_.box).grown(radius_));
        for (const Volume& volume : body.volumes) {
            if (!volume.bounds.touches(reach)) continue;
            std::vector<Triangle>& triangles =
                volumes_.emplace_back(fly::LatticeVolumes::Volume{volume.index}).triangles;
            for (const Triangle& triangle : volume.triangles) triangles.push_back(to_lattice_(triangle));
        }
    }

    /// Tiles cover what lies outside the core of an open part, except round an interior.
    [[nodiscard]] IntBox owned_box() const {
        const auto is_interior = [](const Body* body) { return body->kind == Kind::interior; };
        if (owner_ == nullptr || owner_->kind != Kind::open || std::ranges::any_of(solids_, is_interior))
            return cell_.box;
        const Box owned = CoreTest(*owner_, to_layer_, to_lattice_, owner_->slack).bounds();
        return {floor_to_int(owned.lo), ceil_to_int(owned.hi)};
    }

    /// Those of the solids that may come within the radius of the cell's part in `box`.
    [[nodiscard]] std::vector<Triangle> triangles_near(const IntBox& box) const {
        const double radius = radius_ + kRoundingInCells;
        const Box reach = to_box(box).grown(radius);
        std::vector<Triangle> triangles;
        const auto consider = [&](const Triangle& triangle, const CollisionShape& shape, std::uint32_t index) {
            if (!shape.blocks(index)) return;
            Polygon part(triangle);
            for (int i = 0; i < cell_.cut_count(); ++i) {
                const Plane cut = cell_.plane(i);
                part.clip({cut.normal, cut.offset + radius * length(cut.normal)});
            }
            for (int axis = 0; axis < 3; ++axis) {
                Vec3 unit;
                unit[axis] = 1;
                part.clip({unit, reach.hi[axis]});
                part.clip({-unit, -reach.lo[axis]});
            }
            if (!part.empty()) triangles.push_back(triangle);
        };
        for (const Body* body : solids_) body->part->for_each_triangle(reach, to_lattice_, consider);
        return triangles;
    }

    /// Covers what the triangles leave free of the cell's part in `box`, as a bake would.
    [[nodiscard]] std::vector<DraftCell> free_cells(const IntBox& box) const {
        const std::vector<Triangle> triangles = triangles_near(box);
        std::vector<IntBox> boxes = free_boxes(box, triangles, radius_ + kRoundingInCells);
        std::erase_if(boxes, [&](const IntBox& free) { return boxes.size() > 1 && is_lost(cell_.within(free)); });
        std::vector<DraftCell> plain;
        plain.reserve(boxes.size());
        for (const IntBox& free : boxes) plain.push_back(cell_.within(free));
        if (boxes.size() < kFewestToFit) return plain;

        Lists<std::uint32_t> links = fly::link_boxes(boxes);
        const blob::Piece fitted =
            fly::cut_cells({std::move(boxes), std::move(links)}, triangles, radius_ + kRoundingInCells);
        std::vector<DraftCell> cells;
        for (std::uint32_t i = 0; i < fitted.size(); ++i) {
            if (!add_with_cuts({fitted.boxes[i], fitted.cuts[i]}, cell_, cells)) return plain;
        }
        return cells;
    }

    /// Whether a cell that no triangle enters is empty, or inside a solid.
    [[nodiscard]] bool is_lost(const DraftCell& cell) const {
        if (solids_.empty()) return false;
        const Polytope shape = cell.polytope();
        const Vec3 point = to_layer_(shape.centre());
        return shape.empty() ||
               std::ranges::any_of(solids_, [&](const Body* body) { return body->part->encloses(point); });
    }

    const Body* owner_;
    const Transform &to_layer_, &to_lattice_;
    DraftCell cell_;
    /// In cells.
    double radius_;
    std::vector<Keepout> keepouts_;
    /// The parts whose triangles count.
    std::vector<const Body*> solids_;
    std::vector<fly::LatticeVolumes::Volume> volumes_;
};

}  // namespace

std::optional<Remainder> carve_cell(const Body& owner, const format::Region& cell, const Bodies& bodies,
                                    double radius) {
    const DraftCell whole(cell.piece().boxes[cell.index].value(), cell.piece().cuts_of(cell.index));
    Carver carver(&owner, cell.frame.to_layer, cell.frame.to_lattice, whole, radius);
    return carver.gather(bodies) ? carver.carve() : std::nullopt;
}

Remainder carve_tile(const Transform& to_layer, const IntBox& box, const Bodies& bodies, double radius) {
    const Transform to_lattice = to_layer.inverse();
    Carver carver(nullptr, to_layer, to_lattice, {box, {}}, radius);
    carver.gather(bodies);
    return carver.carve().value_or(Remainder{});
}

}  // namespace navbake::world::flight
