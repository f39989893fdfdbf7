#include "fly/lattice_volumes.hpp"

#include <algorithm>
#include <utility>

#include "geometry/polygon.hpp"
#include "voxel/rasterize.hpp"
#include "voxel/solids.hpp"

namespace navbake::fly {
namespace {

/// The reach at which a box counts as in a volume: it must enter, and not only touch.
constexpr double kEntering = -2 * tolerance::kNegligible;
/// How many boxes follow a slanted side of a large volume.
constexpr int kMostSteps = 24;

/// The bounds of the parts of the triangles that come within `reach` of the box. Empty if none does.
Box surface_near(std::span<const Triangle> triangles, const Box& box, double reach) {
    const Box range = box.grown(reach);
    Box found;
    for (const Triangle& triangle : triangles) {
        if (!bounds_of(triangle).touches(range)) continue;
        Polygon part(triangle);
        for (int axis = 0; axis < 3; ++axis) {
            Vec3 unit;
            unit[axis] = 1;
            part.clip({unit, range.hi[axis]});
            part.clip({-unit, -range.lo[axis]});
        }
        if (!part.empty()) found.add(part.bounds());
    }
    return found;
}

/// Tighter than `surface_near` beside slanted faces.
bool may_reach(std::span<const Triangle> triangles, const IntBox& box, double reach) {
    return std::ranges::any_of(triangles, [&](const Triangle& triangle) {
        return !surface_near({&triangle, 1}, to_box(box), reach).empty() &&
               (reach <= 0 || voxel::Obstacle(triangle, reach).may_reach(box));
    });
}

/// Whether the corners and the middle are all in the volume, or within `reach` and a cell of it along the axes.
bool is_filled(std::span<const Triangle> triangles, const IntBox& box, double reach) {
    std::vector<Vec3> far_from_surface;
    for (int i = 0; i <= 8; ++i) {
        const Vec3 p = i < 8 ? to_vec(box.corner(i)) : to_box(box).centre();
        if (surface_near(triangles, {p, p}, reach + 1.01).empty()) far_from_surface.push_back(p);
    }
    return std::ranges::count(voxel::inside_shell(triangles, far_from_surface), false) == 0;
}

}  // namespace

LatticeVolumes::LatticeVolumes(std::vector<Volume> volumes, double radius)
    : radius_(std::max(radius - tolerance::kContact, kEntering)) {
    std::vector<Box> bounds;
    for (Volume& volume : volumes) {
        const Vec3 size = bounds.emplace_back(bounds_of(volume.triangles)).size();
        // The longest side may be only a rod's, which steps of that size would make into a wall.
        const double middle_side = size.x + size.y + size.z - size[largest_axis(size)] - size[largest_axis(-size)];
        volumes_.push_back({std::move(volume), std::max(2, floor_to_int(middle_side / kMostSteps))});
    }
    tree_ = BoxTree<double>(bounds);
}

std::vector<const LatticeVolumes::Placed*> LatticeVolumes::near(const IntBox& box) const {
    std::vector<const Placed*> found;
    tree_.for_each(to_box(box).grown(radius_), [&](std::uint32_t i) { found.push_back(&volumes_[i]); });
    std::ranges::sort(found);
    return found;
}

void LatticeVolumes::split(const Placed& volume, double reach, const IntBox& box, std::vector<IntBox>& boxes) {
    if (!may_reach(volume.triangles, box, reach) || is_filled(volume.triangles, box, reach))
        return boxes.push_back(box);

    // The thickest slab that the surface does not reach comes off first.
    const Box surface = surface_near(volume.triangles, to_box(box), reach).grown(reach);
    const Int3 below = floor_to_int(surface.lo) - box.lo, above = box.hi - ceil_to_int(surface.hi);
    const Int3 thickness = min(max(below, above), box.size() - Int3::all(1));
    int axis = largest_axis(thickness);
    int plane = below[axis] >= above[axis] ? box.lo[axis] + thickness[axis] : box.hi[axis] - thickness[axis];
    if (thickness[axis] <= 0) {
        // Halving along the surface does nothing for a wall that is slanted in the other two axes only.
        Vec3 facing;
        for (const Triangle& triangle : volume.triangles) {
            if (may_reach({&triangle, 1}, box, reach)) facing = max(facing, abs(normalized(area_normal(triangle))));
        }
        const auto rise = [&](int k) { return box.size()[k] > volume.finest ? (facing[k] + 0.01) * box.size()[k] : 0; };
        axis = largest_axis(Vec3{rise(0), rise(1), rise(2)});
        if (rise(axis) <= volume.finest / 2.0) return boxes.push_back(box);
        plane = box.lo[axis] + box.size()[axis] / 2;
    }
    std::array halves{box, box};
    halves[0].hi[axis] = halves[1].lo[axis] = plane;
    for (const IntBox& half : halves) split(volume, reach, half, boxes);
}

void LatticeVolumes::split(std::vector<IntBox>& boxes) const {
    if (volumes_.empty() || boxes.empty()) return;
    // Among many volumes, halving first keeps the work on each box to the volumes near it.
    constexpr std::size_t kMostVolumes = 4;
    std::vector<IntBox> waiting = std::exchange(boxes, {});
    while (!waiting.empty()) {
        std::vector<IntBox> parts{waiting.back()};
        waiting.pop_back();
        const std::vector<const Placed*> volumes = near(parts[0]);
        const int axis = largest_axis(parts[0].size());
        if (volumes.size() > kMostVolumes && parts[0].size()[axis] > 8 + 4 * radius_) {
            std::array halves{parts[0], parts[0]};
            halves[0].hi[axis] = halves[1].lo[axis] = parts[0].centre()[axis];
            waiting.insert(waiting.end(), halves.begin(), halves.end());
            continue;
        }
        for (const Placed* volume : volumes) {
            for (const double reach : {radius_, kEntering}) {
                for (const IntBox& part : std::exchange(parts, {})) split(*volume, reach, part, parts);
            }
        }
        boxes.insert(boxes.end(), parts.begin(), parts.end());
    }
}

blob::Marks LatticeVolumes::marks_of(const IntBox& box) const {
    blob::Marks marks;
    for (const Placed* volume : near(box)) {
        const bool is_inside = may_reach(volume->triangles, box, kEntering) ||
                               voxel::inside_shell(volume->triangles, std::array{to_box(box).centre()})[0];
        if (is_inside || may_reach(volume->triangles, box, radius_)) marks.push_back({volume->index, is_inside});
    }
    return marks;
}

}  // namespace navbake::fly
