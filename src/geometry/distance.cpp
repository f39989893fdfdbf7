#include "geometry/distance.hpp"

namespace navbake {
namespace {

/// `slack` is a share of the triangle's size by which a point may be outside.
bool projects_inside(const Triangle& t, Vec3 normal, Vec3 p, double slack = 0) {
    const double least = -slack * length_squared(normal);
    return dot(cross(t[1] - t[0], p - t[0]), normal) >= least && dot(cross(t[2] - t[1], p - t[1]), normal) >= least &&
           dot(cross(t[0] - t[2], p - t[2]), normal) >= least;
}

}  // namespace

Vec3 closest_on_triangle(const Triangle& t, Vec3 p) {
    const Vec3 normal = area_normal(t);
    const double size = length_squared(normal);
    if (size > 0 && projects_inside(t, normal, p)) return p - normal * (dot(p - t[0], normal) / size);

    Vec3 best = closest_on_segment(t[2], t[0], p);
    for (int i = 0; i < 2; ++i) {
        const Vec3 candidate = closest_on_segment(t[i], t[i + 1], p);
        if (length_squared(candidate - p) < length_squared(best - p)) best = candidate;
    }
    return best;
}

double segment_distance(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    // Start from the closest points of the two lines; clamping to each segment in turn then settles it.
    const Vec3 across = cross(b - a, d - c);
    const double size = length_squared(across);
    const double along = size > 0 ? std::clamp(dot(cross(c - a, d - c), across) / size, 0.0, 1.0) : 0.0;
    const Vec3 on_second = closest_on_segment(c, d, lerp(a, b, along));
    return distance(closest_on_segment(a, b, on_second), on_second);
}

double segment_distance(Vec3 a, Vec3 b, const Triangle& t) {
    if (crossing(a, b, t)) return 0;
    return std::min({distance(a, closest_on_triangle(t, a)), distance(b, closest_on_triangle(t, b)),
                     segment_distance(a, b, t[0], t[1]), segment_distance(a, b, t[1], t[2]),
                     segment_distance(a, b, t[2], t[0])});
}

std::optional<double> crossing(Vec3 a, Vec3 b, const Triangle& t) {
    const Vec3 normal = area_normal(t);
    const double from = dot(a - t[0], normal), to = dot(b - t[0], normal);
    if (from == to || (from > 0 && to > 0) || (from < 0 && to < 0)) return std::nullopt;
    const double along = from / (from - to);
    // Without slack, rounding lets a segment slip between two triangles that share an edge.
    return projects_inside(t, normal, lerp(a, b, along), tolerance::kEdgeRatio) ? std::optional(along) : std::nullopt;
}

}  // namespace navbake
