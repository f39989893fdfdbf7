// Removes corners in order of the area that is lost, after Visvalingam and Whyatt, "Line generalisation by repeated
// elimination of points" (1993). Passes with a doubling limit on that area take the place of the priority queue.

#include <map>
#include <numeric>

#include "blob/marks.hpp"
#include "support/parallel.hpp"
#include "walk/contours/contours.hpp"

namespace navbake::walk {
namespace {

/// In samples. A wall may always deviate this far from the traced contour, which is itself no more exact.
constexpr double kTraceError = 1.5;
/// Otherwise it may cost the area of this many of the agent's cells, so that a nook does not tilt a long wall.
constexpr double kMostLoss = 12;
/// In cells. On sloping ground a wall may deviate this far, within the same loss. There the floor ends wherever a facet
/// is too steep or a stone too high, and the spurs between those would take a polygon each.
constexpr double kSlopeDeviation = 4;
/// A mitre round a square corner lies sqrt(2) - 1 radii outside the arc that it replaces; and samples for rounding.
constexpr double kMitreOvershoot = 0.42, kMitreRounding = 2;
/// In samples. How far a portal may deviate from the traced contour.
constexpr double kPortalDeviation = 6;
/// The same between zones, where it adds to the distance that an agent keeps from a closed door.
constexpr double kZoneDeviation = 2;
/// In square samples. The passes over walls go on at least until their limit reaches this.
constexpr double kLastLimit = 1e5;

/// The farthest that a wall may deviate from the traced contour, in samples: a cell, or more for a wide agent.
double most_deviation(const GridSettings& grid) {
    return std::max<double>(grid.samples_per_cell, kMitreOvershoot * grid.clearance + kMitreRounding);
}

double distance_squared(Point p, Point a, Point b) {
    const auto along = double(dot(p - a, b - a)), size = double(dot(b - a, b - a));
    if (along <= 0) return double(dot(p - a, p - a));
    if (along >= size) return double(dot(p - b, p - b));
    const auto across = double(turn(a, b, p));
    return across * across / size;
}

/// The triangle may have either winding, or be flat. Its edges count as inside.
bool in_triangle(Point p, Point a, Point b, Point c) {
    if (p.x < std::min({a.x, b.x, c.x}) || p.x > std::max({a.x, b.x, c.x})) return false;
    if (p.z < std::min({a.z, b.z, c.z}) || p.z > std::max({a.z, b.z, c.z})) return false;
    const auto [least, most] = std::minmax({turn(a, b, p), turn(b, c, p), turn(c, a, p)});
    return least >= 0 || most <= 0;
}

bool cross_properly(Point a, Point b, Point c, Point d) {
    const auto apart = [](std::int64_t p, std::int64_t q) { return (p < 0 && q > 0) || (p > 0 && q < 0); };
    return apart(turn(a, b, c), turn(a, b, d)) && apart(turn(c, d, a), turn(c, d, b));
}

/// Whether `p` lies left of the segment, beside it and nearer than the root of `squared`.
bool is_too_close(Point p, Point a, Point b, double squared) {
    return turn(a, b, p) > 0 && dot(p - a, b - a) > 0 && dot(p - b, a - b) > 0 && distance_squared(p, a, b) < squared;
}

/// The square of how far the contour that was traced from `first` to `last` lies from the path through `via`.
double deviation_squared(const ContourSet& contours, std::uint32_t first, Point via, std::uint32_t last) {
    const Point a = contours[first].at, d = contours[last].at;
    double worst = 0;
    for (std::uint32_t node = contours[first].traced_next; node != last; node = contours[node].traced_next) {
        const Point p = contours[node].traced_at;
        const double squared = distance_squared(p, via, d);
        if (squared > worst)
            worst = std::max(worst, via == a ? squared : std::min(squared, distance_squared(p, a, via)));
    }
    return worst;
}

/// Whether a corner can go without the new edge meeting another, or coming within the root of `room` of a corner.
bool can_shortcut(ContourSet& contours, std::uint32_t corner, double room) {
    const std::uint32_t first = contours[corner].previous, last = contours[corner].next;
    if (contours[last].next == first) return false;
    const Point a = contours[first].at, b = contours[corner].at, c = contours[last].at;
    const bool is_inwards = turn(a, b, c) >= 0;
    return !contours.any_near(a, c, std::sqrt(std::max(room, distance_squared(b, a, c))), [&](std::uint32_t node) {
        if (node == first || node == corner || node == last) return false;
        const Point p = contours[node].at;
        if (p == a || p == c) return contours[contours[node].next].at == (p == a ? c : a);
        if (p == b) return !is_inwards;
        if (in_triangle(p, a, b, c)) return true;
        return node != contours[first].previous && node != contours[last].next && is_too_close(p, a, c, room);
    });
}

class WallSimplifier {
public:
    WallSimplifier(ContourSet& contours, const GridSettings& grid)
        : contours_(contours),
          tolerance_(most_deviation(grid)),
          slope_tolerance_(std::max(tolerance_, kSlopeDeviation * grid.samples_per_cell)),
          most_loss_(kMostLoss * grid.samples_per_cell * grid.samples_per_cell),
          next_cost_(contours.size()) {}

    [[gnu::flatten]] void run() {
        std::vector<std::uint32_t> corners(contours_.size());
        std::iota(corners.begin(), corners.end(), 0U);
        for (double limit = 2; limit < kLastLimit || changed_; limit *= 2) {
            changed_ = false;
            // A mitre can restore a removed node, so the list grows as well as shrinks.
            for (const std::uint32_t corner : corners) {
                if (!contours_[corner].is_removed() && next_cost_[corner] <= limit) improve(corner, limit);
            }
            corners.insert(corners.end(), restored_.begin(), restored_.end());
            restored_.clear();
            std::erase_if(corners, [&](std::uint32_t corner) { return contours_[corner].is_removed(); });
        }
    }

private:
    static constexpr float kNever = std::numeric_limits<float>::infinity();

    /// One corner at `at` that replaces two, and the area that is lost, in square samples.
    struct Mitre {
        Point at;
        double loss = kNever;
    };

    [[nodiscard]] bool is_between_walls(std::uint32_t corner) const {
        return contours_[corner].beyond == kWall && contours_[contours_[corner].previous].beyond == kWall;
    }

    [[nodiscard]] bool is_tolerable(std::uint32_t corner, double squared, double loss) const {
        const double tolerance = contours_[corner].slopes ? slope_tolerance_ : tolerance_;
        return squared <= kTraceError * kTraceError || (squared <= tolerance * tolerance && loss <= most_loss_);
    }

    void improve(std::uint32_t corner, double limit) {
        next_cost_[corner] = kNever;
        if (!is_between_walls(corner)) return;
        const std::uint32_t first = contours_[corner].previous, second = contours_[corner].next;
        const std::int64_t bend = turn(contours_[first].at, contours_[corner].at, contours_[second].at);
        const double loss = bend >= 0 ? double(bend) / 2 : kNever;
        if (loss <= limit && try_shortcut(corner, loss)) return;
        const Mitre mitre = is_between_walls(second) ? find_mitre(corner) : Mitre{};
        if (mitre.loss <= limit && try_mitre(corner, mitre)) return;
        next_cost_[corner] = float(std::min(loss > limit ? loss : kNever, mitre.loss > limit ? mitre.loss : kNever));
    }

    bool try_shortcut(std::uint32_t corner, double loss) {
        const std::uint32_t first = contours_[corner].previous, last = contours_[corner].next;
        const double squared = loss == 0 ? 0 : deviation_squared(contours_, first, contours_[first].at, last);
        if (!is_tolerable(corner, squared, loss) || !can_shortcut(contours_, corner, squared)) return false;
        contours_.shortcut(first, last);
        requeue(first, last);
        return true;
    }

    /// The grid point that costs least, near where the edges before `corner` and after its successor would meet.
    [[nodiscard]] Mitre find_mitre(std::uint32_t corner) const {
        const std::uint32_t second = contours_[corner].next;
        const Point a = contours_[contours_[corner].previous].at, b = contours_[corner].at;
        const Point c = contours_[second].at, d = contours_[contours_[second].next].at;
        const std::int64_t from = turn(c, d, a), to = turn(c, d, b);
        if (from == to || (turn(a, b, c) >= 0 && turn(b, c, d) >= 0)) return {};
        const double fraction = double(from) / double(from - to);
        const double x = (b.x - a.x) * fraction, z = (b.z - a.z) * fraction;
        if (fraction <= 0 || std::abs(x) + std::abs(z) > 1e6) return {};

        const Point near = a + Point{floor_to_int(x), floor_to_int(z)};
        const Point first = near - Point{1, 1};
        const std::array<Point, 3> edges{b - a, c - b, d - c};
        const std::array<std::int64_t, 3> areas{turn(a, b, first), turn(b, c, first), turn(c, d, first)};
        // Tries 4 x 4 points. The index of the point is kept in the lowest four bits of its cost.
        std::int64_t least = INT64_MAX;
#pragma GCC unroll 16
        for (int index = 0; index < 16; ++index) {
            const auto area = [&](int k) { return areas[k] + turn({}, edges[k], {index % 4, index / 4}); };
            const std::int64_t before = area(0), between = area(1), after = area(2);
            const bool is_inside = (before | between | after) >= 0;
            least = std::min(least, is_inside ? (before + between + after) * 16 + index : INT64_MAX);
        }
        if (least == INT64_MAX) return {};
        const Mitre best{.at = first + Point{int(least % 4), int(least / 4 % 4)}, .loss = double(least >> 4) / 2};
        return dot(best.at - a, b - a) > 0 && dot(best.at - d, c - d) > 0 ? best : Mitre{};
    }

    bool try_mitre(std::uint32_t corner, const Mitre& mitre) {
        const std::uint32_t first = contours_[corner].previous, last = contours_[contours_[corner].next].next;
        if (first == last) return false;

        // The new corner takes the place of the traced one that is nearest to it.
        std::uint32_t replacement = corner;
        double away = kNever;
        const auto from_mitre = [&](std::uint32_t node) {
            return dot(contours_[node].traced_at - mitre.at, contours_[node].traced_at - mitre.at);
        };
        for (std::uint32_t node = first; node != last; node = contours_[node].traced_next) {
            const Point next = contours_[contours_[node].traced_next].traced_at;
            away = std::min(away, distance_squared(mitre.at, contours_[node].traced_at, next));
            if (node != first && from_mitre(node) < from_mitre(replacement)) replacement = node;
        }
        if (!is_tolerable(corner, away, mitre.loss)) return false;
        const double squared = std::max(away, deviation_squared(contours_, first, mitre.at, last));
        if (!is_tolerable(corner, squared, mitre.loss) || !has_room(corner, mitre.at, squared)) return false;

        if (contours_[replacement].is_removed()) restored_.push_back(replacement);
        contours_.reroute(first, replacement, mitre.at, last);
        next_cost_[replacement] = 0;
        requeue(first, last);
        return true;
    }

    [[nodiscard]] bool has_room(std::uint32_t corner, Point m, double room) {
        const std::uint32_t first = contours_[corner].previous, second = contours_[corner].next;
        const std::uint32_t last = contours_[second].next;
        const Point a = contours_[first].at, b = contours_[corner].at, c = contours_[second].at, d = contours_[last].at;
        const auto obstructs = [&](std::uint32_t node) {
            if (node == first || node == corner || node == second) return false;
            const Point p = contours_[node].at, q = contours_[contours_[node].next].at;
            if (cross_properly(a, m, p, q) || cross_properly(m, d, p, q) || in_triangle(m, p, q, q)) return true;
            const bool adjoins = node == last || contours_[node].next == first;
            if (!adjoins && turn(p, q, m) > 0 && distance_squared(m, p, q) < room) return true;
            // The last four corners of an island must not turn inside out.
            if (p == d && q == a) return turn(a, b, c) + turn(a, c, d) > 0 && turn(a, m, d) <= 0;
            if (p == a || p == d) return false;
            if (in_triangle(p, a, b, m) || in_triangle(p, b, c, m) || in_triangle(p, c, d, m)) return true;
            return !adjoins && node != contours_[last].next &&
                   (is_too_close(p, a, m, room) || is_too_close(p, m, d, room));
        };
        // Every point that is cut off lies within this of the new edges.
        const double margin = std::sqrt(std::max({room, distance_squared(b, a, m), distance_squared(c, m, d)})) + 1;
        return !contours_.any_near(a, m, margin, obstructs) && !contours_.any_near(m, d, margin, obstructs);
    }

    void requeue(std::uint32_t first, std::uint32_t last) {
        next_cost_[contours_[first].previous] = next_cost_[first] = next_cost_[last] = 0;
        changed_ = true;
    }

    ContourSet& contours_;
    double tolerance_, slope_tolerance_, most_loss_;
    /// For each corner, the limit below which there is nothing to try.
    std::vector<float> next_cost_;
    std::vector<std::uint32_t> restored_;
    bool changed_ = false;
};

/// A corner that two layers have in the middle of their border.
struct SharedCorner {
    std::uint32_t layer, node, twin;
};

std::vector<SharedCorner> find_shared_corners(std::span<const ContourSet> contour_sets) {
    std::map<std::tuple<std::uint32_t, Point, Point, Point>, std::uint32_t> seen;
    std::vector<SharedCorner> corners;
    for (std::uint32_t layer = 0; layer < contour_sets.size(); ++layer) {
        const ContourSet& contours = contour_sets[layer];
        for (std::uint32_t index = 0; index < contours.size(); ++index) {
            const ContourSet::Node& node = contours[index];
            if (node.beyond >= kCropped || node.beyond != contours[node.previous].beyond) continue;
            const Point before = contours[node.previous].at, after = contours[node.next].at;
            if (node.beyond > layer) {
                seen[{layer, before, node.at, after}] = index;
            } else if (const auto twin = seen.find({node.beyond, after, node.at, before}); twin != seen.end()) {
                corners.push_back({.layer = layer, .node = index, .twin = twin->second});
            }
        }
    }
    return corners;
}

/// The square of how far a corner's removal may take a portal from the traced one, or less than zero if it may not go.
/// Between zones, only the one with more marks may gain ground. `own` loses it where `bend` is positive.
double portal_allowance(const blob::Marks& own, const blob::Marks& other, std::int64_t bend) {
    if (own == other) return kPortalDeviation * kPortalDeviation;
    const bool is_safe = bend == 0 || (bend > 0 ? blob::includes(other, own) : blob::includes(own, other));
    return is_safe ? kZoneDeviation * kZoneDeviation : -1;
}

void simplify_portals(std::span<ContourSet> contour_sets, const RegionSet& ground) {
    std::vector<SharedCorner> corners = find_shared_corners(contour_sets);
    for (std::int64_t limit = 1; limit < 1 << 20; limit *= 2) {
        std::erase_if(corners, [&](const SharedCorner& corner) {
            ContourSet &own = contour_sets[corner.layer], &other = contour_sets[own[corner.node].beyond];
            const std::uint32_t first = own[corner.node].previous, last = own[corner.node].next;
            const std::int64_t bend = turn(own[first].at, own[corner.node].at, own[last].at);
            const double allowance =
                portal_allowance(ground.layers[corner.layer].marks, ground.layers[own[corner.node].beyond].marks, bend);
            if (std::abs(bend) > limit || deviation_squared(own, first, own[first].at, last) > allowance ||
                !can_shortcut(own, corner.node, 0) || !can_shortcut(other, corner.twin, 0)) {
                return false;
            }
            own.shortcut(first, last);
            other.shortcut(other[corner.twin].previous, other[corner.twin].next);
            return true;
        });
    }
}

}  // namespace

std::vector<ContourSet> build_contours(const RegionSet& ground) {
    const auto region_count = [&](std::size_t layer) { return ground.layers[layer].regions.size(); };
    const auto trace = [&](std::size_t layer) { return ContourSet(ground, std::uint32_t(layer)); };
    std::vector<ContourSet> traced = parallel_map(ground.layers.size(), region_count, trace);
    simplify_portals(traced, ground);
    return traced;
}

void simplify_walls(ContourSet& contours, const GridSettings& grid) { WallSimplifier(contours, grid).run(); }

}  // namespace navbake::walk
