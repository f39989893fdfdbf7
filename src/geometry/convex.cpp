#include "geometry/convex.hpp"

#include "geometry/distance.hpp"

namespace navbake {
namespace {

constexpr int kMostRounds = 32;

Vec3 furthest_along(std::span<const Vec3> points, Vec3 direction) {
    return *std::ranges::max_element(points, {}, [&](Vec3 p) { return dot(p, direction); });
}

}  // namespace

/// Gilbert, Johnson and Keerthi (1988): a triangle within the Minkowski difference moves towards the origin.
bool hulls_are_within(std::span<const Vec3> a, std::span<const Vec3> b, double reach) {
    Vec3 nearest = a[0] - b[0];
    Triangle simplex{nearest, nearest, nearest};
    for (int round = 0; round < kMostRounds && length(nearest) > reach; ++round) {
        const Vec3 corner = furthest_along(a, -nearest) - furthest_along(b, nearest);
        if (dot(corner, nearest) > reach * length(nearest)) return false;

        const Triangle before = simplex;
        const Vec3 nearest_before = nearest;
        for (int replaced = 0; replaced < 3; ++replaced) {
            Triangle face = before;
            face[replaced] = corner;
            if (const Vec3 point = closest_on_triangle(face, {}); length_squared(point) < length_squared(nearest)) {
                nearest = point;
                simplex = face;
            }
        }
        // No face is nearer where the four corners enclose the origin.
        if (nearest == nearest_before) break;
    }
    return true;
}

std::vector<Vec3> footprint_between(std::span<const Vec3> points, double lowest, double highest) {
    std::vector<Vec3> corners;
    for (const Vec3& p : points) {
        if (p.y >= lowest && p.y <= highest) corners.push_back(flat(p));
        for (const double height : {lowest, highest}) {
            if (p.y >= height) continue;
            for (const Vec3& q : points) {
                if (q.y > height) corners.push_back(flat(lerp(p, q, (height - p.y) / (q.y - p.y))));
            }
        }
    }
    return flat_hull(std::move(corners));
}

/// Andrew's monotone chain (1979).
std::vector<Vec3> flat_hull(std::vector<Vec3> points) {
    const auto place = [](Vec3 p) { return std::pair(p.x, p.z); };
    std::ranges::stable_sort(points, {}, place);
    points.erase(std::unique(points.begin(), points.end(), [&](Vec3 a, Vec3 b) { return place(a) == place(b); }),
                 points.end());
    if (points.size() < 3) return points;

    std::vector<Vec3> chain;
    for (int half = 0; half < 2; ++half) {
        const std::size_t first = chain.size();
        for (const Vec3& p : points) {
            while (chain.size() >= first + 2 && turn(chain.end()[-2], chain.back(), p) <= 0) chain.pop_back();
            chain.push_back(p);
        }
        chain.pop_back();
        std::ranges::reverse(points);
    }
    return chain;
}

}  // namespace navbake
