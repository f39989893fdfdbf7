#include "geometry/components.hpp"
#include "walk/links/links.hpp"

namespace navbake::walk {
namespace {

/// The least area of an island, in the agent's cells. It removes table tops and the like.
constexpr double kTinyIsland = 8 * 8;

std::vector<bool> reached_from_seeds(const PolyMesh& mesh, const PolyLocator& locator, const Settings& settings,
                                     Warnings& warnings) {
    std::vector<std::uint32_t> waiting;
    for (const Vec3& seed : settings.seeds) {
        if (const std::optional<SurfacePoint> point = locator.under(seed)) {
            waiting.push_back(point->poly);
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
    const auto joined = Lists<std::uint32_t>::grouped(mesh.polys.size(), pairs);
    std::vector<bool> reached(mesh.polys.size());
    while (!waiting.empty()) {
        const std::uint32_t poly = waiting.back();
        waiting.pop_back();
        if (poly == kNone || reached[poly]) continue;
        reached[poly] = true;
        waiting.insert(waiting.end(), mesh.polys[poly].neighbours.begin(), mesh.polys[poly].neighbours.end());
        waiting.insert(waiting.end(), joined[poly].begin(), joined[poly].end());
    }
    return reached;
}

std::vector<bool> on_large_islands(const PolyMesh& mesh, const GridSettings& grid) {
    Components joined(mesh.polys.size());
    for (std::uint32_t poly = 0; poly < mesh.polys.size(); ++poly) {
        for (const std::uint32_t beyond : mesh.polys[poly].neighbours) {
            if (beyond != kNone) joined.join(poly, beyond);
        }
    }
    for (const Join& join : mesh.joins) joined.join(join.from, join.to);
    const Components::Labels islands = joined.labels();

    std::vector<double> areas(islands.count);
    std::vector<bool> is_wanted(islands.count);
    for (std::uint32_t poly = 0; poly < mesh.polys.size(); ++poly) {
        const Polygon outline = mesh.outline(mesh.polys[poly]);
        const Box box = outline.bounds();
        areas[islands.of[poly]] += outline.area_normal().y / 2;
        const Point lo = grid.crop.lo, hi = grid.crop.hi;
        const bool is_cut = box.lo.x == lo.x || box.lo.z == lo.z || box.hi.x == hi.x || box.hi.z == hi.z;
        if (is_cut) is_wanted[islands.of[poly]] = true;
    }
    for (const Join& join : mesh.joins) {
        if (join.kind == JoinKind::authored) is_wanted[islands.of[join.from]] = true;
    }

    // A level that is tiny throughout is taken to be meant that way.
    const double largest = *std::max_element(areas.begin(), areas.end());
    const double least = std::min(kTinyIsland * grid.samples_per_cell * grid.samples_per_cell, largest / 4);
    std::vector<bool> kept;
    kept.reserve(islands.of.size());
    for (const std::uint32_t island : islands.of) kept.push_back(is_wanted[island] || areas[island] >= least);
    return kept;
}

}  // namespace

double sure_to_be_dropped(const scene::Scene& scene, const Settings& settings, const GridSettings& grid) {
    const bool has_links =
        !scene.links.empty() || std::max({settings.jump_down, settings.jump_across, settings.mantle}) > 0;
    if (has_links || settings.keep_islands || !settings.seeds.empty() || settings.bounds) return 0;
    return kTinyIsland * grid.samples_per_cell * grid.samples_per_cell;
}

std::vector<bool> filter_islands(const PolyMesh& mesh, const PolyLocator& locator, const Settings& settings,
                                 Warnings& warnings) {
    if (settings.keep_islands) return std::vector<bool>(mesh.polys.size(), true);
    if (!settings.seeds.empty()) return reached_from_seeds(mesh, locator, settings, warnings);
    return on_large_islands(mesh, GridSettings(settings.agent, settings.bounds));
}

}  // namespace navbake::walk
