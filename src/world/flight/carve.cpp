#include "world/flight/carve.hpp"

#include <algorithm>

#include "fly/boxes.hpp"
#include "fly/lattice_volumes.hpp"
#include "voxel/rasterize.hpp"
#include "world/flight/keepouts.hpp"

namespace navbake::world::flight {
namespace {

using Kind = Body::Kind;

/// In cells. Covers the rounding of stored collision geometry to single precision.
constexpr double kRounding = 2 * tolerance::kNegligible;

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
        std::vector<IntBox> boxes{cell_.box};
        const bool meets_triangles = std::ranges::any_of(solids_, [&](const Body* body) { return comes_near(*body); });
        const bool is_carved = meets_triangles || !keepouts_.empty();
        if (is_carved) boxes[0] = intersection(cell_.box, owned_box());
        if (!boxes[0].has_volume()) return Remainder{};
        if (meets_triangles) boxes = free_boxes(boxes[0]);
        std::erase_if(boxes, [&](const IntBox& box) { return is_lost(cell_.within(box)); });

        const bool has_volumes = !volumes_.empty();
        const fly::LatticeVolumes volumes(std::move(volumes_), radius_);
        volumes.split(boxes);
        std::vector<DraftCell> cells;
        std::vector<Marks> marks;
        for (const IntBox& box : boxes) {
            subtract(cell_.within(box), keepouts_, cells);
            if (has_volumes) marks.resize(cells.size(), volumes.marks_of(box));
        }
        const bool is_whole = keepouts_.empty() && boxes.size() == 1 && boxes[0] == cell_.box;
        if (owner_ != nullptr && is_whole && std::ranges::all_of(marks, &Marks::empty)) return std::nullopt;
        return make_remainder(cells, marks, to_layer_);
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

    /// Calls `visit(Triangle)` for those of the body that may come within the radius of the cell's part in `box`.
    template <class Visit>
    void for_each_triangle(const Body& body, const IntBox& box, Visit&& visit) const {
        const double radius = radius_ + kRounding;
        const Box reach = to_box(box).grown(radius);
        body.part->for_each_triangle(reach, to_lattice_,
                                     [&](const Triangle& t, const CollisionShape& shape, auto index) {
                                         if (!shape.blocks(index)) return;
                                         Polygon part(t);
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
                                         if (!part.empty()) visit(t);
                                     });
    }

    [[nodiscard]] bool comes_near(const Body& body) const {
        bool is_near = false;
        for_each_triangle(body, cell_.box, [&](const Triangle&) { is_near = true; });
        return is_near;
    }

    /// Covers the voxels of `box` that the triangles leave free.
    [[nodiscard]] std::vector<IntBox> free_boxes(const IntBox& box) const {
        if (const int axis = largest_axis(box.size()); box.size()[axis] > voxel::Tile::kSize) {
            std::array halves{box, box};
            halves[0].hi[axis] = halves[1].lo[axis] = box.centre()[axis];
            std::vector<IntBox> boxes = free_boxes(halves[0]);
            std::ranges::copy(free_boxes(halves[1]), std::back_inserter(boxes));
            fly::fuse_boxes(boxes);
            return boxes;
        }
        const IntBox limit = box.moved(-box.lo);
        const Transform to_tile = Transform::translation(-to_vec(box.lo));
        voxel::Tile taken;
        for (const Body* body : solids_) {
            for_each_triangle(*body, box, [&](const Triangle& triangle) {
                voxel::Obstacle(to_tile(triangle), radius_ + kRounding).rasterize(limit, taken);
            });
        }
        if (taken.empty()) return {box};
        std::vector<IntBox> boxes;
        fly::cover_with_boxes(taken, limit, boxes);
        for (IntBox& free : boxes) free = free.moved(box.lo);
        return boxes;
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
