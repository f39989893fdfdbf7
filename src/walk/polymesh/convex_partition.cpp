// Triangulates, drops the diagonals that convexity does not need (Hertel and Mehlhorn, "Fast triangulation of simple
// polygons", 1983), and then partitions each small group of neighbouring polygons again, optimally.

#include "walk/polymesh/optimal_partition.hpp"
#include "walk/polymesh/poly_mesh.hpp"
#include "walk/polymesh/triangulation.hpp"

namespace navbake::walk {
namespace {

/// The triangulation starts from a box round the layer, whose corners come before the layer's own points.
constexpr std::uint32_t kBoxCorners = 4;
/// The most corners of a window in a layer that is too large to be cut whole. The work grows with their cube.
constexpr std::size_t kWindowCorners = 16;

/// A lower bound on the pieces: a diagonal resolves at most two reflex corners.
int fewest_possible(std::span<const Point> ring) {
    int reflex = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        reflex += turn(ring[i], ring[(i + 1) % ring.size()], ring[(i + 2) % ring.size()]) < 0 ? 1 : 0;
    }
    return (reflex + 1) / 2 + 1;
}

/// Polygons as rings of half-edges.
class HalfEdgeMesh {
public:
    /// Takes the triangles that can be reached from the edges `waiting` without crossing a fixed edge.
    HalfEdgeMesh(const Triangulation& triangles, std::vector<std::uint32_t> waiting, std::span<const Point> points)
        : points_(points), edges_(triangles.edge_count()) {
        while (!waiting.empty()) {
            std::uint32_t edge = waiting.back();
            waiting.pop_back();
            for (; edges_[edge].next == kNone; edge = Triangulation::next(edge)) {
                const std::uint32_t twin = triangles.is_fixed(edge) ? kNone : triangles.twin(edge);
                edges_[edge] = {.start = triangles.start(edge) - kBoxCorners,
                                .next = Triangulation::next(edge),
                                .previous = Triangulation::previous(edge),
                                .twin = twin};
                if (twin != kNone) waiting.push_back(twin);
            }
        }
    }

    /// False if the contours did not enclose the triangles, which then reach the corners of the box.
    [[nodiscard]] bool is_enclosed() const {
        return std::ranges::all_of(edges_, [&](const HalfEdge& edge) { return edge.start < points_.size(); });
    }

    /// Long diagonals go first, which leaves short portals and compact polygons.
    void drop_needless_diagonals() {
        std::vector<std::pair<std::int64_t, std::uint32_t>> diagonals;
        for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
            if (edges_[edge].next == kNone || edges_[edge].twin > edge) continue;
            const Point along = at(edge) - at(edges_[edge].next);
            diagonals.emplace_back(-dot(along, along), edge);
        }
        std::sort(diagonals.begin(), diagonals.end());
        for (const auto& [length, edge] : diagonals) {
            const HalfEdge a = edges_[edge], b = edges_[a.twin];
            if (turn(at(a.previous), at(edge), at(edges_[b.next].next)) < 0) continue;
            if (turn(at(b.previous), at(a.twin), at(edges_[a.next].next)) < 0) continue;
            if (corner_count(edge) + corner_count(a.twin) - 2 > kMaxCorners) continue;
            chain(a.previous, b.next);
            chain(b.previous, a.next);
            edges_[edge].next = edges_[a.twin].next = kNone;
        }
    }

    void repartition() {
        // New diagonals are appended, so that the surroundings of a change are tried again.
        for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
            if (edges_[edge].next == kNone || edges_[edge].twin == kNone || edges_[edge].was_centre) continue;
            const int pieces = open_window(edge);
            if (pieces < 3) continue;
            corners_.clear();
            for (const std::uint32_t outer : window_) corners_.push_back(at(outer));
            if (pieces > fewest_possible(corners_) && solver_.solve(corners_) < pieces) apply(solver_.diagonals());
        }
    }

    [[nodiscard]] Lists<std::uint32_t> polygons() const {
        Lists<std::uint32_t> result;
        std::vector<bool> done(edges_.size());
        for (std::uint32_t first = 0; first < edges_.size(); ++first) {
            if (edges_[first].next == kNone || done[first]) continue;
            for_each_edge(first, [&](std::uint32_t edge) {
                done[edge] = true;
                result.items.push_back(edges_[edge].start);
            });
            result.close();
        }
        return result;
    }

private:
    struct HalfEdge {
        /// An edge without a `next` is not in use.
        std::uint32_t start = 0, next = kNone, previous = kNone, twin = kNone;
        /// The latest window that held it.
        std::uint32_t window = kNone;
        bool was_centre = false;
    };

    [[nodiscard]] Point at(std::uint32_t edge) const { return points_[edges_[edge].start]; }
    void chain(std::uint32_t from, std::uint32_t to) {
        edges_[from].next = to;
        edges_[to].previous = from;
    }

    template <class Visit>
    void for_each_edge(std::uint32_t first, Visit&& visit) const {
        std::uint32_t edge = first;
        do {
            visit(edge);
        } while ((edge = edges_[edge].next) != first);
    }

    [[nodiscard]] std::size_t corner_count(std::uint32_t first) const {
        std::size_t count = 0;
        for_each_edge(first, [&](std::uint32_t) { ++count; });
        return count;
    }

    /// Gathers polygons outwards from one, while their outline has few enough corners. Returns how many.
    int open_window(std::uint32_t centre) {
        window_.clear();
        inner_.clear();
        for_each_edge(centre, [&](std::uint32_t edge) {
            edges_[edge].window = centre;
            edges_[edge].was_centre = true;
            window_.push_back(edge);
        });
        const std::size_t most_corners = points_.size() <= kMaxCorners ? kMaxCorners : kWindowCorners;
        waiting_ = window_;
        for (std::size_t next = 0; next < waiting_.size(); ++next) {
            const std::uint32_t diagonal = waiting_[next], twin = edges_[diagonal].twin;
            if (twin == kNone || edges_[twin].window == centre) continue;
            if (window_.size() + corner_count(twin) - 2 > most_corners) continue;
            const auto known = std::ptrdiff_t(waiting_.size());
            for_each_edge(twin, [&](std::uint32_t edge) {
                edges_[edge].window = centre;
                if (edge != twin) waiting_.push_back(edge);
            });
            const auto place = window_.erase(std::find(window_.begin(), window_.end(), diagonal));
            window_.insert(place, waiting_.begin() + known, waiting_.end());
            inner_.push_back(diagonal);
        }
        return int(inner_.size()) + 1;
    }

    void apply(std::span<const OptimalPartitioner::Diagonal> diagonals) {
        for (const std::uint32_t diagonal : inner_) edges_[diagonal].next = edges_[edges_[diagonal].twin].next = kNone;
        for (std::size_t i = 0; i < window_.size(); ++i) chain(window_[i], window_[(i + 1) % window_.size()]);
        // `window_` keeps, for each corner, the edge that leaves it in what is still to be cut.
        for (const auto& [i, j] : diagonals) {
            const std::uint32_t from = window_[i], to = window_[j], closing = std::uint32_t(edges_.size());
            const std::uint32_t before_from = edges_[from].previous, before_to = edges_[to].previous;
            edges_.push_back({.start = edges_[to].start, .twin = closing + 1});
            edges_.push_back({.start = edges_[from].start, .twin = closing});
            chain(before_to, closing);
            chain(closing, from);
            chain(before_from, closing + 1);
            chain(closing + 1, to);
            window_[i] = closing + 1;
        }
    }

    std::span<const Point> points_;
    std::vector<HalfEdge> edges_;

    /// The edges round the window in order, and one of each diagonal inside it.
    std::vector<std::uint32_t> window_, inner_, waiting_;
    std::vector<Point> corners_;
    OptimalPartitioner solver_;
};

Triangulation box_round(std::span<const Point> points) {
    Box box;
    for (const Point point : points) box.add(to_vec(point));
    box = box.grown(kTileSamples);
    return Triangulation(std::array{box.corner(0), box.corner(4), box.corner(5), box.corner(1)});
}

}  // namespace

ConvexPartition partition_convex(const ContourSet& contours) {
    std::vector<std::uint32_t> nodes;
    std::vector<Point> places;
    for (std::uint32_t node = 0; node < contours.size(); ++node) {
        if (contours[node].is_removed()) continue;
        nodes.push_back(node);
        places.push_back(contours[node].at);
    }
    std::sort(places.begin(), places.end());

    // Inserting every 64th corner, then every 8th and then all, keeps both the searches and the chains of flips short.
    ConvexPartition partition;
    Triangulation triangles = box_round(places);
    std::vector<std::uint32_t> point_at_place(places.size(), kNone), point_of(contours.size(), kNone);
    for (const std::size_t stride : {64, 8, 1}) {
        for (std::size_t index = 0; index < nodes.size(); index += stride) {
            const Point at = contours[nodes[index]].at;
            std::uint32_t& point = point_at_place[std::lower_bound(places.begin(), places.end(), at) - places.begin()];
            if (point == kNone) {
                point = triangles.insert(to_vec(at));
                partition.points.push_back(at);
            }
            point_of[nodes[index]] = point;
        }
    }
    for (const std::uint32_t node : nodes) {
        if (!triangles.constrain(point_of[node], point_of[contours[node].next])) return {};
    }
    triangles.legalize_all();

    std::vector<std::uint32_t> boundary;
    for (const std::uint32_t node : nodes) {
        const std::uint32_t from = point_of[node], to = point_of[contours[node].next];
        boundary.push_back(triangles.find_edge(from, to));
        if (contours[node].beyond >= kCropped) continue;
        for (const std::uint32_t end : {from, to})
            partition.shared.emplace_back(end - kBoxCorners, contours[node].beyond);
    }
    HalfEdgeMesh mesh(triangles, std::move(boundary), partition.points);
    if (!mesh.is_enclosed()) return {};
    mesh.drop_needless_diagonals();
    mesh.repartition();
    partition.polygons = mesh.polygons();
    return partition;
}

}  // namespace navbake::walk
