// Triangulates, drops the diagonals that convexity does not need (Hertel and Mehlhorn, 1983), and then cuts each small
// group of neighbours anew in the best way.

#include "walk/convex_cut.hpp"

#include "walk/fewest_pieces.hpp"
#include "walk/triangulation.hpp"

namespace navbake::walk {
namespace {

/// The triangulation starts from a box round the slab, whose corners come before the slab's own points.
constexpr std::uint32_t kBoxCorners = 4;
/// The most corners of a window in a slab that is too large to be cut whole. The work grows with their cube.
constexpr std::size_t kWindowCorners = 16;

/// A diagonal mends at most two reflex corners.
int fewest_conceivable(std::span<const Point> ring) {
    int reflex = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        reflex += turn(ring[i], ring[(i + 1) % ring.size()], ring[(i + 2) % ring.size()]) < 0 ? 1 : 0;
    }
    return (reflex + 1) / 2 + 1;
}

/// Polygons as rings of sides.
class Partition {
public:
    /// Takes the triangles that can be reached from the sides `rim` without crossing a fixed edge.
    Partition(const Triangulation& triangles, std::vector<std::uint32_t> rim, std::span<const Point> points)
        : points_(points), sides_(triangles.side_count()) {
        std::vector<std::uint32_t> waiting = std::move(rim);
        while (!waiting.empty()) {
            std::uint32_t side = waiting.back();
            waiting.pop_back();
            for (; sides_[side].next == kNone; side = Triangulation::next(side)) {
                const std::uint32_t twin = triangles.is_fixed(side) ? kNone : triangles.twin(side);
                sides_[side] = {triangles.start(side) - kBoxCorners, Triangulation::next(side),
                                Triangulation::previous(side), twin};
                if (twin != kNone) waiting.push_back(twin);
            }
        }
    }

    /// False if the triangles leaked out to the corners of the box.
    [[nodiscard]] bool is_enclosed() const {
        return std::all_of(sides_.begin(), sides_.end(), [&](const Side& side) { return side.start < points_.size(); });
    }

    /// Long diagonals go first, which leaves short portals and plump polygons.
    void drop_needless_diagonals() {
        std::vector<std::pair<std::int64_t, std::uint32_t>> diagonals;
        for (std::uint32_t side = 0; side < sides_.size(); ++side) {
            if (sides_[side].next == kNone || sides_[side].twin > side) continue;
            const Point along = at(side) - at(sides_[side].next);
            diagonals.emplace_back(-dot(along, along), side);
        }
        std::sort(diagonals.begin(), diagonals.end());
        for (const auto& [length, side] : diagonals) {
            const Side a = sides_[side], b = sides_[a.twin];
            if (turn(at(a.previous), at(side), at(sides_[b.next].next)) < 0) continue;
            if (turn(at(b.previous), at(a.twin), at(sides_[a.next].next)) < 0) continue;
            if (corner_count(side) + corner_count(a.twin) - 2 > kMaxCorners) continue;
            chain(a.previous, b.next);
            chain(b.previous, a.next);
            sides_[side].next = sides_[a.twin].next = kNone;
        }
    }

    void recut() {
        // New diagonals are appended, so that a change gets its surroundings another look.
        for (std::uint32_t side = 0; side < sides_.size(); ++side) {
            if (sides_[side].next == kNone || sides_[side].twin == kNone || sides_[side].was_centre) continue;
            const int pieces = open_window(side);
            if (pieces < 3) continue;
            corners_.clear();
            for (const std::uint32_t outer : window_) corners_.push_back(at(outer));
            if (pieces > fewest_conceivable(corners_) && solver_.solve(corners_) < pieces) apply(solver_.diagonals());
        }
    }

    [[nodiscard]] Lists<std::uint32_t> polygons() const {
        Lists<std::uint32_t> result;
        std::vector<bool> done(sides_.size());
        for (std::uint32_t first = 0; first < sides_.size(); ++first) {
            if (sides_[first].next == kNone || done[first]) continue;
            for_each_side(first,
                          [&](std::uint32_t side) { done[side] = true, result.items.push_back(sides_[side].start); });
            result.close();
        }
        return result;
    }

private:
    struct Side {
        /// A side without a `next` is not in use.
        std::uint32_t start = 0, next = kNone, previous = kNone, twin = kNone;
        /// The latest window that held it.
        std::uint32_t window = kNone;
        bool was_centre = false;
    };

    [[nodiscard]] Point at(std::uint32_t side) const { return points_[sides_[side].start]; }
    void chain(std::uint32_t from, std::uint32_t to) {
        sides_[from].next = to;
        sides_[to].previous = from;
    }

    template <class Visit>
    void for_each_side(std::uint32_t first, Visit&& visit) const {
        std::uint32_t side = first;
        do {
            visit(side);
        } while ((side = sides_[side].next) != first);
    }

    [[nodiscard]] std::size_t corner_count(std::uint32_t first) const {
        std::size_t count = 0;
        for_each_side(first, [&](std::uint32_t) { ++count; });
        return count;
    }

    /// Gathers polygons outwards from one, while their outline has few enough corners. Returns how many.
    int open_window(std::uint32_t centre) {
        window_.clear();
        inner_.clear();
        for_each_side(centre, [&](std::uint32_t side) {
            sides_[side].window = centre;
            sides_[side].was_centre = true;
            window_.push_back(side);
        });
        const std::size_t most_corners = points_.size() <= kMaxCorners ? kMaxCorners : kWindowCorners;
        waiting_ = window_;
        for (std::size_t next = 0; next < waiting_.size(); ++next) {
            const std::uint32_t door = waiting_[next], twin = sides_[door].twin;
            if (twin == kNone || sides_[twin].window == centre) continue;
            if (window_.size() + corner_count(twin) - 2 > most_corners) continue;
            const auto known = std::ptrdiff_t(waiting_.size());
            for_each_side(twin, [&](std::uint32_t side) {
                sides_[side].window = centre;
                if (side != twin) waiting_.push_back(side);
            });
            const auto place = window_.erase(std::find(window_.begin(), window_.end(), door));
            window_.insert(place, waiting_.begin() + known, waiting_.end());
            inner_.push_back(door);
        }
        return int(inner_.size()) + 1;
    }

    void apply(std::span<const FewestPieces::Diagonal> diagonals) {
        for (const std::uint32_t door : inner_) sides_[door].next = sides_[sides_[door].twin].next = kNone;
        for (std::size_t i = 0; i < window_.size(); ++i) chain(window_[i], window_[(i + 1) % window_.size()]);
        // `window_` keeps, for each corner, the side that leaves it in what is still to be cut.
        for (const auto& [i, j] : diagonals) {
            const std::uint32_t from = window_[i], to = window_[j], closing = std::uint32_t(sides_.size());
            const std::uint32_t before_from = sides_[from].previous, before_to = sides_[to].previous;
            sides_.push_back({.start = sides_[to].start, .twin = closing + 1});
            sides_.push_back({.start = sides_[from].start, .twin = closing});
            chain(before_to, closing);
            chain(closing, from);
            chain(before_from, closing + 1);
            chain(closing + 1, to);
            window_[i] = closing + 1;
        }
    }

    std::span<const Point> points_;
    std::vector<Side> sides_;

    /// The sides round the window in order, and one of each diagonal inside it.
    std::vector<std::uint32_t> window_, inner_, waiting_;
    std::vector<Point> corners_;
    FewestPieces solver_;
};

Triangulation box_round(std::span<const Point> points) {
    Box box;
    for (const Point point : points) box.add(to_vec(point));
    box = box.grown(kTileDots);
    return Triangulation(std::array{box.corner(0), box.corner(4), box.corner(5), box.corner(1)});
}

}  // namespace

std::optional<Tiling> cut_convex(const Outline& outline) {
    std::vector<std::uint32_t> nodes;
    std::vector<Point> places;
    for (std::uint32_t node = 0; node < outline.size(); ++node) {
        if (!outline[node].is_removed()) {
            nodes.push_back(node);
            places.push_back(outline[node].at);
        }
    }
    std::sort(places.begin(), places.end());

    // Going round the loops in ever finer strides keeps both the searches and the chains of flips short.
    Tiling tiling;
    Triangulation triangles = box_round(places);
    std::vector<std::uint32_t> point_at_place(places.size(), kNone), point_of(outline.size(), kNone);
    for (const std::size_t stride : {64, 8, 1}) {
        for (std::size_t index = 0; index < nodes.size(); index += stride) {
            const Point at = outline[nodes[index]].at;
            std::uint32_t& point = point_at_place[std::lower_bound(places.begin(), places.end(), at) - places.begin()];
            if (point == kNone) {
                point = triangles.insert(to_vec(at));
                tiling.points.push_back(at);
            }
            point_of[nodes[index]] = point;
        }
    }
    for (const std::uint32_t node : nodes) {
        if (!triangles.constrain(point_of[node], point_of[outline[node].next])) return {};
    }
    triangles.relax();

    std::vector<std::uint32_t> rim;
    for (const std::uint32_t node : nodes) {
        const std::uint32_t from = point_of[node], to = point_of[outline[node].next];
        rim.push_back(triangles.find_side(from, to));
        if (outline[node].beyond >= kCropped) continue;
        for (const std::uint32_t end : {from, to}) tiling.shared.emplace_back(end - kBoxCorners, outline[node].beyond);
    }
    Partition partition(triangles, std::move(rim), tiling.points);
    if (!partition.is_enclosed()) return {};
    partition.drop_needless_diagonals();
    partition.recut();
    tiling.polygons = partition.polygons();
    return tiling;
}

}  // namespace navbake::walk
