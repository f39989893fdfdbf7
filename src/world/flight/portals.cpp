#include "world/flight/portals.hpp"

#include <algorithm>
#include <tuple>

#include "fly/cell_shapes.hpp"
#include "geometry/distance.hpp"

namespace navbake::world::flight {
namespace {

using format::Cell, format::Frame, format::Layer, format::Region;

// All in cells.
constexpr double kLeastBreadth = 0.05;
/// A portal is left out if it lies within this distance of one between the same or neighbouring cells.
constexpr double kSpacing = 12;

/// The share of the way from the middle of an overlap to its corners that a stretch covers.
constexpr double kStretchShare = 0.75;

/// Two cells whose boxes may meet. The group of `a` comes before that of `b` in an order that ids have no part in.
struct Candidate {
    RegionId other_group;
    /// Of the smaller box, and of the larger.
    std::pair<double, double> volumes;
    RegionId a, b;
};

IntBox box_of(const Region& cell) { return cell.piece().boxes[cell.index].value(); }

bool comes_first(const Region& a, const Region& b) {
    const auto key = [](const Region& cell) {
        const Transform& lattice = cell.frame.to_layer;
        const bool is_derived = cell.frame.derived;
        return std::tuple(lattice.origin, lattice.x, lattice.y, box_of({cell.frame, is_derived ? 0 : cell.index}),
                          is_derived ? cell.piece().regions : 0, cell.frame.first_region);
    };
    return key(a) < key(b);
}

/// Whether two cells of one group are the same, or linked.
bool are_neighbours(const Layer& layer, RegionId a, RegionId b) {
    if (a == b) return true;
    const Region cell = layer.region(a);
    bool is_linked = false;
    cell.piece().for_each_neighbour(cell.index,
                                    [&](std::uint32_t i) { is_linked |= cell.frame.first_region + i == b; });
    return is_linked || std::ranges::any_of(layer.joins_from(a), [&](const format::StoredJoin& join) {
               return join.to == b && join.kind == JoinKind::portal;
           });
}

/// Adds portals between two groups, large cells first.
void join_groups(const Layer& layer, std::span<const Candidate> candidates, std::vector<Join>& portals) {
    const Frame &first = layer.region(candidates[0].a).frame, &second = layer.region(candidates[0].b).frame;
    const Transform across = second.to_lattice * first.to_layer, back = first.to_lattice * second.to_layer;
    struct Kept {
        RegionId a, b;
        Box bounds;
    };
    std::vector<Kept> kept;
    for (const Candidate& pair : candidates) {
        const auto is_served = [&](const Box& bounds) {
            return std::ranges::any_of(kept, [&](const Kept& other) {
                return other.bounds.contains(bounds) && are_neighbours(layer, pair.a, other.a) &&
                       are_neighbours(layer, pair.b, other.b);
            });
        };
        const Region a{first, pair.a - first.first_region}, b{second, pair.b - second.first_region};
        if (is_served(intersection(to_box(box_of(a)), back(to_box(box_of(b)))))) continue;
        const Polytope overlap = overlap_of(Cell(a).shape(), Cell(b).shape(), across);
        const std::optional<Stretch> stretch = portal_in(overlap);
        if (!stretch || is_served(overlap.bounds())) continue;
        kept.push_back({pair.a, pair.b, overlap.bounds().grown(kSpacing)});
        portals.push_back(stretch->join(pair.a, pair.b, first.to_layer));
    }
}

/// Whether a cut of the cell leaves out all of a box, which `to_cell` takes to the cell's lattice.
bool cuts_off(const Region& cell, const Box& box, const Transform& to_cell) {
    const Vec3 centre = to_cell(box.centre()), half = box.size() / 2;
    return std::ranges::any_of(cell.piece().cuts_of(cell.index), [&](const Cut& cut) {
        const Plane plane = cut.plane(box_of(cell));
        const Vec3 slopes{dot(plane.normal, to_cell.x), dot(plane.normal, to_cell.y), dot(plane.normal, to_cell.z)};
        return plane.excess(centre) > dot(abs(slopes), half) + tolerance::kNegligible;
    });
}

class ContactFinder {
public:
    ContactFinder(const Layer& layer, RegionId group, const std::function<bool(RegionId)>& is_wanted)
        : layer_(layer), head_(layer.region(group)), is_wanted_(is_wanted) {}

    Contacts find() {
        const Frame& own = head_.frame;
        const Box bounds = to_box(own.derived ? own.piece.index.back().value() : box_of(head_));
        layer_.for_each_frame(own.to_layer(bounds.grown(tolerance::kContact)), [&](const Frame& other) {
            const bool is_same_blob = !own.derived && !other.derived && own.part == other.part;
            if (&other == &own || is_same_blob || (other.derived && !is_wanted_(other.first_region))) return;
            search(other, bounds);
        });

        std::ranges::stable_sort(candidates_, [](const Candidate& x, const Candidate& y) {
            return std::tie(x.other_group, y.volumes, x.a, x.b) < std::tie(y.other_group, x.volumes, y.a, y.b);
        });
        for (auto first = candidates_.begin(); first != candidates_.end();) {
            const auto last =
                std::ranges::upper_bound(first, candidates_.end(), first->other_group, {}, &Candidate::other_group);
            join_groups(layer_, {first, last}, contacts_.portals);
            first = last;
        }
        return std::move(contacts_);
    }

private:
    void search(const Frame& other, const Box& bounds) {
        const Frame& own = head_.frame;
        const Transform across = other.to_lattice * own.to_layer, back = own.to_lattice * other.to_layer;
        const auto voxels_of = [](const Box& box) {
            const Box reach = box.grown(tolerance::kContact);
            return IntBox{ceil_to_int(reach.lo), floor_to_int(reach.hi)};
        };
        const IntBox reach = voxels_of(across(bounds));
        other.piece.search_index(
            [&](const IntBox& node) { return node.touches(reach); },
            [&](std::uint32_t index) {
                const Region theirs{other, index};
                if (!box_of(theirs).touches(reach) || !layer_.exists(theirs.id()) || !is_wanted_(group_of(theirs)))
                    return;
                const IntBox near = voxels_of(back(to_box(box_of(theirs))));
                const auto consider_own = [&](std::uint32_t i) {
                    const Region ours{own, i};
                    if (box_of(ours).touches(near) && box_of(theirs).touches(voxels_of(across(to_box(box_of(ours))))))
                        consider(ours, theirs, across, back);
                };
                if (!own.derived) return consider_own(head_.index);
                own.piece.search_index([&](const IntBox& node) { return node.touches(near); }, consider_own);
            });
    }

    void consider(const Region& ours, const Region& theirs, const Transform& across, const Transform& back) {
        const IntBox own = box_of(ours), other = box_of(theirs);
        if (ours.frame.to_layer == theirs.frame.to_layer && !intersection(own, other).has_volume()) {
            if (share_face(own, other) && fly::share_portal(Cell(ours).shape(), Cell(theirs).shape()))
                contacts_.seams.push_back({ours.id(), theirs.id()});
            return;
        }
        if (cuts_off(theirs, to_box(own), across) || cuts_off(ours, to_box(other), back)) return;
        Candidate pair{group_of(theirs), std::minmax({own.volume(), other.volume()}), ours.id(), theirs.id()};
        if (comes_first(theirs, ours)) std::swap(pair.a, pair.b);
        candidates_.push_back(pair);
    }

    const Layer& layer_;
    Region head_;
    const std::function<bool(RegionId)>& is_wanted_;
    std::vector<Candidate> candidates_;
    Contacts contacts_;
};

}  // namespace

std::optional<Stretch> portal_in(const Polytope& overlap) {
    if (overlap.empty()) return std::nullopt;
    const Vec3 centre = overlap.centre();
    const Vec3 a = overlap.best_corner([&](Vec3 p) { return length_squared(p - centre); });
    const Vec3 b = overlap.best_corner([&](Vec3 p) { return length_squared(p - a); });
    const Vec3 along = normalized(b - a);
    const auto off_line = [&](Vec3 p) { return length_squared(cross(p - a, along)); };
    if (off_line(overlap.best_corner(off_line)) < kLeastBreadth * kLeastBreadth) return std::nullopt;
    return Stretch{lerp(centre, a, kStretchShare), lerp(centre, b, kStretchShare)};
}

Contacts find_contacts(const Layer& layer, RegionId group, const std::function<bool(RegionId)>& is_wanted) {
    return ContactFinder(layer, group, is_wanted).find();
}

void add_own_contacts(const Body& owner, const Layer& layer, RegionId cell,
                      const std::function<bool(RegionId)>& is_wanted, Contacts& contacts) {
    const Layer& source = owner.part->layer();
    if (source.seams.empty() && source.joins.empty()) return;
    const Region region = layer.region(cell);
    const RegionId from =
        std::ranges::find(owner.frames, &region.frame, &Body::SharedFrame::live)->source->first_region + region.index;
    const auto is_there = [&](RegionId id) { return id != kNoRegion && layer.exists(id) && is_wanted(id); };
    for (const Seam& seam : source.seams_from(from)) {
        if (const RegionId to = owner.live_id(seam.to); is_there(to)) contacts.seams.push_back({cell, to});
    }
    for (const format::StoredJoin& stored : source.joins_from(from)) {
        const RegionId to = owner.live_id(stored.to);
        if (stored.kind != JoinKind::portal || !is_there(to)) continue;
        const Join join = source.join(stored);
        contacts.portals.push_back(Stretch{join.start_a, join.start_b}.join(cell, to, owner.part->to_world));
    }
}

}  // namespace navbake::world::flight
