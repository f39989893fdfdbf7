#include "voxel/rasterize.hpp"

namespace navbake::voxel {
namespace {

/// Covers rounding in the transform to voxel units, and makes touching count as reaching.
constexpr double kSlack = tolerance::kContact;

}  // namespace

Obstacle::Obstacle(const Triangle& triangle, double radius) : corners_(triangle), radius_(radius + kSlack) {
    const Box reach = bounds_of(triangle).grown(radius_);
    bounds_ = {floor_to_int(reach.lo), ceil_to_int(reach.hi)};
    // A sliver's normal is noise, but then its edges alone are within the slack of all of it.
    const Vec3 scaled_normal = area_normal(triangle);
    if (length(scaled_normal) > tolerance::kSingleRatio * length(bounds_of(triangle).size()))
        normal_ = normalized(scaled_normal);
    for (int i = 0; i < 3; ++i) {
        edges_[i] = triangle[(i + 1) % 3] - triangle[i];
        outwards_[i] = cross(edges_[i], normal_);
        const double size = length_squared(edges_[i]);
        inverse_lengths_squared_[i] = size > tolerance::kZeroLengthSquared ? 1 / size : 0;
    }
}

inline Vec3 Obstacle::offset_of(Vec3 p) const {
    Vec3 best = normal_ * dot(p - corners_[0], normal_);
    double best_size = kHuge;
    for (int i = 0; i < 3; ++i) {
        const Vec3 from_corner = p - corners_[i];
        if (dot(from_corner, outwards_[i]) < 0) continue;
        const double along = std::clamp(dot(from_corner, edges_[i]) * inverse_lengths_squared_[i], 0.0, 1.0);
        const Vec3 offset = from_corner - edges_[i] * along;
        if (const double size = length_squared(offset); size < best_size) {
            best = offset;
            best_size = size;
        }
    }
    return best;
}

bool Obstacle::may_reach(const IntBox& voxels) const {
    if (!intersection(voxels, bounds_).has_volume()) return false;
    // The whole triangle lies behind the plane through its point nearest to the centre, so the gap between
    // that plane and the box is a lower bound of the distance.
    const Box box = to_box(voxels);
    const Vec3 offset = offset_of(box.centre());
    const double size = length_squared(offset);
    return size - dot(abs(offset), box.size()) / 2 <= radius_ * std::sqrt(size);
}

Brick Obstacle::reached_voxels(Int3 corner, Brick candidates) const {
    const Vec3 first_centre = to_vec(corner) + Vec3::all(0.5);
    const double height = dot(first_centre - corners_[0], normal_);
    const double thickness = radius_ + dot(abs(normal_), Vec3::all(0.5));
    Brick reached = 0;
    for_each_bit(candidates, [&](int bit) {
        const Vec3 step = to_vec(position_of_bit(bit));
        if (std::abs(height + dot(step, normal_)) > thickness) return;
        // The test of `may_reach`, squared.
        const Vec3 offset = offset_of(first_centre + step);
        const double size = length_squared(offset), gap = size - dot(abs(offset), Vec3::all(0.5));
        if (gap <= 0 || gap * gap <= radius_ * radius_ * size) reached |= Brick{1} << bit;
    });
    return reached;
}

void Obstacle::rasterize_cube(Int3 corner, int size, const IntBox& limit, Tile& tile) const {
    const IntBox part = intersection({corner, corner + Int3::all(size)}, limit);
    if (!part.has_volume()) return;
    if (size == 4) {
        const Brick candidates = brick_of(part.lo - corner, part.hi - corner) & ~tile.brick(corner);
        if (candidates != 0 && may_reach(part)) tile.add_brick(corner, reached_voxels(corner, candidates));
        return;
    }
    if (!may_reach(part)) return;
    const double spread = length(to_vec(part.size()) - Vec3::all(1)) / 2;
    if (spread < radius_ && length(offset_of(to_box(part).centre())) + spread < radius_) return tile.fill(part);
    for (int octant = 0; octant < 8; ++octant) {
        rasterize_cube(IntBox{corner, corner + Int3::all(size / 2)}.corner(octant), size / 2, limit, tile);
    }
}

void Obstacle::rasterize(const IntBox& limit, Tile& tile) const {
    const IntBox part = intersection(bounds_, limit);
    if (!part.has_volume()) return;
    const Int3 corner{part.lo.x & ~3, part.lo.y & ~3, part.lo.z & ~3};
    const Int3 extent = part.hi - corner;
    rasterize_cube(corner, static_cast<int>(std::bit_ceil(std::max(4U, unsigned(extent[largest_axis(extent)])))), part,
                   tile);
}

}  // namespace navbake::voxel
