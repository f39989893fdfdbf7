#include "blob/geodesics.hpp"

#include <queue>

#include "geometry/components.hpp"
#include "geometry/distance.hpp"

namespace navbake::blob {
namespace {

/// In cells, between the samples of a join.
constexpr double kSampleSpacing = 3;

/// A point whose cross product with a direction is smaller than this lies on the ray.
constexpr double kOnRay = tolerance::kClippedArea;

using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;
using Queued = std::pair<double, std::uint32_t>;
using Queue = std::priority_queue<Queued, std::vector<Queued>, std::greater<>>;

bool is_less(double metres, double other) { return metres < other - tolerance::kTransform; }

}  // namespace

template <class Visit>
void Geodesics::for_each_pair(Visit&& visit) const {
    for (const Edge& edge : edges_.items) {
        if (edge.next == kNone || edge.right < edge.left) visit(edge.right, edge.left);
    }
    for (std::uint32_t polygon = 0; polygon < samples_.size(); ++polygon) {
        for (const std::uint32_t sample : samples_[polygon]) visit(sample, edges_[polygon].front().right);
    }
    for (std::uint32_t sample = first_sample_; sample < points_.size(); sample += 2) visit(sample, sample + 1);
}

Geodesics::Geodesics(const Layer& layer) {
    for (const Frame& frame : layer.frames) {
        const Piece& piece = layer.pieces[frame.piece];
        const auto first_point = std::uint32_t(points_.size()), first_polygon = std::uint32_t(edges_.size());
        for (const Int3 vertex : piece.vertices) points_.push_back(flat(frame.to_layer(to_vec(vertex))));
        for (std::uint32_t polygon = 0; polygon < piece.size(); ++polygon) {
            const std::span<const std::uint32_t> corners = piece.corners[polygon], links = piece.links[polygon];
            for (std::size_t i = 0; i < corners.size(); ++i) {
                const std::uint32_t right = first_point + corners[i],
                                    left = first_point + corners[(i + 1) % corners.size()];
                const std::uint32_t next = links[i] == kNoRegion ? kNone : first_polygon + links[i];
                edges_.items.push_back({right, left, next});
            }
            edges_.close();
        }
    }

    first_sample_ = std::uint32_t(points_.size());
    Pairs samples, fans, neighbours;
    for (const Join& join : layer.joins) {
        const int parts = ceil_to_int(flat_distance(join.start_a, join.start_b) / (kSampleSpacing * layer.agent.cell));
        for (int part = 0; part <= parts; ++part) {
            const double along = double(part) / std::max(parts, 1);
            for (const bool is_start : {true, false}) {
                samples.emplace_back(is_start ? join.from : join.to, points_.size());
                fans.emplace_back(points_.size(), samples.back().first);
                points_.push_back(
                    flat(is_start ? lerp(join.start_a, join.start_b, along) : lerp(join.end_a, join.end_b, along)));
            }
        }
    }
    samples_ = Lists<std::uint32_t>::grouped(edges_.size(), samples);

    Pairs walls;
    for (const Edge& edge : edges_.items) {
        if (edge.next == kNone) walls.insert(walls.end(), {{edge.right, edge.left}, {edge.left, edge.right}});
    }
    walls_ = Lists<std::uint32_t>::grouped(points_.size(), walls);
    for (std::uint32_t polygon = 0; polygon < edges_.size(); ++polygon) {
        for (const Edge& edge : edges_[polygon]) {
            if (!walls_[edge.right].empty()) fans.emplace_back(edge.right, polygon);
        }
    }
    fans_ = Lists<std::uint32_t>::grouped(points_.size(), fans);
    for_each_pair([&](std::uint32_t a, std::uint32_t b) { neighbours.insert(neighbours.end(), {{a, b}, {b, a}}); });
    neighbours_ = Lists<std::uint32_t>::grouped(points_.size(), neighbours);
}

class Geodesics::Flood {
public:
    explicit Flood(const Geodesics& mesh)
        : mesh_(mesh),
          distances_(mesh.points_.size(), kUnreached),
          shadows_(mesh.points_.size()),
          latest_(mesh.edges_.items.size(), kNone) {}

    std::vector<double> from(std::uint32_t start) && {
        reach(start, 0);
        for (std::uint32_t polygon = 0; polygon < mesh_.edges_.size() && mesh_.fans_[start].empty(); ++polygon) {
            if (std::ranges::count(mesh_.edges_[polygon], start, &Edge::right) > 0) cross(polygon, {.root = start});
        }
        while (!queue_.empty()) {
            const auto [metres, item] = queue_.top();
            queue_.pop();
            if (item >= distances_.size()) {
                pass(item - std::uint32_t(distances_.size()));
            } else if (metres == distances_[item]) {
                bend_at(item);
            }
        }
        return std::move(distances_);
    }

private:
    /// The directions in which a root sees an edge. One that is zero bounds nothing.
    struct Window {
        std::uint32_t root = 0, edge = kNone;
        Vec3 right, left;
    };

    static double side(Vec3 direction, Vec3 offset) { return turn({}, direction, offset); }

    void reach(std::uint32_t point, double metres, Vec3 heading = {}) {
        if (!is_less(metres, distances_[point])) return;
        distances_[point] = metres;

        if (mesh_.fans_[point].empty()) return;

        // A shortest way bends only round a corner that it grazes, and only towards that corner's walls.
        Window& shadow = shadows_[point] = {.root = point};
        if (const std::span<const std::uint32_t> walls = mesh_.walls_[point]; walls.size() == 2) {
            const auto [least, most] = std::minmax({side(heading, mesh_.points_[walls[0]] - mesh_.points_[point]),
                                                    side(heading, mesh_.points_[walls[1]] - mesh_.points_[point])});
            if (least < -kOnRay && most > kOnRay) return;
            if (least < -kOnRay) shadow.left = heading;
            if (most > kOnRay) shadow.right = heading;
        }
        queue_.emplace(metres, point);
    }

    void bend_at(std::uint32_t point) {
        if (point >= mesh_.first_sample_) {
            const std::uint32_t other = mesh_.first_sample_ + ((point - mesh_.first_sample_) ^ 1);
            reach(other, distances_[point] + distance(mesh_.points_[point], mesh_.points_[other]));
        }
        for (const std::uint32_t polygon : mesh_.fans_[point]) cross(polygon, shadows_[point]);
    }

    void pass(std::uint32_t number) {
        const Window window = windows_[number];
        unused_.push_back(number);
        if (latest_[window.edge] == number) latest_[window.edge] = kNone;
        if (!is_beaten(window)) cross(mesh_.edges_.items[window.edge].next, window);
    }

    /// Its bounds end on the edge.
    [[nodiscard]] bool is_beaten(const Window& window) const {
        const Edge& edge = mesh_.edges_.items[window.edge];
        const auto is_beaten_from = [&](std::uint32_t vertex, Vec3 bound) {
            const Vec3 end = mesh_.points_[window.root] + bound;
            return is_less(distances_[vertex] + flat_distance(mesh_.points_[vertex], end),
                           distances_[window.root] + flat_distance({}, bound));
        };
        return is_beaten_from(edge.right, window.left) || is_beaten_from(edge.left, window.right);
    }

    void cross(std::uint32_t polygon, Window window) {
        const Vec3 root = mesh_.points_[window.root];
        const auto look_at = [&](std::uint32_t point) {
            const Vec3 offset = mesh_.points_[point] - root;
            if (side(window.right, offset) >= -kOnRay && side(window.left, offset) <= kOnRay)
                reach(point, distances_[window.root] + flat_distance({}, offset), offset);
        };
        for (const Edge& edge : mesh_.edges_[polygon]) look_at(edge.right);
        for (const std::uint32_t sample : mesh_.samples_[polygon]) look_at(sample);

        for (const Edge& edge : mesh_.edges_[polygon]) {
            if (edge.next == kNone) continue;
            const Vec3 right = mesh_.points_[edge.right] - root, left = mesh_.points_[edge.left] - root;
            Interval seen;
            seen.keep_below(-side(window.right, right), -side(window.right, left - right));
            seen.keep_below(side(window.left, right), side(window.left, left - right));
            if (side(right, left) <= kOnRay || seen.leave - seen.enter <= tolerance::kExactRatio) continue;
            offer({window.root, std::uint32_t(&edge - mesh_.edges_.items.data()), lerp(right, left, seen.enter),
                   lerp(right, left, seen.leave)});
        }
    }

    /// A window that touches one of the same root joins it, or each vertex in open ground would split them for good.
    void offer(const Window& window) {
        if (is_beaten(window)) return;
        std::uint32_t& latest = latest_[window.edge];
        if (latest != kNone && windows_[latest].root == window.root) {
            Window& other = windows_[latest];
            const auto is_same = [](Vec3 a, Vec3 b) { return length_squared(a - b) < tolerance::kExactArea; };
            const bool on_right = is_same(other.right, window.left), on_left = is_same(other.left, window.right);
            if (on_right) other.right = window.right;
            if (on_left) other.left = window.left;
            if (on_right || on_left) return;
        }
        if (unused_.empty()) {
            unused_.push_back(std::uint32_t(windows_.size()));
            windows_.emplace_back();
        }
        latest = unused_.back();
        unused_.pop_back();
        windows_[latest] = window;
        queue_.emplace(distances_[window.root] + length(closest_on_segment(window.right, window.left, {})),
                       distances_.size() + latest);
    }

    const Geodesics& mesh_;
    std::vector<double> distances_;
    /// For each point, the directions in which the way goes on after a bend there.
    std::vector<Window> shadows_;

    std::vector<Window> windows_;
    std::vector<std::uint32_t> unused_;
    /// For each edge, a window on it that is still queued.
    std::vector<std::uint32_t> latest_;
    /// Points, and windows after those.
    Queue queue_;
};

std::vector<double> Geodesics::distances_from(std::uint32_t point) const { return Flood(*this).from(point); }

std::vector<double> Geodesics::edge_distances_from(std::uint32_t point) const {
    std::vector<double> distances(points_.size(), kUnreached);
    Queue queue;
    for (queue.emplace(distances[point] = 0, point); !queue.empty();) {
        const auto [so_far, from] = queue.top();
        queue.pop();
        if (so_far > distances[from]) continue;
        for (const std::uint32_t to : neighbours_[from]) {
            const double metres = so_far + distance(points_[from], points_[to]);
            if (metres < distances[to]) queue.emplace(distances[to] = metres, to);
        }
    }
    return distances;
}

std::uint32_t Geodesics::mainland() const {
    Components joined(points_.size());
    for_each_pair([&](std::uint32_t a, std::uint32_t b) { joined.join(a, b); });
    std::vector<std::uint32_t> sizes(points_.size());
    for (std::uint32_t point = 0; point < points_.size(); ++point) ++sizes[joined.root(point)];
    return std::uint32_t(std::ranges::max_element(sizes) - sizes.begin());
}

}  // namespace navbake::blob
