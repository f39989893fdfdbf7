#include "walk/polymesh/poly_mesh.hpp"

#include "geometry/components.hpp"
#include "support/parallel.hpp"
#include "walk/steps.hpp"

namespace navbake::walk {
namespace {

/// Welds the points that layers share along their border. `firsts` has the number of each partition's first point.
Components::Labels number_vertices(std::span<const ConvexPartition> partitions, std::span<const std::uint32_t> firsts) {
    std::vector<std::pair<std::tuple<std::uint32_t, std::uint32_t, Point>, std::uint32_t>> shared;
    for (std::uint32_t layer = 0; layer < partitions.size(); ++layer) {
        for (std::size_t i = 0; i < partitions[layer].shared.size(); ++i) {
            const std::uint32_t point = partitions[layer].shared[i].first, other = partitions[layer].layers_beyond[i];
            shared.push_back({{std::min(layer, other), std::max(layer, other), partitions[layer].points[point]},
                              firsts[layer] + point});
        }
    }
    std::sort(shared.begin(), shared.end());
    Components same(firsts.back());
    for (std::size_t i = 1; i < shared.size(); ++i) {
        if (shared[i].first == shared[i - 1].first) same.join(shared[i].second, shared[i - 1].second);
    }
    return same.labels();
}

}  // namespace

Polygon PolyMesh::outline(const Poly& poly) const {
    Polygon result;
    for (const std::uint32_t corner : poly.corners) result.push(vertices[corner]);
    return result;
}

Box PolyMesh::bounds(const Poly& poly) const {
    Box box = outline(poly).bounds();
    for (const DetailPoint& point : poly.detail.points) box.add(point.at);
    return box;
}

std::vector<Triangle> PolyMesh::surface(const Poly& poly) const {
    const std::size_t count = poly.corners.size();
    const auto point = [&](std::size_t i) {
        return i < count ? vertices[poly.corners[i]] : poly.detail.points[i - count].at;
    };
    std::vector<Triangle> triangles;
    triangles.reserve(std::max(poly.detail.triangles.size(), count - 2));
    for (const auto& [a, b, c] : poly.detail.triangles) triangles.push_back({point(a), point(b), point(c)});
    for (std::size_t i = 2; i < count && poly.detail.triangles.empty(); ++i) {
        triangles.push_back({point(0), point(i - 1), point(i)});
    }
    return triangles;
}

void PolyMesh::find_neighbours() {
    struct Leaving {
        std::uint32_t to = 0, poly = 0;
    };
    std::vector<std::pair<std::uint32_t, Leaving>> edges;
    for (std::uint32_t index = 0; index < polys.size(); ++index) {
        const Poly& poly = polys[index];
        for (std::size_t edge = 0; edge < poly.corners.size(); ++edge) {
            edges.push_back({poly.corners[edge], {.to = poly.corner_after(edge), .poly = index}});
        }
    }
    const auto leaving = Lists<Leaving>::grouped(vertices.size(), edges);
    for (Poly& poly : polys) {
        poly.neighbours.assign(poly.corners.size(), kNone);
        for (std::size_t edge = 0; edge < poly.corners.size(); ++edge) {
            for (const Leaving& back : leaving[poly.corner_after(edge)]) {
                if (back.to == poly.corners[edge]) poly.neighbours[edge] = back.poly;
            }
        }
    }
}

PolyMesh build_poly_mesh(std::vector<ContourSet> contours, const RegionSet& ground, const GridSettings& grid,
                         Steps& steps, Warnings& warnings) {
    const auto corner_count = [&](std::size_t layer) { return contours[layer].size(); };
    const std::vector<ConvexPartition> partitions = parallel_map(contours.size(), corner_count, [&](std::size_t layer) {
        ContourSet own = std::move(contours[layer]);
        ConvexPartition partition = steps.partition(own, [&] {
            simplify_walls(own, grid);
            return partition_convex(own);
        });
        for (auto& [point, node] : partition.shared) partition.layers_beyond.push_back(own[node].beyond);
        FloorReader floor(ground, std::uint32_t(layer));
        for (const Point point : partition.points) partition.heights.push_back(floor.at(to_vec(point)).y);
        return partition;
    });
    std::vector<std::uint32_t> firsts{0};
    for (const ConvexPartition& partition : partitions)
        firsts.push_back(firsts.back() + std::uint32_t(partition.points.size()));
    const Components::Labels vertex = number_vertices(partitions, firsts);

    PolyMesh mesh;
    for (std::uint32_t layer = 0; layer < partitions.size(); ++layer) {
        const ConvexPartition& partition = partitions[layer];
        if (partition.points.empty()) {
            const TileRegion& region = ground.regions[ground.layers[layer].regions[0]];
            warnings.push_back(
                {"left out a floor whose outline crosses itself; a slightly different --cell should mend it",
                 grid.to_metres(to_vec(region.inner_sample, region.floor.height(region.inner_sample)))});
        }
        for (std::uint32_t point = 0; point < partition.points.size(); ++point) {
            if (vertex.of[firsts[layer] + point] < mesh.vertices.size()) continue;
            mesh.vertices.push_back(to_vec(partition.points[point], partition.heights[point]));
        }
        for (std::size_t polygon = 0; polygon < partition.polygons.size(); ++polygon) {
            Poly& poly = mesh.polys.emplace_back(Poly{.layer_region = layer, .area = ground.layers[layer].area});
            for (const std::uint32_t point : partition.polygons[polygon])
                poly.corners.push_back(vertex.of[firsts[layer] + point]);
        }
    }

    for (const LayerRegion& layer : ground.layers) mesh.marks.push_back(layer.marks);
    mesh.find_neighbours();
    return mesh;
}

}  // namespace navbake::walk
