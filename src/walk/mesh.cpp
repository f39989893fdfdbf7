#include "walk/mesh.hpp"

#include "geometry/components.hpp"
#include "support/parallel.hpp"
#include "walk/convex_cut.hpp"

namespace navbake::walk {
namespace {

/// Gives points that slabs share along their border one number. `firsts` has the number of each tiling's first point.
Components::Labels number_vertices(std::span<const Tiling> tilings, std::span<const std::uint32_t> firsts) {
    std::vector<std::pair<std::tuple<std::uint32_t, std::uint32_t, Point>, std::uint32_t>> shared;
    for (std::uint32_t slab = 0; slab < tilings.size(); ++slab) {
        for (const auto& [point, other] : tilings[slab].shared) {
            shared.push_back(
                {{std::min(slab, other), std::max(slab, other), tilings[slab].points[point]}, firsts[slab] + point});
        }
    }
    std::sort(shared.begin(), shared.end());
    Components same(firsts.back());
    for (std::size_t i = 1; i < shared.size(); ++i) {
        if (shared[i].first == shared[i - 1].first) same.join(shared[i].second, shared[i - 1].second);
    }
    return same.labels();
}

std::vector<Tiling> tile_slabs(const Ground& ground, const Gait& gait, Warnings& warnings) {
    const auto patch_count = [&](std::size_t slab) { return ground.slabs[slab].patches.size(); };
    std::vector<Outline> outlines = parallel_map(
        ground.slabs.size(), patch_count, [&](std::size_t slab) { return Outline(ground, std::uint32_t(slab)); });
    straighten_borders(outlines);
    const auto corner_count = [&](std::size_t slab) { return outlines[slab].size(); };
    std::vector<Tiling> tilings = parallel_map(outlines.size(), corner_count, [&](std::size_t slab) {
        Outline outline = std::move(outlines[slab]);
        straighten_walls(outline, gait);
        return cut_convex(outline).value_or(Tiling{});
    });
    for (std::size_t slab = 0; slab < tilings.size(); ++slab) {
        if (!tilings[slab].points.empty()) continue;
        const Patch& patch = ground.patches[ground.slabs[slab].patches[0]];
        warnings.push_back({"left out a floor whose outline crosses itself; a slightly different --cell should mend it",
                            gait.to_metres(to_vec(patch.probe, patch.floor.height(patch.probe)))});
    }
    return tilings;
}

}  // namespace

Polygon Mesh::outline(const Facet& facet) const {
    Polygon result;
    for (const std::uint32_t corner : facet.corners) result.push(vertices[corner]);
    return result;
}

std::vector<Triangle> Mesh::surface(const Facet& facet) const {
    const std::size_t count = facet.corners.size();
    const auto point = [&](std::size_t i) {
        return i < count ? vertices[facet.corners[i]] : facet.detail_points[i - count].at;
    };
    std::vector<Triangle> triangles;
    triangles.reserve(std::max(facet.detail_triangles.size(), count - 2));
    for (const auto& [a, b, c] : facet.detail_triangles) triangles.push_back({point(a), point(b), point(c)});
    for (std::size_t i = 2; i < count && facet.detail_triangles.empty(); ++i) {
        triangles.push_back({point(0), point(i - 1), point(i)});
    }
    return triangles;
}

void Mesh::find_neighbours() {
    struct Leaving {
        std::uint32_t to = 0, facet = 0;
    };
    std::vector<std::pair<std::uint32_t, Leaving>> edges;
    for (std::uint32_t index = 0; index < facets.size(); ++index) {
        const Facet& facet = facets[index];
        for (std::size_t edge = 0; edge < facet.corners.size(); ++edge) {
            edges.push_back({facet.corners[edge], {facet.corner_after(edge), index}});
        }
    }
    const auto leaving = Lists<Leaving>::grouped(vertices.size(), edges);
    for (Facet& facet : facets) {
        facet.neighbours.assign(facet.corners.size(), kNone);
        for (std::size_t edge = 0; edge < facet.corners.size(); ++edge) {
            for (const Leaving& back : leaving[facet.corner_after(edge)]) {
                if (back.to == facet.corners[edge]) facet.neighbours[edge] = back.facet;
            }
        }
    }
}

Mesh build_mesh(const Ground& ground, const Gait& gait, Warnings& warnings) {
    const std::vector<Tiling> tilings = tile_slabs(ground, gait, warnings);
    std::vector<std::uint32_t> firsts{0};
    for (const Tiling& tiling : tilings) firsts.push_back(firsts.back() + std::uint32_t(tiling.points.size()));
    const Components::Labels vertex = number_vertices(tilings, firsts);

    const std::vector<std::vector<double>> heights = parallel_map(tilings.size(), [&](std::size_t slab) {
        FloorReader floor(ground, std::uint32_t(slab));
        std::vector<double> found;
        found.reserve(tilings[slab].points.size());
        for (const Point point : tilings[slab].points) found.push_back(floor.at(to_vec(point)).y);
        return found;
    });

    Mesh mesh;
    for (std::uint32_t slab = 0; slab < tilings.size(); ++slab) {
        const Tiling& tiling = tilings[slab];
        for (std::uint32_t point = 0; point < tiling.points.size(); ++point) {
            if (vertex.of[firsts[slab] + point] < mesh.vertices.size()) continue;
            mesh.vertices.push_back(to_vec(tiling.points[point], heights[slab][point]));
        }
        for (std::size_t polygon = 0; polygon < tiling.polygons.size(); ++polygon) {
            Facet& facet = mesh.facets.emplace_back();
            facet.slab = slab;
            facet.area = ground.slabs[slab].area;
            for (const std::uint32_t point : tiling.polygons[polygon])
                facet.corners.push_back(vertex.of[firsts[slab] + point]);
        }
    }
    mesh.find_neighbours();
    return mesh;
}

}  // namespace navbake::walk
