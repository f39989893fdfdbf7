#include "world/flight/convex_hull.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "geometry/distance.hpp"
#include "geometry/polytope.hpp"

namespace navbake::world::flight {
namespace {

/// The point that is furthest from `origin` once its parts along the unit vectors `spanned` are taken away. If all
/// are too near, it makes one up. It appends the new direction to `spanned`.
Vec3 next_corner(std::span<const Vec3> points, Vec3 origin, std::vector<Vec3>& spanned) {
    const auto rest_of = [&](Vec3 p) {
        Vec3 rest = p - origin;
        for (const Vec3& along : spanned) rest -= along * dot(rest, along);
        return rest;
    };
    const auto size_of_rest = [&](Vec3 p) { return length(rest_of(p)); };
    Vec3 corner = std::ranges::max(points, {}, size_of_rest);
    if (size_of_rest(corner) < tolerance::kSingle) {
        const Box step{origin, origin + Vec3::all(tolerance::kNegligible)};
        corner = std::ranges::max(std::array{step.corner(1), step.corner(2), step.corner(4)}, {}, size_of_rest);
    }
    spanned.push_back(normalized(rest_of(corner)));
    return corner;
}

std::vector<Triangle> first_tetrahedron(std::span<const Vec3> points) {
    std::vector<Vec3> spanned;
    const Vec3 a = std::ranges::min(points), b = next_corner(points, a, spanned);
    Vec3 c = next_corner(points, a, spanned), d = next_corner(points, a, spanned);
    if (dot(area_normal({a, b, c}), d - a) > 0) std::swap(c, d);
    return {{a, b, c}, {a, d, b}, {b, d, c}, {c, d, a}};
}

Vec3 closest_on(std::span<const Triangle> hull, Vec3 p) {
    Vec3 best = hull[0][0];
    for (const Triangle& face : hull) {
        if (const Vec3 near = closest_on_triangle(face, p); length_squared(near - p) < length_squared(best - p))
            best = near;
    }
    return best;
}

}  // namespace

// The incremental algorithm: each point replaces the faces that it sees by a cone over their horizon.
std::vector<Triangle> convex_hull(std::span<const Vec3> points) {
    std::vector<Triangle> hull = first_tetrahedron(points);
    for (const Vec3& point : points) {
        std::set<std::pair<Vec3, Vec3>> horizon;
        std::erase_if(hull, [&](const Triangle& face) {
            if (dot(normalized(area_normal(face)), point - face[0]) <= tolerance::kTransform) return false;
            for (int i = 0; i < 3; ++i) {
                if (horizon.erase({face[(i + 1) % 3], face[i]}) == 0) horizon.emplace(face[i], face[(i + 1) % 3]);
            }
            return true;
        });
        for (const auto& [from, to] : horizon) hull.push_back({from, to, point});
    }
    return hull;
}

// Outer approximation by cutting planes (Kelley, 1960): each plane takes off the corner that reaches furthest.
std::vector<Plane> planes_round(std::span<const Vec3> points, double radius, double allowance) {
    const std::vector<Triangle> hull = convex_hull(points);
    const auto plane_facing = [&](Vec3 normal) {
        const Vec3 furthest = std::ranges::max(points, {}, [&](Vec3 p) { return dot(normal, p); });
        return Plane{normal, dot(normal, furthest) + radius};
    };
    std::map<Vec3, double> known;
    const auto distance_of = [&](Vec3 corner) {
        const auto [entry, is_new] = known.try_emplace(corner);
        if (is_new) entry->second = distance(closest_on(hull, corner), corner);
        return entry->second;
    };

    // The first box is so large that none of its sides is left in the end.
    const Box bounds = bounds_of(hull);
    Polytope shape(bounds.grown(4 * (length(bounds.size()) + radius + allowance)));
    std::vector<Plane> planes;
    while (planes.size() < kMostKeepoutPlanes) {
        const Vec3 corner = shape.best_corner(distance_of);
        if (distance_of(corner) <= radius + allowance) break;

        // A face of the hull is the better plane, since it fits over all its area.
        const auto height_over = [&](const Triangle& t) { return dot(normalized(area_normal(t)), corner - t[0]); };
        const Triangle face = std::ranges::max(hull, {}, height_over);
        const bool face_serves = height_over(face) > radius + allowance / 2;
        planes.push_back(plane_facing(normalized(face_serves ? area_normal(face) : corner - closest_on(hull, corner))));
        shape.clip(planes.back(), Polytope::kBoxFaces + int(planes.size()) - 1);
    }
    return planes;
}

}  // namespace navbake::world::flight
