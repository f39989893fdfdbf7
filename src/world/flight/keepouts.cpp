#include "world/flight/keepouts.hpp"

#include <bit>
#include <optional>

#include "world/flight/convex_hull.hpp"

namespace navbake::world::flight {
namespace {

static_assert(DraftCell::kFirstFreeFace + kMostKeepoutPlanes <= Polytope::kMostFaces);

/// A box is split while it would become more cells than this. One of a single voxel may become more.
constexpr std::size_t kMostCells = 6, kMostCellsOfVoxel = 32;
/// Shares of the slack: what quantizing a plane may lose, and the thickness of a cell that is left out.
constexpr double kQuantizing = 0.6, kThin = 0.3;
/// A slab that no keepout enters becomes a cell of its own if it has this share of the box.
constexpr double kWorthPeeling = 0.4;
/// The weight of a box without keepouts in the choice of a split, where a face of a keepout weighs 1.
constexpr double kWeightOfEmpty = 0.5;

/// Where a keepout enters a cell.
struct Entry {
    const Keepout* keepout;
    IntBox bounds;
    /// A bit for each of its planes that bounds it there. Without any, it holds the whole cell.
    std::uint64_t faces;
};

/// Touching does not count, so that a face on the lattice enters only the box behind it.
Polytope part_inside(const Keepout& keepout, Polytope shape, const IntBox& box) {
    const Vec3 centre = to_box(box).centre(), half = to_vec(box.size()) / 2;
    for (std::size_t i = 0; i < keepout.planes.size() && !shape.empty(); ++i) {
        const Plane& plane = keepout.planes[i];
        if (plane.excess(centre) + dot(abs(plane.normal), half) <= 0) continue;
        shape.clip({plane.normal, plane.offset - tolerance::kTransform}, DraftCell::kFirstFreeFace + int(i));
    }
    return shape;
}

bool is_beyond_a_face(const Keepout& keepout, const IntBox& box) {
    const Vec3 centre = to_box(box).centre(), half = to_vec(box.size()) / 2;
    return !keepout.bounds.touches(to_box(box)) || std::ranges::any_of(keepout.planes, [&](const Plane& plane) {
        return plane.excess(centre) >= dot(abs(plane.normal), half);
    });
}

/// The cut beyond one face of `inside`, a keepout's part in a cell. Nothing if its quantized normal would lose too
/// much.
std::optional<Cut> cut_beyond(const Keepout& keepout, int face, const Polytope& inside) {
    const PackedNormal normal = pack_normal(-keepout.planes[face].normal);
    const Vec3 direction = to_vec(normal_direction(normal));
    double lowest = kHuge, highest_of_face = -kHuge;
    for (const Polytope::Edge& edge : inside) {
        const auto [low, high] = std::minmax({dot(direction, edge.a), dot(direction, edge.b)});
        lowest = std::min(lowest, low);
        if (edge.left == DraftCell::kFirstFreeFace + face || edge.right == DraftCell::kFirstFreeFace + face)
            highest_of_face = std::max(highest_of_face, high);
    }
    const Cut cut{floor_to_int(lowest), normal};
    const double allowed = std::max(kQuantizing * keepout.slack * length(direction), 3.0);
    return highest_of_face - cut.offset <= allowed ? std::optional(cut) : std::nullopt;
}

/// Appends a cell for each way to be beyond a face of every keepout. Fails if `rest` would pass `limit` cells.
bool combine(DraftCell cell, const Polytope& shape, std::span<const Entry> entries, std::size_t limit,
             std::vector<DraftCell>& rest) {
    if (entries.empty()) {
        if (cell.tighten(shape)) rest.push_back(cell);
        return rest.size() <= limit;
    }
    const Keepout& keepout = *entries[0].keepout;
    const Polytope inside = part_inside(keepout, shape, cell.box);
    if (inside.empty()) return combine(cell, shape, entries.subspan(1), limit, rest);

    for (std::uint64_t faces = inside.faces() >> DraftCell::kFirstFreeFace; faces != 0; faces &= faces - 1) {
        const int face = std::countr_zero(faces);
        const Plane& plane = keepout.planes[face];
        if (plane.excess(shape.best_corner([&](Vec3 p) { return plane.excess(p); })) < kThin * keepout.slack) continue;
        const std::optional<Cut> cut = cut_beyond(keepout, face, inside);
        if (!cut || cell.cut_count() == kMaxCuts) return false;

        DraftCell beyond = cell;
        beyond.add_cut(*cut);
        Polytope narrowed = shape;
        if (narrowed.clip(beyond.plane(cell.cut_count()), Polytope::kBoxFaces + cell.cut_count()) &&
            !combine(beyond, narrowed, entries.subspan(1), limit, rest))
            return false;
    }
    return true;
}

bool is_worth_combining(const IntBox& box, std::span<const Entry> entries) {
    IntBox entered;
    std::size_t ways = 1;
    for (const Entry& entry : entries) {
        ways *= std::popcount(entry.faces);
        if ((entry.faces & entry.keepout->on_lattice) != 0 || ways > 2 * kMostCells) return false;
        entered.add(entry.bounds);
    }
    if (ways == 1) return true;
    const Int3 slab = max(entered.lo - box.lo, box.hi - entered.hi), size = box.size();
    const auto peels = [&](int axis) { return slab[axis] >= std::max(kWorthPeeling * size[axis], 4.0); };
    return !(peels(0) || peels(1) || peels(2));
}

std::array<IntBox, 2> split_at(const IntBox& box, int axis, int plane) {
    std::array halves{box, box};
    halves[0].hi[axis] = halves[1].lo[axis] = plane;
    return halves;
}

/// By the surface area heuristic, among the middle of the box and the bounds of the keepouts.
std::array<IntBox, 2> best_split(const IntBox& box, std::span<const Entry> entries) {
    constexpr std::size_t kMostToWeigh = 24;
    const int longest = largest_axis(box.size());
    std::array best = split_at(box, longest, box.centre()[longest]);
    if (entries.size() > kMostToWeigh) return best;

    const auto cost_of = [&](const std::array<IntBox, 2>& halves) {
        double cost = 0;
        for (const IntBox& half : halves) {
            double weight = kWeightOfEmpty;
            for (const Entry& entry : entries)
                weight += intersection(entry.bounds, half).has_volume() ? std::popcount(entry.faces) : 0;
            const Vec3 size = to_vec(half.size());
            cost += weight * (size.x * size.y + size.y * size.z + size.z * size.x);
        }
        return cost;
    };
    double lowest = cost_of(best);
    for (const Entry& entry : entries) {
        for (int side = 0; side < 6; ++side) {
            const int axis = side / 2, plane = side % 2 == 0 ? entry.bounds.lo[axis] : entry.bounds.hi[axis];
            if (plane <= box.lo[axis] || plane >= box.hi[axis]) continue;
            const std::array halves = split_at(box, axis, plane);
            if (const double cost = cost_of(halves); cost < lowest) {
                best = halves;
                lowest = cost;
            }
        }
    }
    return best;
}

/// A lone keepout with faces on the lattice is split off along those, thickest slab first.
std::optional<std::array<IntBox, 2>> split_at_face(const IntBox& box, const Entry& entry) {
    std::optional<std::array<IntBox, 2>> best;
    int thickest = 0;
    for (std::uint64_t faces = entry.faces & entry.keepout->on_lattice; faces != 0; faces &= faces - 1) {
        const Plane& face = entry.keepout->planes[std::countr_zero(faces)];
        const int axis = largest_axis(abs(face.normal)), plane = round_to_int(face.offset * face.normal[axis]);
        if (const int slab = face.normal[axis] > 0 ? box.hi[axis] - plane : plane - box.lo[axis]; slab > thickest) {
            best = split_at(box, axis, plane);
            thickest = slab;
        }
    }
    return best;
}

/// Returns the halves of the box, unless it has appended all that is left of the cell.
std::optional<std::array<IntBox, 2>> finish_or_split(DraftCell& cell, std::vector<Entry>& entries,
                                                     std::vector<DraftCell>& rest) {
    if (cell.cut_count() > 0 && !cell.tighten(cell.polytope())) return std::nullopt;
    std::erase_if(entries, [&](const Entry& entry) { return is_beyond_a_face(*entry.keepout, cell.box); });
    if (entries.empty()) {
        rest.push_back(cell);
        return std::nullopt;
    }

    const Polytope shape = cell.polytope();
    for (Entry& entry : entries) {
        const Polytope inside = part_inside(*entry.keepout, shape, cell.box);
        const Box bounds = inside.bounds();
        entry.faces = inside.faces() >> DraftCell::kFirstFreeFace;
        entry.bounds = {floor_to_int(bounds.lo), ceil_to_int(bounds.hi)};
        if (!inside.empty() && entry.faces == 0) return std::nullopt;
    }
    std::erase_if(entries, [](const Entry& entry) { return entry.faces == 0; });

    const bool is_voxel = cell.box.volume() == 1;
    if (is_voxel || is_worth_combining(cell.box, entries)) {
        const std::size_t before = rest.size();
        if (combine(cell, shape, entries, before + (is_voxel ? kMostCellsOfVoxel : kMostCells), rest) || is_voxel)
            return std::nullopt;
        rest.erase(rest.begin() + std::ptrdiff_t(before), rest.end());
    }
    const auto at_face = entries.size() == 1 ? split_at_face(cell.box, entries[0]) : std::nullopt;
    return at_face ? at_face : best_split(cell.box, entries);
}

}  // namespace

Keepout::Keepout(const Body& body, const Transform& to_layer, const Transform& to_lattice)
    : bounds(CoreTest(body, to_layer, to_lattice).bounds()) {
    const double cell = length(to_layer.x);
    slack = std::min(body.slack / cell, 1.0);
    for (const Plane& side : body.keepout) {
        Plane& plane = planes.emplace_back(
            Plane{normalized(to_lattice.direction(side.normal)), -side.excess(to_layer.origin) / cell});
        const int axis = largest_axis(abs(plane.normal));
        Vec3 square;
        square[axis] = plane.normal[axis] > 0 ? 1 : -1;
        const double whole = std::ceil(plane.offset - tolerance::kContact);
        if (distance(square, plane.normal) > tolerance::kEdgeRatio || whole - plane.offset > slack) continue;
        plane = {square, whole};
        on_lattice |= std::uint64_t{1} << (planes.size() - 1);
    }
}

bool Keepout::enters(const DraftCell& cell) const {
    return !is_beyond_a_face(*this, cell.box) && !part_inside(*this, cell.polytope(), cell.box).empty();
}

void subtract(const DraftCell& cell, std::span<const Keepout> keepouts, std::vector<DraftCell>& rest) {
    std::vector<Entry> entries;
    entries.reserve(keepouts.size());
    for (const Keepout& keepout : keepouts) entries.push_back({&keepout, {}, 0});
    const auto descend = [&](const auto& self, DraftCell part, std::vector<Entry> near) -> void {
        const auto halves = finish_or_split(part, near, rest);
        if (!halves) return;
        self(self, part.within((*halves)[0]), near);
        self(self, part.within((*halves)[1]), std::move(near));
    };
    descend(descend, cell, std::move(entries));
}

}  // namespace navbake::world::flight
