#include "blob/landmarks.hpp"

#include "blob/finish.hpp"
#include "blob/geodesics.hpp"
#include "blob/spatial_order.hpp"
#include "support/parallel.hpp"

namespace navbake::blob {
namespace {

/// With fewer polygons a search is quick anyway.
constexpr std::uint32_t kManyPolygons = 2048;
std::uint32_t furthest(std::span<const double> distances) {
    const auto if_reached = [](double metres) { return metres == Geodesics::kUnreached ? -1 : metres; };
    return std::uint32_t(std::ranges::max_element(distances, {}, if_reached) - distances.begin());
}

/// Each is as far as can be from those before it.
std::array<std::uint32_t, kLandmarks> choose_landmarks(const Geodesics& mesh) {
    std::array<std::uint32_t, kLandmarks> chosen{furthest(mesh.edge_distances_from(mesh.mainland()))};
    std::vector<double> nearest;
    for (int i = 1; i < kLandmarks; ++i) {
        const std::vector<double> distances = mesh.edge_distances_from(chosen[i - 1]);
        nearest.resize(distances.size(), Geodesics::kUnreached);
        std::ranges::transform(nearest, distances, nearest.begin(), [](double a, double b) { return std::min(a, b); });
        chosen[i] = furthest(nearest);
    }
    return chosen;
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

    const Geodesics mesh(layer);
    const std::array chosen = choose_landmarks(mesh);
    const auto distances = parallel_map(chosen.size(), [&](std::size_t i) { return mesh.distances_from(chosen[i]); });
    for (const std::vector<double>& from_landmark : distances)
        landmarks.step = std::max(landmarks.step, float(from_landmark[furthest(from_landmark)] / UINT16_MAX));
    const auto is_reached = [&](std::size_t point) {
        return std::ranges::all_of(distances, [&](const auto& from) { return from[point] != Geodesics::kUnreached; });
    };

    std::size_t first = 0;
    for (std::size_t index = 0; index < layer.frames.size(); ++index) {
        Piece& piece = layer.pieces[index];
        std::vector<std::uint32_t> order(piece.vertices.size());
        std::iota(order.begin(), order.end(), 0U);
        const auto apart = std::stable_partition(order.begin(), order.end(),
                                                 [&](std::uint32_t vertex) { return is_reached(first + vertex); });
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
