#include "blob/landmarks.hpp"

#include <queue>

#include "blob/finish.hpp"
#include "blob/spatial_order.hpp"
#include "geometry/distance.hpp"

namespace navbake::blob {
namespace {

/// With fewer polygons a search is quick anyway.
constexpr std::uint32_t kManyPolygons = 2048;
constexpr float kUnreached = std::numeric_limits<float>::infinity();

/// The vertices of all frames, and the straight ways between them: across each polygon, and along each join.
class Network {
public:
    explicit Network(const Layer& layer) {
        Lists<std::uint32_t> corners;
        for (const Frame& frame : layer.frames) {
            const Piece& piece = layer.pieces[frame.piece];
            const auto first = std::uint32_t(places_.size());
            for (const Int3 vertex : piece.vertices) places_.push_back(flat(frame.to_layer(to_vec(vertex))));
            for (std::uint32_t polygon = 0; polygon < piece.size(); ++polygon) {
                for (const std::uint32_t corner : piece.corners[polygon]) corners.items.push_back(first + corner);
                corners.close();
            }
        }

        std::vector<std::pair<std::uint32_t, Way>> ways;
        for (std::uint32_t polygon = 0; polygon < corners.size(); ++polygon) {
            for (const std::uint32_t a : corners[polygon]) {
                for (const std::uint32_t b : corners[polygon]) {
                    if (a != b) ways.push_back({a, {b, float(distance(places_[a], places_[b]))}});
                }
            }
        }
        // Taking a one-way link both ways can only shorten distances, which is safe.
        for (const Join& join : layer.joins) {
            for (const std::uint32_t a : corners[join.from]) {
                for (const std::uint32_t b : corners[join.to]) {
                    const auto length = float(by_join(places_[a], join, places_[b]));
                    ways.insert(ways.end(), {{a, {b, length}}, {b, {a, length}}});
                }
            }
        }
        ways_ = Lists<Way>::grouped(places_.size(), ways);
    }

    [[nodiscard]] std::vector<float> distances_from(std::uint32_t start) const {
        std::vector<float> distances(places_.size(), kUnreached);
        using Waiting = std::pair<float, std::uint32_t>;
        std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting;
        for (waiting.emplace(distances[start] = 0, start); !waiting.empty();) {
            const auto [so_far, vertex] = waiting.top();
            waiting.pop();
            if (so_far > distances[vertex]) continue;
            for (const auto& [to, length] : ways_[vertex]) {
                if (so_far + length < distances[to]) waiting.emplace(distances[to] = so_far + length, to);
            }
        }
        return distances;
    }

    /// A vertex of the component that has the most.
    [[nodiscard]] std::uint32_t mainland() const {
        Components joined(places_.size());
        for (std::uint32_t vertex = 0; vertex < places_.size(); ++vertex) {
            for (const Way& way : ways_[vertex]) joined.join(vertex, way.to);
        }
        std::vector<std::uint32_t> sizes(places_.size());
        for (std::uint32_t vertex = 0; vertex < places_.size(); ++vertex) ++sizes[joined.root(vertex)];
        return std::uint32_t(std::ranges::max_element(sizes) - sizes.begin());
    }

private:
    struct Way {
        std::uint32_t to = 0;
        float length = 0;
    };

    static double by_join(Vec3 from, const Join& join, Vec3 to) {
        const double along = best_fraction(flat(join.start_a), flat(join.start_b), from, to);
        const Vec3 start = flat(lerp(join.start_a, join.start_b, along)),
                   end = flat(lerp(join.end_a, join.end_b, along));
        return distance(from, start) + distance(start, end) + distance(end, to);
    }

    std::vector<Vec3> places_;
    Lists<Way> ways_;
};

std::uint32_t furthest(std::span<const float> distances) {
    return std::uint32_t(std::ranges::max_element(distances, {}, [](float d) { return d == kUnreached ? -1 : d; }) -
                         distances.begin());
}

void renumber_vertices(Piece& piece, std::span<const std::uint32_t> order) {
    const std::vector<Int3> before = piece.vertices;
    std::ranges::transform(order, piece.vertices.begin(), [&](std::uint32_t vertex) { return before[vertex]; });
    const std::vector<std::uint32_t> new_index = inverted(order);
    for (std::uint32_t& corner : piece.corners.items) corner = new_index[corner];
}

bool needs_landmarks(const Layer& layer) {
    for (std::size_t frame = 0; frame < layer.frames.size(); ++frame) {
        if (layer.frames[frame].piece != frame) return false;
    }
    return layer.kind == LayerKind::walk && layer.removed.empty() && first_regions(layer).back() >= kManyPolygons;
}

}  // namespace

Landmarks place_landmarks(Layer& layer) {
    Landmarks landmarks{0, std::vector<std::vector<LandmarkDistances>>(layer.pieces.size())};
    if (!needs_landmarks(layer)) return landmarks;

    // Each landmark is as far as can be from those before it.
    const Network network(layer);
    std::vector<float> nearest = network.distances_from(network.mainland());
    std::array<std::vector<float>, kLandmarks> distances;
    for (std::vector<float>& from_landmark : distances) {
        from_landmark = network.distances_from(furthest(nearest));
        if (&from_landmark == distances.data()) nearest = from_landmark;
        std::ranges::transform(nearest, from_landmark, nearest.begin(),
                               [](float a, float b) { return std::min(a, b); });
        landmarks.step = std::max(landmarks.step, from_landmark[furthest(from_landmark)] / UINT16_MAX);
    }

    std::size_t first = 0;
    for (std::size_t index = 0; index < layer.frames.size(); ++index) {
        Piece& piece = layer.pieces[index];
        std::vector<std::uint32_t> order(piece.vertices.size());
        std::iota(order.begin(), order.end(), 0U);
        const auto apart = std::stable_partition(
            order.begin(), order.end(), [&](std::uint32_t vertex) { return nearest[first + vertex] != kUnreached; });
        for (const std::uint32_t vertex : std::span(order.begin(), apart)) {
            LandmarkDistances& bearings = landmarks.bearings[index].emplace_back();
            for (int i = 0; i < kLandmarks; ++i)
                bearings[i] = std::uint16_t(round_to_int(distances[i][first + vertex] / landmarks.step));
        }
        renumber_vertices(piece, order);
        first += order.size();
    }
    return landmarks;
}

}  // namespace navbake::blob
