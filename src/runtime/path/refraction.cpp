#include "runtime/path/refraction.hpp"

#include "geometry/distance.hpp"

namespace navbake::runtime {

double cheapest_fraction(Vec3 a, Vec3 b, const PricedPoint& from, const PricedPoint& to) {
    const double size = length_squared(b - a);
    if (from.price == to.price || size == 0) return best_fraction(a, b, from.point, to.point);

    // Lengths are in those of the segment.
    struct Side {
        double foot, height_squared, price;
    };
    const auto side_of = [&](const PricedPoint& end) {
        const double foot = dot(end.point - a, b - a) / size;
        return Side{foot, length_squared(lerp(a, b, foot) - end.point) / size + tolerance::kZeroLengthSquared,
                    end.price};
    };
    const std::array sides{side_of(from), side_of(to)};

    // The cost is convex, and least between the two feet. Newton's method finds where, and bisection keeps it there.
    constexpr int kMostSteps = 24;
    double low = std::clamp(std::min(sides[0].foot, sides[1].foot), 0.0, 1.0);
    double high = std::clamp(std::max(sides[0].foot, sides[1].foot), 0.0, 1.0);
    double at = std::clamp(sides[from.price > to.price ? 0 : 1].foot, low, high);
    for (int step = 0; step < kMostSteps && high - low > tolerance::kSingleRatio; ++step) {
        double slope = 0, curvature = 0;
        for (const Side& side : sides) {
            const double run = at - side.foot, squared = run * run + side.height_squared;
            const double per_length = side.price / std::sqrt(squared);
            slope += run * per_length;
            curvature += side.height_squared / squared * per_length;
        }
        (slope > 0 ? high : low) = at;
        const double next = at - slope / curvature;
        if (std::abs(next - at) < tolerance::kSingleRatio) break;
        at = next > low && next < high ? next : (low + high) / 2;
    }
    return at;
}

}  // namespace navbake::runtime
