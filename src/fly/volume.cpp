#include "fly/volume.hpp"

#include <fmt/format.h>

#include "blob/link_markers.hpp"
#include "blob/zones.hpp"
#include "fly/areas.hpp"
#include "fly/authored_links.hpp"
#include "fly/boxes.hpp"
#include "fly/stages.hpp"

namespace navbake::fly {
namespace {

/// Puts triangles in an order that is not that of the source, each starting at its least corner.
void sort_triangles(std::span<Triangle> triangles) {
    for (Triangle& triangle : triangles)
        std::rotate(triangle.begin(), std::ranges::min_element(triangle), triangle.end());
    std::ranges::sort(triangles);
}

/// Everything that an agent must keep its radius from.
struct Obstacles {
    /// The scene's triangles, then those of its blocked volumes.
    std::vector<Triangle> triangles;
    std::vector<Box> solid_voxels;

    explicit Obstacles(const scene::Scene& scene) : triangles(scene.triangles) {
        for (const scene::Volume& volume : scene.blocked_volumes)
            triangles.insert(triangles.end(), volume.triangles.begin(), volume.triangles.end());
        sort_triangles(std::span(triangles).first(scene.triangles.size()));
        sort_triangles(std::span(triangles).subspan(scene.triangles.size()));
        if (const auto& map = scene.voxel_map) {
            solid_voxels.reserve(map->solid.size());
            for (const Int3& at : map->solid)
                solid_voxels.push_back({to_vec(at) * map->voxel_size, to_vec(at + Int3::all(1)) * map->voxel_size});
        }
    }
};

std::vector<IntBox> voxelize(const Obstacles& obstacles, const Plan& plan, const Progress& progress) {
    return free_boxes(voxel::Occupancy(plan.grid, obstacles.triangles, obstacles.solid_voxels, plan.radius), progress);
}

/// The scene's authored links, from their markers.
class AuthoredLinks {
public:
    AuthoredLinks(const scene::Scene& scene, const Obstacles& obstacles)
        : links_(scene.links),
          markers_(blob::link_markers_of(scene.links)),
          tree_(links_.empty() ? std::span<const Triangle>() : obstacles.triangles) {}

    /// The free boxes that they lead from and to.
    [[nodiscard]] std::vector<std::pair<std::uint32_t, std::uint32_t>> between_boxes(const FreeSpace& space,
                                                                                     const Plan& plan) const {
        if (links_.empty()) return {};
        const BoxTree<std::int32_t> boxes(space.boxes);
        const auto box_near = [&](Vec3 marker) {
            const Vec3 p = plan.grid.to_voxels(marker);
            const Box range = Box{p, p}.grown(link_reach(plan.radius, plan.grid.cell) / plan.grid.cell);
            std::pair<double, std::uint32_t> best{kHuge, kNoRegion};
            boxes.for_each({floor_to_int(range.lo), ceil_to_int(range.hi)}, [&](std::uint32_t index) {
                const Vec3 nearest = to_box(space.boxes[index]).clamp(p);
                const std::pair candidate{distance(nearest, p), index};
                if (candidate < best && is_in_sight(marker, plan.grid.to_world()(nearest), is_clear()))
                    best = candidate;
            });
            return best.second;
        };
        std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
        for (const Join& join : markers_) {
            const std::uint32_t from = box_near(join.start_a), to = box_near(join.end_a);
            if (from != kNoRegion && to != kNoRegion) pairs.emplace_back(from, to);
        }
        return pairs;
    }

    void place(blob::Layer& layer, Warnings& warnings) const {
        for (const scene::Link& link : links_) layer.link_names.push_back(link.name);
        place_links(layer, markers_, is_clear(), warnings);
    }

private:
    [[nodiscard]] IsClear is_clear() const {
        return [this](Vec3 from, Vec3 to, double radius) { return tree_.is_clear(from, to, radius); };
    }

    std::span<const scene::Link> links_;
    std::vector<Join> markers_;
    TriangleTree tree_;
};

Flooded keep_reachable(FreeSpace space, const scene::Scene& scene, const Obstacles& obstacles,
                       const AuthoredLinks& links, const Plan& plan, const Settings& settings) {
    auto linked_boxes = links.between_boxes(space, plan);
    const auto blocked = std::span(obstacles.triangles).subspan(scene.triangles.size());
    return flood(std::move(space), plan.grid, scene.triangles, blocked,
                 {.seeds = settings.seeds,
                  .keep_islands = settings.keep_islands,
                  .hollow = settings.hollow,
                  .radius = plan.radius,
                  .up = scene.up,
                  .links = std::move(linked_boxes)});
}

blob::Piece convex_cells(FreeSpace space, const scene::Scene& scene, const Obstacles& obstacles, const Plan& plan) {
    // A voxel map has no slopes to follow.
    if (scene.voxel_map) return {.boxes = std::move(space.boxes), .links = std::move(space.links)};
    return cut_cells(std::move(space), plan.grid.to_voxels(obstacles.triangles), plan.radius / plan.grid.cell);
}

blob::Layer make_layer(const Plan& plan, blob::Piece cells, bool keeps_outside) {
    const double cell = plan.grid.cell;
    blob::Layer layer{
        .kind = LayerKind::fly,
        .agent = {.radius = plan.radius, .height = 0, .climb = 0, .slope = 0, .cell = cell, .cell_height = cell},
        .bounds = plan.grid.bounds(),
        .open_outside = plan.clear_outside && keeps_outside,
        .frames = {{plan.grid.to_world()}}};
    layer.pieces.push_back(std::move(cells));
    return layer;
}

void show_boxes(const ShowStage& show, std::string_view stage, const FreeSpace& space, const Plan& plan) {
    if (!show) return;
    StageMesh mesh;
    for (const IntBox& box : space.boxes) mesh.push_back(box_triangles(plan.grid.to_world()(to_box(box))));
    show(stage, std::move(mesh));
}

void check_margin(const scene::Scene& scene, const Settings& settings, const Plan& plan, Warnings& warnings) {
    if (!settings.margin || settings.bounds || scene.voxel_map || plan.clear_outside) return;
    warnings.push_back(
        {fmt::format("--margin {:g} is too small for ships to fly in from afar or round the outside; that takes {:.3g}",
                     *settings.margin, plan.radius + plan.grid.cell * 1.01)});
}

}  // namespace

BakedVolume bake_volume(const scene::Scene& scene, const Settings& settings, const Observer& observer,
                        Warnings& warnings) {
    const Plan plan = plan_volume(scene, settings);
    const Obstacles obstacles(scene);
    const AuthoredLinks links(scene, obstacles);
    const std::vector<blob::AreaVolume> volumes = blob::area_volumes_of(scene.area_volumes);
    const auto& stage = observer.run_stage;
    FreeSpace space;
    Flooded flooded;
    blob::Piece cells;

    stage("voxels", [&] { space.boxes = voxelize(obstacles, plan, observer.progress); });
    show_boxes(observer.show_stage, "voxels", space, plan);
    stage("portals", [&] { space.links = link_boxes(space.boxes); });
    stage("flood", [&] { flooded = keep_reachable(std::move(space), scene, obstacles, links, plan, settings); });
    show_boxes(observer.show_stage, "flood", flooded.space, plan);
    stage("cells", [&] { cells = convex_cells(std::move(flooded.space), scene, obstacles, plan); });

    blob::Layer layer = make_layer(plan, std::move(cells), flooded.keeps_outside);
    split_at_volumes(layer, 0, volumes);
    mark_cells(layer, volumes);
    Warnings unheard;
    links.place(layer, settings.is_part ? unheard : warnings);

    check_margin(scene, settings, plan, warnings);
    return {std::move(layer), flooded.dropped};
}

}  // namespace navbake::fly
