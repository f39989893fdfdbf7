// Prints what edits of a ground world cost: a crate beside Detour's tile cache, a module among many, and a long run.
// Usage: bench_world_ground CORPUS [crates | modules | churn]

#include <fmt/core.h>
#include <malloc.h>

#include "ground_blob.hpp"
#include "recast_peer.hpp"
#include "support/stopwatch.hpp"
#include "tile_cache_peer.hpp"
#include "world/ground_kit.hpp"

namespace navbake::bench {
namespace {

constexpr std::size_t kCrates = 300, kEdits = 200;

template <class Work>
double micros_of(Work&& work) {
    const Stopwatch watch;
    work();
    return watch.seconds() * 1e6;
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

blob::File bake(std::vector<Triangle> triangles, const Agent& agent) {
    scene::Scene scene{.triangles = std::move(triangles)};
    scene.triangle_areas.resize(scene.triangles.size());
    return blob::File::of(bake_blob(scene, {.agent = agent}));
}

world::Id id_of(const world::Added& added) {
    if (!added) throw std::runtime_error(describe(added.refusal));
    return added.id;
}

void time_crates(const std::filesystem::path& level) {
    const IndexedMesh mesh = read_plain_obj(level);
    const auto file = std::make_shared<const blob::File>(bake(triangles_of(mesh), {}));
    TileCachePeer peer(mesh, {});
    world::World world(file->layer());
    const double loading = micros_of([&] {
        id_of(world.add({file, &**file}));
        world.update();
    });

    std::array<std::vector<double>, 4> micros;
    for (const RecastPeer::Pair& pair : RecastPeer(mesh, {}, {.tile_cells = 256}).draw_pairs(kCrates)) {
        const Box crate{pair.from - Vec3{0.5, 0.2, 0.5}, pair.from + Vec3{0.5, 1, 0.5}};
        world::Id id{};
        unsigned obstacle = 0;
        micros[0].push_back(micros_of([&] {
            id = id_of(world.add(world::Obstacle::box(crate)));
            world.update();
        }));
        micros[1].push_back(micros_of([&] { obstacle = peer.add(crate); }));
        micros[2].push_back(micros_of([&] {
            world.remove(id);
            world.update();
        }));
        micros[3].push_back(micros_of([&] { peer.remove(obstacle); }));
    }
    fmt::print("| {} | {} | {:.0f} | {:.0f} | {:.0f} | {:.0f} | {:.0f} |\n", level.stem().string(),
               file->layer().id_count, loading, median(micros[0]), median(micros[1]), median(micros[2]),
               median(micros[3]));
}

/// Slabs in a turned square grid, with a house on every other one.
std::vector<std::pair<const test::Module*, Transform>> town_of(int count, const test::Module& slab,
                                                               const test::Module& house) {
    std::vector<std::pair<const test::Module*, Transform>> parts;
    const int side = ceil_to_int(std::sqrt(count / 1.5));
    for (int square = 0; std::ssize(parts) < count; ++square) {
        const int row = square / side;
        const Transform placed = Transform::rotation({0, 17, 0}) * test::pose({12.0 * (square % side), 0, 12.0 * row});
        parts.emplace_back(&slab, placed);
        if (square % 2 == 0) parts.emplace_back(&house, placed * test::pose({}, square * 37));
    }
    return parts;
}

void time_modules() {
    const test::Module slab = test::make_slab(), house = test::make_house();
    fmt::print(
        "| Modules | Whole bake, ms | Add one, ms | Remove one, ms | Longest step, ms |\n|---|---|---|---|---|\n");
    for (const int count : {200, 2000}) {
        const auto parts = town_of(count, slab, house);
        std::vector<Triangle> triangles;
        world::World world(slab.layer());
        std::vector<world::Id> ids;
        for (const auto& [module, placed] : parts) {
            std::ranges::transform(module->triangles, std::back_inserter(triangles), placed);
            ids.push_back(world.add(module->blob, placed).id);
        }
        world.update();
        const double whole = micros_of([&] { bake(triangles, test::kWalker); });

        std::vector<double> adding, removing, longest_steps;
        const auto update_in_steps = [&] {
            double& longest = longest_steps.emplace_back();
            for (bool is_done = false; !is_done;)
                longest = std::max(longest, micros_of([&] { is_done = world.update(1); }));
        };
        for (std::size_t edit = 0; edit < kEdits; ++edit) {
            const std::size_t index = edit * 7919 % parts.size();
            removing.push_back(micros_of([&] {
                world.remove(ids[index]);
                update_in_steps();
            }));
            adding.push_back(micros_of([&] {
                ids[index] = world.add(parts[index].first->blob, parts[index].second).id;
                update_in_steps();
            }));
        }
        fmt::print("| {} | {:.0f} | {:.2f} | {:.2f} | {:.2f} |\n", count, whole / 1e3, median(adding) / 1e3,
                   median(removing) / 1e3, median(longest_steps) / 1e3);
    }
}

void run_churn() {
    fmt::print(
        "| Edits | Pairs | Connected in only one | Worst length ratio | Heap when emptied, KiB "
        "|\n|---|---|---|---|---|\n");
    test::Churn churn(1, {.down = 2, .mantle = 2});
    for (int edit = 1; edit <= 10000; ++edit) {
        churn.edit();
        churn.world().update();
        if (edit % 2500 != 0) continue;

        const test::Churn::Comparison compared = churn.compare_with_fresh_bake(500);
        churn.remove_all();
        churn.world().update();
        fmt::print("| {} | {} | {} | {:.3f} | {} |\n", edit, compared.pairs, compared.only_one_connects,
                   compared.worst_ratio, mallinfo2().uordblks / 1024);
    }
}

}  // namespace
}  // namespace navbake::bench

int main(int argc, char** argv) {
    using namespace navbake::bench;
    if (argc < 2) return 2;
    const auto is_wanted = [&](std::string_view name) { return argc < 3 || argv[2] == name; };

    if (is_wanted("crates")) {
        fmt::print(
            "| Level | Polygons | Load, µs | Add a crate, µs | Detour | Remove it, µs | Detour "
            "|\n|---|---|---|---|---|---|---|\n");
        for (const char* level : {"dungeon", "nav_test", "silvercity", "ons_reborn", "gran_paradiso"})
            time_crates(std::filesystem::path(argv[1]) / "ground" / (std::string(level) + ".obj"));
        fmt::print("\n");
    }
    if (is_wanted("modules")) {
        time_modules();
        fmt::print("\n");
    }
    if (is_wanted("churn")) run_churn();
}
