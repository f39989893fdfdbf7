// Cuts boxes out of flight cells. Each is rounded outwards to the cell's lattice, so the parts are ordinary cells.

#include <utility>
#include "format/cell.hpp"
#include "runtime/overlay/submesh.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::runtime {
namespace {

using MarkedBox = std::pair<IntBox, ZoneId>;

/// A box that is turned against a lattice is halved until it is this many cells long, or this share of what it was.
constexpr double kShortestTurnedBox = 3, kLeastTurnedShare = 1.0 / 16;

IntBox rounded_out(const Box& box) {
    const Box inner = box.grown(-tolerance::kTransform);
    return {floor_to_int(inner.lo), ceil_to_int(inner.hi)};
}

IntBox box_of(const Region& cell) { return cell.piece().boxes[cell.index].value(); }

void subtract_from_all(std::vector<IntBox>& boxes, const IntBox& hole) {
    for (std::size_t i = boxes.size(); i-- > 0;) {
        const IntBox box = boxes[i];
        if (!intersection(box, hole).has_volume()) continue;
        boxes[i] = boxes.back();
        boxes.pop_back();
        subtract(box, hole, [&](const IntBox& rest) { boxes.push_back(rest); });
    }
}

/// The margin round a box of one cell's lattice, as another cell sees it.
struct Margin {
    Transform to_lattice;
    /// In the other cell's lattice, and in that of the box.
    double reach, shortest;
};

Margin margin_of(const Box& box, const Region& own, const Region& other, double metres) {
    return {.to_lattice = other.frame.to_lattice * own.frame.to_layer,
            .reach = metres / length(other.frame.to_layer.x),
            .shortest = std::max(kShortestTurnedBox, kLeastTurnedShare * box.size()[largest_axis(box.size())])};
}

/// Visits boxes that cover the margin within the cell `near`. The bounds of a long box that is turned reach far beyond
/// it, so its halves are taken one by one.
void for_each_hole(const Box& box, const Region& near, const Margin& margin, Callback<const IntBox&> visit) {
    const IntBox hole = rounded_out(margin.to_lattice(box).grown(margin.reach));
    if (!intersection(box_of(near), hole).has_volume()) return;
    const auto spread = [&](int axis) {
        Vec3 edge;
        edge[axis] = box.size()[axis];
        const Vec3 turned = abs(margin.to_lattice.direction(edge));
        return turned.x + turned.y + turned.z - turned[largest_axis(turned)];
    };
    const int axis = largest_axis(Vec3{spread(0), spread(1), spread(2)});
    if (spread(axis) < 1 || box.size()[axis] <= margin.shortest) return visit(hole);
    Box low = box, high = box;
    low.hi[axis] = high.lo[axis] = box.centre()[axis];
    for_each_hole(low, near, margin, visit);
    for_each_hole(high, near, margin, visit);
}

class CellSplitter {
public:
    explicit CellSplitter(Submesh& submesh)
        : submesh_(submesh),
          base_(submesh.base),
          layer_(submesh.layer),
          parts_(base_.id_count),
          is_cut_(base_.id_count) {}

    void cut_out(const Box& hole) {
        if (base_.open_outside && !base_.bounds.contains(hole)) outer_holes_.push_back(hole);
        base_.for_each_near(hole, [&](const Region& cell) { cut_out(cell, rounded_out(cell.frame.to_lattice(hole))); });
    }

    void move_walls_in(double by) {
        base_.for_each_region([&](const Region& cell) {
            for_each_wall(base_, cell, box_of(cell), [&](const IntBox& wall) {
                const Box local = to_box(wall).grown(by / length(cell.frame.to_layer.x));
                const Box hole = cell.frame.to_layer(local);
                if (base_.open_outside && !base_.bounds.contains(hole)) outer_holes_.push_back(hole);
                base_.for_each_near(hole, [&](const Region& near) {
                    if (near.frame.to_layer == cell.frame.to_layer) return cut_out(near, rounded_out(local));
                    for_each_hole(to_box(wall), near, margin_of(to_box(wall), cell, near, by),
                                  [&](const IntBox& part) { cut_out(near, part); });
                });
            });
        });
    }

    /// A wider agent is near a volume from further off.
    void move_marks_out(double by) {
        base_.for_each_region([&](const Region& cell) {
            const ZoneId zone = submesh_.zones[cell.id()];
            if (zone == 0) return;
            const Box margin = cell.frame.to_layer(to_box(box_of(cell))).grown(by);
            if (base_.open_outside && !base_.bounds.contains(margin)) outer_holes_.push_back(margin);
            base_.for_each_near(margin, [&](const Region& near) {
                const ZoneId own = submesh_.zones[near.id()];
                if (submesh_.near_zone(own, zone) == own) return;
                const Box box = to_box(box_of(cell));
                for_each_hole(box, near, margin_of(box, cell, near, by), [&](const IntBox& hole) {
                    begin_cut(near, hole);
                    marked_[near.id()].emplace_back(hole, zone);
                });
            });
        });
    }

    void split(const Region& whole) {
        if (!is_cut_[whole.id()]) return;
        submesh_.replace(whole);
        const Cell cell(whole);
        for (const auto& [box, zone] : marked_parts(whole.id())) {
            if (!cell.cuts().empty() && cut_box_volume(to_box(box), cell.cuts()) < tolerance::kTransform) continue;
            OverlayPiece& piece = submesh_.add_part(box, whole.area());
            submesh_.zones.back() = zone;
            piece.boxes.push_back(stored(box));
            for (const Cut& cut : whole.piece().cuts_of(whole.index)) {
                const double shift = dot(to_vec(normal_direction(cut.normal)), to_vec(box.lo - box_of(whole).lo));
                piece.cuts.push_back({cut.offset - round_to_int(shift), cut.normal});
            }
            piece.cut_starts.push_back(std::uint32_t(piece.cuts.size()));
        }
    }

    /// Open space has no cells to split, so the bounds grow round any hole in it and the new room is filled with cells.
    void enclose_outer_holes() {
        shell_ = {layer_.id_count, layer_.id_count};
        if (outer_holes_.empty()) return;
        const double cell = base_.agent.cell;
        Box all = base_.bounds;
        for (const Box& hole : outer_holes_) all.add(hole);
        const Vec3 origin =
            base_.bounds.lo + to_vec(floor_to_int((all.lo - base_.bounds.lo) / cell - Vec3::all(2))) * cell;
        const Transform to_layer = Transform::translation(origin) * Transform::scaling(Vec3::all(cell));
        const Transform to_lattice = to_layer.inverse();
        const IntBox room{{}, rounded_out(to_lattice(all)).hi + Int3::all(2)};
        if (room.hi[largest_axis(room.hi)] > kLatticeMax) {
            layer_.open_outside = false;  // too far for one lattice; staying inside the bounds is safe
            return;
        }

        std::vector<IntBox> boxes{room};
        subtract_from_all(boxes, rounded_out(to_lattice(base_.bounds)));
        for (const Box& hole : outer_holes_) subtract_from_all(boxes, rounded_out(to_lattice(hole)));
        submesh_.extend(to_layer);
        for (const IntBox& box : boxes) submesh_.add_part(box, 0).boxes.push_back(stored(box));
        shell_.end = layer_.id_count;
        layer_.bounds = to_layer(to_box(room));
    }

    void link_parts(const Region& whole) {
        if (is_cut_[whole.id()]) link(submesh_.parts(whole.id()), submesh_.parts(whole.id()));
        whole.piece().for_each_neighbour(whole.index, [&](std::uint32_t index) {
            const RegionId next = whole.frame.first_region + index;
            if (is_cut_[whole.id()] || is_cut_[next]) link(submesh_.parts(whole.id()), submesh_.parts(next));
        });
        for (const Seam& seam : base_.seams_from(whole.id())) link(submesh_.parts(seam.from), submesh_.parts(seam.to));
    }

    void link_shell() {
        link(shell_, shell_);
        for (RegionId id = shell_.first; id < shell_.end; ++id) {
            const Region region = layer_.region(id);
            const Cell outer(region);
            layer_.for_each_near(
                region.frame.to_layer(outer.box().grown(tolerance::kTransform)), [&](const Region& near) {
                    if (near.id() >= shell_.first) return;
                    const Cell inner(near);
                    const Box contact =
                        intersection(region.frame.to_layer(outer.box()), near.frame.to_layer(inner.box()));
                    const Vec3 p = contact.centre(), size = contact.size() / layer_.agent.cell;
                    const bool is_face = int{size.x > 0.5} + int{size.y > 0.5} + int{size.z > 0.5} >= 2;
                    if (!is_face || !outer.contains(p) || !inner.contains(p)) return;
                    submesh_.joins.push_back({{id, near.id(), p, p, p, p}});
                    submesh_.joins.push_back({{near.id(), id, p, p, p, p}});
                });
        }
    }

private:
    /// False if the hole misses the cell.
    bool begin_cut(const Region& cell, const IntBox& hole) {
        if (!intersection(box_of(cell), hole).has_volume()) return false;
        if (!is_cut_[cell.id()]) parts_[cell.id()] = {box_of(cell)};
        is_cut_[cell.id()] = true;
        return true;
    }

    void cut_out(const Region& cell, const IntBox& hole) {
        if (begin_cut(cell, hole)) subtract_from_all(parts_[cell.id()], hole);
    }

    std::vector<MarkedBox> marked_parts(RegionId whole) {
        std::vector<MarkedBox> parts;
        for (const IntBox& box : parts_[whole]) parts.emplace_back(box, submesh_.zones[whole]);
        for (const auto& [hole, near] : marked_[whole]) {
            for (const MarkedBox& part : std::exchange(parts, {})) {
                const ZoneId marked = submesh_.near_zone(part.second, near);
                const IntBox inside = intersection(part.first, hole);
                if (marked == part.second || !inside.has_volume()) {
                    parts.push_back(part);
                    continue;
                }
                parts.emplace_back(inside, marked);
                subtract(part.first, hole, [&](const IntBox& rest) { parts.emplace_back(rest, part.second); });
            }
        }
        return parts;
    }

    void link(Submesh::Parts from, Submesh::Parts to) {
        if (to.first == to.end) return;
        const Region first = layer_.region(to.first);
        for (RegionId id = from.first; id < from.end; ++id) {
            const Region a = layer_.region(id);
            for (std::uint32_t i = 0; i < to.end - to.first; ++i) {
                const Region b{first.frame, first.index + i};
                if (!share_face(box_of(a), box_of(b))) continue;
                const bool has_cuts = !a.piece().cuts_of(a.index).empty() || !b.piece().cuts_of(b.index).empty();
                if (!has_cuts || !portal_between(a, b, tolerance::kTransform).empty())
                    submesh_.seams.push_back({id, b.id()});
            }
        }
    }

    Submesh& submesh_;
    const Layer& base_;
    Layer& layer_;
    std::vector<std::vector<IntBox>> parts_;
    std::vector<bool> is_cut_;
    /// What lies in such a box is near the volumes of its zone.
    std::map<RegionId, std::vector<MarkedBox>> marked_;
    std::vector<Box> outer_holes_;
    Submesh::Parts shell_;
};

}  // namespace

void split_cells(Submesh& submesh, std::span<const Box> obstacles) {
    const Layer &base = submesh.base, &layer = submesh.layer;
    const double extra = submesh.extra_radius();
    CellSplitter splitter(submesh);
    if (extra > 0) {
        splitter.move_walls_in(extra);
        splitter.move_marks_out(extra);
    }
    for (const Box& obstacle : obstacles) splitter.cut_out(kept_clear(layer, obstacle));
    base.for_each_region([&](const Region& cell) { splitter.split(cell); });
    splitter.enclose_outer_holes();
    submesh.place_pieces();

    base.for_each_region([&](const Region& cell) { splitter.link_parts(cell); });
    splitter.link_shell();
    const auto carry_over = [&](const Submesh::MarkedJoin& join) {
        submesh.carry_over(join, 0, [&](RegionId part, Vec3 a, Vec3 b) {
            constexpr double kStoredRounding = tolerance::kSingle;
            return Cell(layer.region(part)).clip(a, b, kStoredRounding);
        });
    };
    submesh.for_each_base_portal(carry_over);
    carry_links(submesh, obstacles, carry_over);
}

}  // namespace navbake::runtime
