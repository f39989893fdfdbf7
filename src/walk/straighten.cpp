// Corners go in order of the area that their going costs, after Visvalingam and Whyatt, "Line generalisation by
// repeated elimination of points" (1993). Passes with a growing limit take the place of the priority queue.

#include <map>
#include <numeric>

#include "support/avx2.hpp"
#include "walk/outline.hpp"

namespace navbake::walk {
namespace {

/// A change may always stray this many dots from the traced rim, which is as exact as that is.
constexpr double kTraceError = 1.5;
/// Otherwise it may cost the area of this many of the agent's cells, so that a nook does not tilt a long wall.
constexpr double kMostLoss = 12;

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
bool crowds(Point p, Point a, Point b, double squared) {
    return turn(a, b, p) > 0 && dot(p - a, b - a) > 0 && dot(p - b, a - b) > 0 && distance_squared(p, a, b) < squared;
}

/// The square of how far the rim that was traced from `first` to `last` lies from the path through `via`.
double stray_squared(const Outline& outline, std::uint32_t first, Point via, std::uint32_t last) {
    const Point a = outline[first].at, d = outline[last].at;
    double worst = 0;
    for (std::uint32_t node = outline[first].traced_next; node != last; node = outline[node].traced_next) {
        const Point p = outline[node].traced_at;
        const double squared = distance_squared(p, via, d);
        if (squared > worst)
            worst = std::max(worst, via == a ? squared : std::min(squared, distance_squared(p, a, via)));
    }
    return worst;
}

/// Whether a corner can go without the new edge meeting another, or coming within the root of `room` of a corner.
bool can_shortcut(Outline& outline, std::uint32_t corner, double room) {
    const std::uint32_t first = outline[corner].previous, last = outline[corner].next;
    if (outline[last].next == first) return false;
    const Point a = outline[first].at, b = outline[corner].at, c = outline[last].at;
    const bool is_inwards = turn(a, b, c) >= 0;
    return !outline.any_near(a, c, std::sqrt(std::max(room, distance_squared(b, a, c))), [&](std::uint32_t node) {
        if (node == first || node == corner || node == last) return false;
        const Point p = outline[node].at;
        if (p == a || p == c) return outline[outline[node].next].at == (p == a ? c : a);
        if (p == b) return !is_inwards;
        if (in_triangle(p, a, b, c)) return true;
        return node != outline[first].previous && node != outline[last].next && crowds(p, a, c, room);
    });
}

class WallStraightener {
public:
    WallStraightener(Outline& outline, const Gait& gait)
        // The second term lets one mitre stand for the arc round a square corner.
        : outline_(outline),
          tolerance_(std::max<double>(gait.resolution, 0.42 * gait.clearance + 2)),
          most_loss_(kMostLoss * gait.resolution * gait.resolution),
          waits_for_(outline.size()) {}

    void run() {
        std::vector<std::uint32_t> corners(outline_.size());
        std::iota(corners.begin(), corners.end(), 0U);
        for (double limit = 2; limit < 1e5 || changed_; limit *= 2) {
            changed_ = false;
            // A reroute can revive a node, so that the list grows as well as shrinks.
            for (const std::uint32_t corner : corners) {
                if (!outline_[corner].is_removed() && waits_for_[corner] <= limit) improve(corner, limit);
            }
            corners.insert(corners.end(), revived_.begin(), revived_.end());
            revived_.clear();
            std::erase_if(corners, [&](std::uint32_t corner) { return outline_[corner].is_removed(); });
        }
    }

private:
    static constexpr float kNever = std::numeric_limits<float>::infinity();

    /// Two corners, `b` and `c`, give way to one at `at`.
    struct Mitre {
        Point at;
        double loss = kNever;
    };

    [[nodiscard]] bool is_free(std::uint32_t corner) const {
        return outline_[corner].beyond == kWall && outline_[outline_[corner].previous].beyond == kWall;
    }

    [[nodiscard]] bool is_tolerable(double squared, double loss) const {
        return squared <= kTraceError * kTraceError || (squared <= tolerance_ * tolerance_ && loss <= most_loss_);
    }

    void improve(std::uint32_t corner, double limit) {
        waits_for_[corner] = kNever;
        if (!is_free(corner)) return;
        const std::uint32_t first = outline_[corner].previous, second = outline_[corner].next;
        const std::int64_t bend = turn(outline_[first].at, outline_[corner].at, outline_[second].at);
        const double loss = bend >= 0 ? double(bend) / 2 : kNever;
        if (loss <= limit && try_shortcut(corner, loss)) return;
        const Mitre mitre = is_free(second) ? find_mitre(corner) : Mitre{};
        if (mitre.loss <= limit && try_mitre(corner, mitre)) return;
        waits_for_[corner] = float(std::min(loss > limit ? loss : kNever, mitre.loss > limit ? mitre.loss : kNever));
    }

    bool try_shortcut(std::uint32_t corner, double loss) {
        const std::uint32_t first = outline_[corner].previous, last = outline_[corner].next;
        const double squared = loss == 0 ? 0 : stray_squared(outline_, first, outline_[first].at, last);
        if (!is_tolerable(squared, loss) || !can_shortcut(outline_, corner, squared)) return false;
        outline_.shortcut(first, last);
        wake(first, last);
        return true;
    }

    /// The grid point that costs least, near where the edges before `corner` and after its successor would meet.
    [[nodiscard]] Mitre find_mitre(std::uint32_t corner) const {
        const std::uint32_t second = outline_[corner].next;
        const Point a = outline_[outline_[corner].previous].at, b = outline_[corner].at;
        const Point c = outline_[second].at, d = outline_[outline_[second].next].at;
        const std::int64_t from = turn(c, d, a), to = turn(c, d, b);
        if (from == to || (turn(a, b, c) >= 0 && turn(b, c, d) >= 0)) return {};
        const double fraction = double(from) / double(from - to);
        const double x = (b.x - a.x) * fraction, z = (b.z - a.z) * fraction;
        if (fraction <= 0 || std::abs(x) + std::abs(z) > 1e6) return {};

        const Point near = a + Point{floor_to_int(x), floor_to_int(z)};
        const Point first = near - Point{1, 1};
        const std::array<Point, 3> edges{b - a, c - b, d - c};
        const std::array<std::int64_t, 3> areas{turn(a, b, first), turn(b, c, first), turn(c, d, first)};
        // The least of the costs, with the index of its point in the lowest bits.
        std::int64_t least = INT64_MAX;
#pragma GCC unroll 16
        for (int index = 0; index < 16; ++index) {
            const auto area = [&](int k) { return areas[k] + turn({}, edges[k], {index % 4, index / 4}); };
            const std::int64_t before = area(0), between = area(1), after = area(2);
            const bool is_inside = (before | between | after) >= 0;
            least = std::min(least, is_inside ? (before + between + after) * 16 + index : INT64_MAX);
        }
        if (least == INT64_MAX) return {};
        const Mitre best{first + Point{int(least % 4), int(least / 4 % 4)}, double(least >> 4) / 2};
        return dot(best.at - a, b - a) > 0 && dot(best.at - d, c - d) > 0 ? best : Mitre{};
    }

    bool try_mitre(std::uint32_t corner, const Mitre& mitre) {
        const std::uint32_t first = outline_[corner].previous, last = outline_[outline_[corner].next].next;
        if (first == last) return false;

        // The new corner takes the place of the traced one that is nearest to it.
        std::uint32_t heir = corner;
        double away = kNever;
        const auto from_mitre = [&](std::uint32_t node) {
            return dot(outline_[node].traced_at - mitre.at, outline_[node].traced_at - mitre.at);
        };
        for (std::uint32_t node = first; node != last; node = outline_[node].traced_next) {
            const Point next = outline_[outline_[node].traced_next].traced_at;
            away = std::min(away, distance_squared(mitre.at, outline_[node].traced_at, next));
            if (node != first && from_mitre(node) < from_mitre(heir)) heir = node;
        }
        if (!is_tolerable(away, mitre.loss)) return false;
        const double squared = std::max(away, stray_squared(outline_, first, mitre.at, last));
        if (!is_tolerable(squared, mitre.loss) || !has_room(corner, mitre.at, squared)) return false;

        if (outline_[heir].is_removed()) revived_.push_back(heir);
        outline_.reroute(first, heir, mitre.at, last);
        waits_for_[heir] = 0;
        wake(first, last);
        return true;
    }

    [[nodiscard]] bool has_room(std::uint32_t corner, Point m, double room) {
        const std::uint32_t first = outline_[corner].previous, second = outline_[corner].next,
                            last = outline_[second].next;
        const Point a = outline_[first].at, b = outline_[corner].at, c = outline_[second].at, d = outline_[last].at;
        const auto obstructs = [&](std::uint32_t node) {
            if (node == first || node == corner || node == second) return false;
            const Point p = outline_[node].at, q = outline_[outline_[node].next].at;
            if (cross_properly(a, m, p, q) || cross_properly(m, d, p, q) || in_triangle(m, p, q, q)) return true;
            const bool adjoins = node == last || outline_[node].next == first;
            if (!adjoins && turn(p, q, m) > 0 && distance_squared(m, p, q) < room) return true;
            // The last four corners of an island must not turn inside out.
            if (p == d && q == a) return turn(a, b, c) + turn(a, c, d) > 0 && turn(a, m, d) <= 0;
            if (p == a || p == d) return false;
            if (in_triangle(p, a, b, m) || in_triangle(p, b, c, m) || in_triangle(p, c, d, m)) return true;
            return !adjoins && node != outline_[last].next && (crowds(p, a, m, room) || crowds(p, m, d, room));
        };
        // Every point that is cut off lies within this of the new edges.
        const double margin = std::sqrt(std::max({room, distance_squared(b, a, m), distance_squared(c, m, d)})) + 1;
        return !outline_.any_near(a, m, margin, obstructs) && !outline_.any_near(m, d, margin, obstructs);
    }

    void wake(std::uint32_t first, std::uint32_t last) {
        waits_for_[outline_[first].previous] = waits_for_[first] = waits_for_[last] = 0;
        changed_ = true;
    }

    Outline& outline_;
    double tolerance_, most_loss_;
    /// For each corner, the limit below which there is nothing to try.
    std::vector<float> waits_for_;
    std::vector<std::uint32_t> revived_;
    bool changed_ = false;
};

/// A corner that two slabs have in the middle of their border.
struct SharedCorner {
    std::uint32_t slab, node, twin;
};

std::vector<SharedCorner> find_shared_corners(std::span<const Outline> outlines) {
    std::map<std::tuple<std::uint32_t, Point, Point, Point>, std::uint32_t> seen;
    std::vector<SharedCorner> corners;
    for (std::uint32_t slab = 0; slab < outlines.size(); ++slab) {
        const Outline& outline = outlines[slab];
        for (std::uint32_t index = 0; index < outline.size(); ++index) {
            const Outline::Node& node = outline[index];
            if (node.beyond >= kCropped || node.beyond != outline[node.previous].beyond) continue;
            const Point before = outline[node.previous].at, after = outline[node.next].at;
            if (node.beyond > slab) {
                seen[{slab, before, node.at, after}] = index;
            } else if (const auto twin = seen.find({node.beyond, after, node.at, before}); twin != seen.end()) {
                corners.push_back({slab, index, twin->second});
            }
        }
    }
    return corners;
}

}  // namespace

void straighten_borders(std::span<Outline> outlines) {
    constexpr double kTolerance = 6;
    std::vector<SharedCorner> corners = find_shared_corners(outlines);
    for (std::int64_t limit = 1; limit < 1 << 20; limit *= 2) {
        std::erase_if(corners, [&](const SharedCorner& corner) {
            Outline &own = outlines[corner.slab], &other = outlines[own[corner.node].beyond];
            const std::uint32_t first = own[corner.node].previous, last = own[corner.node].next;
            if (std::abs(turn(own[first].at, own[corner.node].at, own[last].at)) > limit ||
                stray_squared(own, first, own[first].at, last) > kTolerance * kTolerance ||
                !can_shortcut(own, corner.node, 0) || !can_shortcut(other, corner.twin, 0)) {
                return false;
            }
            own.shortcut(first, last);
            other.shortcut(other[corner.twin].previous, other[corner.twin].next);
            return true;
        });
    }
}

void straighten_walls(Outline& outline, const Gait& gait) {
    vectorized([&] { WallStraightener(outline, gait).run(); });
}

}  // namespace navbake::walk
