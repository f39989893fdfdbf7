#include "walk/islands.hpp"

#include "geometry/components.hpp"

namespace navbake::walk {
namespace {

/// Table tops and the like, in the agent's cells.
constexpr double kTinyIsland = 8 * 8;

std::vector<bool> reached_from_seeds(const Mesh& mesh, const Finder& finder, const Settings& settings,
                                     Warnings& warnings) {
    std::vector<std::uint32_t> waiting;
    for (const Vec3& seed : settings.seeds) {
        if (const std::optional<Spot> spot = finder.under(seed)) {
            waiting.push_back(spot->facet);
        } else {
            warnings.push_back({"a seed has no walk surface under it; move it over open floor", seed});
        }
    }
    if (waiting.empty()) {
        throw Error(Exit::nothing_navigable,
                    "nothing is walkable from --seed " + to_string(settings.seeds[0]) +
                        ": there is no floor near it where the agent fits; move it over open floor");
    }

    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    pairs.reserve(mesh.joins.size());
    for (const Join& join : mesh.joins) pairs.emplace_back(join.from, join.to);
    const auto joined = Lists<std::uint32_t>::grouped(mesh.facets.size(), pairs);
    std::vector<bool> reached(mesh.facets.size());
    while (!waiting.empty()) {
        const std::uint32_t facet = waiting.back();
        waiting.pop_back();
        if (facet == kNone || reached[facet]) continue;
        reached[facet] = true;
        waiting.insert(waiting.end(), mesh.facets[facet].neighbours.begin(), mesh.facets[facet].neighbours.end());
        waiting.insert(waiting.end(), joined[facet].begin(), joined[facet].end());
    }
    return reached;
}

std::vector<bool> on_large_islands(const Mesh& mesh, const Crop& crop, const Gait& gait) {
    Components joined(mesh.facets.size());
    for (std::uint32_t facet = 0; facet < mesh.facets.size(); ++facet) {
        for (const std::uint32_t beyond : mesh.facets[facet].neighbours) {
            if (beyond != kNone) joined.join(facet, beyond);
        }
    }
    for (const Join& join : mesh.joins) joined.join(join.from, join.to);
    const Components::Labels islands = joined.labels();

    std::vector<double> areas(islands.count);
    std::vector<bool> is_wanted(islands.count);
    for (std::uint32_t facet = 0; facet < mesh.facets.size(); ++facet) {
        const Polygon outline = mesh.outline(mesh.facets[facet]);
        const Box box = outline.bounds();
        areas[islands.of[facet]] += outline.area_normal().y / 2;
        if (box.lo.x == crop.lo.x || box.lo.z == crop.lo.z || box.hi.x == crop.hi.x || box.hi.z == crop.hi.z) {
            is_wanted[islands.of[facet]] = true;
        }
    }
    for (const Join& join : mesh.joins) {
        if (join.kind == JoinKind::authored) is_wanted[islands.of[join.from]] = true;
    }

    // A level that is tiny throughout is taken to be meant that way.
    const double largest = *std::max_element(areas.begin(), areas.end());
    const double least = std::min(kTinyIsland * gait.resolution * gait.resolution, largest / 4);
    std::vector<bool> stays;
    stays.reserve(islands.of.size());
    for (const std::uint32_t island : islands.of) stays.push_back(is_wanted[island] || areas[island] >= least);
    return stays;
}

}  // namespace

std::vector<bool> choose_islands(const Mesh& mesh, const Finder& finder, const Settings& settings, Warnings& warnings) {
    if (settings.keep_islands) return std::vector<bool>(mesh.facets.size(), true);
    if (!settings.seeds.empty()) return reached_from_seeds(mesh, finder, settings, warnings);
    const Gait gait(settings.agent);
    return on_large_islands(mesh, Crop(settings.bounds, gait), gait);
}

}  // namespace navbake::walk
