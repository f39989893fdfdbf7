// Triangulates, drops the diagonals that convexity does not need (Hertel and Mehlhorn, "Fast triangulation of simple
// polygons", 1983), and then partitions each small group of neighbouring polygons again, optimally.

#include "walk/polymesh/half_edge_mesh.hpp"
#include "walk/polymesh/optimal_partition.hpp"
#include "walk/polymesh/poly_mesh.hpp"

namespace navbake::walk {
namespace {

/// The triangulation starts from a box round the layer, whose corners come before the layer's own points.
constexpr std::uint32_t kBoxCorners = 4;
/// The most corners of a window in a layer that is too large to be cut whole. The work grows with their cube.
constexpr std::size_t kWindowCorners = 20;

/// A lower bound on the pieces: a diagonal resolves at most two reflex corners.
int fewest_possible(std::span<const Point> ring) {
    int reflex = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        reflex += turn(ring[i], ring[(i + 1) % ring.size()], ring[(i + 2) % ring.size()]) < 0 ? 1 : 0;
    }
    return (reflex + 1) / 2 + 1;
}

bool can_drop(const HalfEdgeMesh& mesh, std::uint32_t edge) {
    const auto stays_convex = [&](std::uint32_t own, std::uint32_t other) {
        return turn(mesh.at(mesh.previous(own)), mesh.at(own), mesh.at(mesh.next(mesh.next(other)))) >= 0;
    };
    const std::uint32_t twin = mesh.twin(edge);
    return stays_convex(edge, twin) && stays_convex(twin, edge) &&
           mesh.corner_count(edge) + mesh.corner_count(twin) - 2 <= kMaxCorners;
}

/// Long diagonals go first, which leaves short portals and compact polygons.
void drop_needless_diagonals(HalfEdgeMesh& mesh) {
    std::vector<std::pair<std::int64_t, std::uint32_t>> diagonals;
    for (std::uint32_t edge = 0; edge < mesh.edge_count(); ++edge) {
        if (!mesh.is_diagonal(edge) || mesh.twin(edge) > edge) continue;
        const Point along = mesh.at(edge) - mesh.at(mesh.next(edge));
        diagonals.emplace_back(-dot(along, along), edge);
    }
    std::sort(diagonals.begin(), diagonals.end());
    for (const auto& [length, edge] : diagonals) {
        if (can_drop(mesh, edge)) mesh.remove_diagonal(edge);
    }
}

/// Cuts the polygons of one window after another into the fewest.
class Repartitioner {
public:
    explicit Repartitioner(HalfEdgeMesh& mesh) : mesh_(mesh) {}

    void run() {
        // New diagonals are appended, so that the surroundings of a change are tried again.
        for (std::uint32_t edge = 0; edge < mesh_.edge_count(); ++edge) {
            marks_.resize(mesh_.edge_count());
            if (!mesh_.is_diagonal(edge) || marks_[edge].was_centre) continue;
            const int pieces = open_window(edge);
            if (pieces < 3) continue;
            corners_.clear();
            for (const std::uint32_t outer : window_) corners_.push_back(mesh_.at(outer));
            if (pieces > fewest_possible(corners_) && solver_.solve(corners_) < pieces) apply(solver_.diagonals());
        }
    }

private:
    struct EdgeMarks {
        /// The latest window that held it.
        std::uint32_t window = kNone;
        bool was_centre = false;
    };

    /// Gathers polygons outwards from one, while their outline has few enough corners. Returns how many.
    int open_window(std::uint32_t centre) {
        window_.clear();
        inner_.clear();
        mesh_.for_each_edge(centre, [&](std::uint32_t edge) {
            marks_[edge].window = centre;
            marks_[edge].was_centre = true;
            window_.push_back(edge);
        });
        const std::size_t most_corners = mesh_.points.size() <= kMaxCorners ? kMaxCorners : kWindowCorners;
        waiting_ = window_;
        for (std::size_t next = 0; next < waiting_.size(); ++next) {
            const std::uint32_t diagonal = waiting_[next], twin = mesh_.twin(diagonal);
            if (twin == kNone || marks_[twin].window == centre) continue;
            if (window_.size() + mesh_.corner_count(twin) - 2 > most_corners) continue;
            const auto known = std::ptrdiff_t(waiting_.size());
            mesh_.for_each_edge(twin, [&](std::uint32_t edge) {
                marks_[edge].window = centre;
                if (edge != twin) waiting_.push_back(edge);
            });
            const auto place = window_.erase(std::find(window_.begin(), window_.end(), diagonal));
            window_.insert(place, waiting_.begin() + known, waiting_.end());
            inner_.push_back(diagonal);
        }
        return int(inner_.size()) + 1;
    }

    void apply(std::span<const OptimalPartitioner::Diagonal> diagonals) {
        for (const std::uint32_t diagonal : inner_) mesh_.remove_diagonal(diagonal);
        // `window_` keeps, for each corner, the edge that leaves it in what is still to be cut.
        for (const auto& [i, j] : diagonals) window_[i] = mesh_.add_diagonal(window_[i], window_[j]);
    }

    HalfEdgeMesh& mesh_;
    std::vector<EdgeMarks> marks_;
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
        for (const std::uint32_t end : {from, to}) partition.shared.emplace_back(end - kBoxCorners, node);
    }
    HalfEdgeMesh mesh(triangles, boundary, std::move(partition.points), kBoxCorners);
    if (!mesh.is_enclosed()) return {};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (contours[nodes[i]].beyond == kWall) mesh.mark_wall(boundary[i]);
    }

    drop_needless_diagonals(mesh);
    Repartitioner(mesh).run();
    merge_fans(mesh);
    recut_slivers(mesh);
    drop_needless_diagonals(mesh);
    partition.polygons = mesh.polygons();
    partition.points = std::move(mesh.points);
    return partition;
}

}  // namespace navbake::walk
