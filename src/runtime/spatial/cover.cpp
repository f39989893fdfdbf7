#include "runtime/spatial/cover.hpp"

#include "format/cell.hpp"
#include "geometry/polytope.hpp"

namespace navbake::runtime {
namespace {

constexpr std::size_t kMostCells = 12;

/// A cell as the planes round it that cut the box.
struct Planes {
    std::array<Plane, Polytope::kBoxFaces + kMaxCuts> items;
    std::size_t count = 0;

    [[nodiscard]] std::span<const Plane> all() const { return std::span(items).first(count); }
};

/// Nothing if the cell misses the box. `map` leads from the box's lattice to the cell's.
std::optional<Planes> planes_of(const format::Cell& cell, const Transform& map, const Box& box) {
    Planes planes;
    bool misses = false;
    const auto add = [&](const Plane& own) {
        const Vec3 n = own.normal;
        const Plane plane{{dot(n, map.x), dot(n, map.y), dot(n, map.z)}, own.offset - dot(n, map.origin)};
        const double middle = plane.excess(box.centre()), swing = dot(abs(plane.normal), box.size()) / 2;
        misses = misses || middle >= swing;
        if (middle > -swing) planes.items[planes.count++] = plane;
    };
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 out;
        out[axis] = 1;
        add({out, cell.box().hi[axis]});
        add({-out, -cell.box().lo[axis]});
    }
    for (const Plane& cut : cell.cuts()) add(cut);
    return misses ? std::nullopt : std::optional(planes);
}

/// What the first cell leaves of `solid` must be covered by the others. `face` is the first number that is free.
bool lies_within(Polytope solid, std::span<const Planes> cells, int face) {
    if (cells.empty() || face + int(cells[0].count) >= Polytope::kMostFaces) return false;
    for (const Plane& plane : cells[0].all()) {
        Polytope outside = solid;
        const Plane beyond{-plane.normal, -plane.offset - tolerance::kNegligible};
        if (outside.clip(beyond, face) && !lies_within(outside, cells.subspan(1), face + 1)) return false;
        if (!solid.clip(plane, face++)) break;
    }
    return true;
}

}  // namespace

bool is_covered(const format::Layer& layer, const format::Region& cell, const Box& box) {
    std::array<Planes, kMostCells> cells;
    std::size_t count = 0;
    layer.for_each_near(cell.frame.to_layer(box), [&](const format::Region& other) {
        if (count > kMostCells) return;
        const auto planes = planes_of(format::Cell(other), other.frame.to_lattice * cell.frame.to_layer, box);
        if (planes && count++ < kMostCells) cells[count - 1] = *planes;
    });
    if (count > kMostCells) return false;

    const std::span near(cells.data(), count);
    const auto is_held = [&](Vec3 p) {
        const auto is_inside = [&](const Plane& plane) { return plane.excess(p) <= tolerance::kNegligible; };
        return std::ranges::any_of(near,
                                   [&](const Planes& planes) { return std::ranges::all_of(planes.all(), is_inside); });
    };
    for (int corner = 0; corner < 8; ++corner) {
        if (!is_held(box.corner(corner))) return false;
    }
    return lies_within(Polytope(box), near, Polytope::kBoxFaces);
}

}  // namespace navbake::runtime
