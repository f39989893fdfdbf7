// Prints the flight figures of docs/benchmarks.md for a corpus folder.

#include <fmt/core.h>

#include <numeric>
#include <random>
#include <sstream>

#include "blob/file.hpp"
#include "format/cell.hpp"
#include "geometry/triangle_tree.hpp"
#include "grid_search.hpp"
#include "octomap_peer.hpp"
#include "pipeline/bake.hpp"
#include "runtime/query.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace navbake::bench {
namespace {

namespace fs = std::filesystem;

/// Grid A* is slow, so the two are compared on as many of the queries, in order, as it answers in this time.
constexpr double kBaselineMicros = 15e6;

struct Bake {
    blob::File file;
    /// Without import.
    double seconds = 0;

    Bake(const fs::path& input, const pipeline::Settings& settings) {
        pipeline::Baked baked = pipeline::bake({.inputs = {input}, .settings = settings});
        for (const auto& [stage, time] : baked.stages) seconds += stage == "import" ? 0 : time;
        file = blob::File::of(std::move(baked.blob));
    }
};

struct Scenario {
    Int3 from, to;
    double optimum = 0;
};

std::vector<Scenario> read_scenarios(const fs::path& path) {
    std::istringstream lines(read_text(path));
    std::string word;
    lines >> word >> word >> word;
    std::vector<Scenario> scenarios;
    for (Scenario s; lines >> s.from.x >> s.from.y >> s.from.z >> s.to.x >> s.to.y >> s.to.z >> s.optimum >> word;)
        scenarios.push_back(s);
    return scenarios;
}

bool enters_solid(Vec3 a, Vec3 b, const GridSearch& grid) {
    const IntBox voxels{floor_to_int(min(a, b)), floor_to_int(max(a, b))};
    if (distance(a, b) > 1) return enters_solid(a, lerp(a, b, 0.5), grid) || enters_solid(lerp(a, b, 0.5), b, grid);
    for (int corner = 0; corner < 8; ++corner) {
        const Int3 v = voxels.corner(corner);
        if (grid.is_solid(v) && !clip_segment(Box{to_vec(v), to_vec(v + Int3::all(1))}.grown(-1e-5), a, b).empty())
            return true;
    }
    return false;
}

void measure_map(const fs::path& path) {
    const scene::VoxelMap map = *scene::import_files({&path, 1}, {}).scene.voxel_map;
    const OctreeFigures octree = build_octree(map);
    const Bake bake(path, {});
    const format::Layer& layer = bake.file.layer();
    runtime::Query query(layer);
    GridSearch grid(map);

    const std::vector<Scenario> scenarios = read_scenarios(path.string() + ".3dscen");
    std::vector<double> micros, ratios;
    std::size_t unsafe = 0;
    for (const Scenario& s : scenarios) {
        const Stopwatch watch;
        const runtime::Path found = query.find_path(to_vec(s.from) + Vec3::all(0.5), to_vec(s.to) + Vec3::all(0.5));
        micros.push_back(watch.seconds() * 1e6);
        if (found.status != runtime::Status::ok) continue;
        ratios.push_back(found.length / s.optimum);
        for (std::size_t i = 1; i < found.points.size(); ++i)
            unsafe += enters_solid(found.points[i - 1], found.points[i], grid) ? 1 : 0;
    }
    double ours = 0, baseline = 0;
    for (std::size_t i = 0; i < scenarios.size() && baseline < kBaselineMicros; ++i) {
        const Stopwatch watch;
        const std::optional<double> length = grid.shortest(scenarios[i].from, scenarios[i].to);
        baseline += watch.seconds() * 1e6;
        ours += micros[i];
        if (!length || std::abs(*length - scenarios[i].optimum) > 0.05)
            throw Error(Exit::answer_is_no, "grid A* missed the published optimum");
    }

    const auto mean = [](const std::vector<double>& values) {
        return std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
    };
    std::sort(micros.begin(), micros.end());
    fmt::print("| {} | {} | {:.1f} | {:.0f} | {:.0f} | {}/{} | {} | {:.4f} | {:.4f} | {:.0f} | {:.0f} | {:.0f} |\n",
               path.stem().string(), layer.id_count, double(bake.file->bytes.size()) / layer.id_count,
               bake.seconds * 1e3, octree.seconds * 1e3, ratios.size(), scenarios.size(), unsafe, mean(ratios),
               *std::max_element(ratios.begin(), ratios.end()), mean(micros), micros[micros.size() * 99 / 100],
               baseline / ours);
}

void measure_mesh(const fs::path& path, double cell, double radius, const std::vector<Vec3>& seeds = {}) {
    const Bake bake(path, {.agents = {{.modes = {LayerKind::fly}, .cell = cell, .radius = radius}}, .seeds = seeds});
    const format::Layer& layer = bake.file.layer();
    const scene::Scene scene = scene::import_files({&path, 1}, {}).scene;
    const TriangleTree source(scene.triangles);

    // Cells are drawn with equal chances, which favours the small ones close to walls.
    constexpr int kPaths = 500;
    std::mt19937 random(1);
    const auto any_point = [&] { return format::Cell(layer.region(random() % layer.id_count)).centre(); };
    runtime::Query query(layer);
    int safe = 0;
    double seconds = 0;
    for (int i = 0; i < kPaths; ++i) {
        const Vec3 from = any_point(), to = any_point();
        const Stopwatch watch;
        const runtime::Path found = query.find_path(from, to);
        seconds += watch.seconds();
        const auto is_unsafe = [&](Vec3 a, Vec3 b) { return !source.is_clear(a, b, radius); };
        if (found.status == runtime::Status::ok &&
            std::adjacent_find(found.points.begin(), found.points.end(), is_unsafe) == found.points.end())
            ++safe;
    }
    fmt::print("| {} | {} | {} | {} | {} | {:.0f} | {}/{} | {:.0f} |\n", path.stem().string(), cell, radius,
               layer.id_count, bake.file->bytes.size() / 1024, bake.seconds * 1e3, safe, kPaths,
               seconds * 1e6 / kPaths);
}

void measure(const fs::path& corpus) {
    fmt::print(
        "| Map | Regions | Bytes a region | Bake, ms | OctoMap insert, ms | Answered | Through solid | "
        "Mean over optimum | Worst | Query, µs | p99, µs | Times grid A* "
        "|\n|---|---|---|---|---|---|---|---|---|---|---|---|\n");
    for (const char* name : {"Complex", "A1", "DA1"}) measure_map(corpus / "voxel" / (std::string(name) + ".3dmap"));

    fmt::print(
        "\n| Mesh | Cell | Radius | Regions | KiB | Bake, ms | Paths found that keep the radius | Query, µs |\n"
        "|---|---|---|---|---|---|---|---|\n");
    measure_mesh(corpus / "space/station_hub_A_coll.dae", 4, 5);
    measure_mesh(corpus / "space/station_hub_A_coll.dae", 2, 2);
    measure_mesh(corpus / "space/station_ring_2-5k_coll.dae", 2, 4);
    measure_mesh(corpus / "space/issDraco.gltf", 0.04, 0.05);
    measure_mesh(corpus / "space/jpm.dae", 0.05, 0.2, {{4, 0, 0}});
}

}  // namespace
}  // namespace navbake::bench

int main(int argc, char** argv) {
    if (argc != 2) {
        fmt::print(stderr, "usage: bench_flight CORPUS\n");
        return 2;
    }
    try {
        navbake::bench::measure(argv[1]);
    } catch (const navbake::Error& error) {
        fmt::print(stderr, "{}\n", error.what());
        return static_cast<int>(error.code());
    }
}
