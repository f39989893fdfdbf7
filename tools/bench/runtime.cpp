// Prints the tables of docs/waypoints.md and docs/runtime.md.
// Usage: bench_runtime LEVEL...

#include <fmt/core.h>

#include <random>

#include <ctime>
#include "annotate/source_records.hpp"
#include "audit.hpp"
#include "blob/file.hpp"
#include "blob/write.hpp"
#include "graph/graph.hpp"
#include "recast_peer.hpp"
#include "runtime/overlay.hpp"
#include "runtime/query.hpp"
#include "scene/import.hpp"
#include "support/stopwatch.hpp"
#include "walk/surface.hpp"

namespace navbake::bench {
namespace {

using runtime::Status;
using Pair = std::array<Vec3, 2>;

constexpr std::size_t kPairs = 300, kObstacles = 100;
constexpr double kSpacing = 0.75, kWideRadius = 1, kSampleGap = 0.1;

blob::File bake(const scene::Scene& scene, double radius) {
    Warnings warnings;
    blob::Layer layer = walk::bake_surface(scene, {.agent = {.radius = radius}}, warnings);
    annotate::mark_hazards(layer, std::array{annotate::SourceMesh{scene.triangles}});
    return blob::File::of(std::move(layer));
}

std::vector<Triangle> surface_of(const format::Layer& layer) {
    std::vector<Triangle> triangles;
    layer.for_each_region([&](const format::Region& region) {
        const format::WalkPolygon floor(region);
        for (int i = 0; i < floor.triangle_count(); ++i) triangles.push_back(floor.triangle(i));
    });
    return triangles;
}

/// Pairs drawn evenly by area, of those that `wanted` accepts.
template <class Wanted>
std::vector<Pair> draw_pairs(std::span<const Triangle> surface, Wanted&& wanted) {
    std::vector<double> running;
    running.reserve(surface.size());
    for (const Triangle& t : surface)
        running.push_back((running.empty() ? 0 : running.back()) + std::abs(area_normal(t).y));
    std::mt19937 random(1);
    const auto unit = [&] { return random() * 0x1p-32; };
    const auto draw = [&] {
        const Triangle& t = surface[std::ranges::lower_bound(running, unit() * running.back()) - running.begin()];
        const double across = unit();
        return lerp(t[0], lerp(t[1], t[2], across), std::sqrt(unit()));
    };
    std::vector<Pair> pairs;
    while (pairs.size() < kPairs) {
        if (const Pair pair{draw(), draw()}; wanted(pair)) pairs.push_back(pair);
    }
    return pairs;
}

struct Walked {
    /// Per cent of the pairs.
    double connected = 0;
    double median_micros = 0;
    std::vector<Vec3> samples;
};

Walked walk_all(const format::Layer& layer, std::span<const Pair> pairs) {
    runtime::Query query(layer, 1 << 14);
    Walked walked;
    std::vector<double> micros;
    for (const auto& [from, to] : pairs) {
        const std::clock_t start = std::clock();
        const runtime::Path path = query.find_path(from, to);
        micros.push_back(double(std::clock() - start) * 1e6 / CLOCKS_PER_SEC);
        walked.connected += path.status == Status::ok ? 100.0 / double(pairs.size()) : 0;
        for (std::size_t i = 1; i < path.points.size(); ++i) {
            const int steps = ceil_to_int(distance(path.points[i - 1], path.points[i]) / kSampleGap);
            for (int k = 0; k < steps; ++k)
                walked.samples.push_back(lerp(path.points[i - 1], path.points[i], double(k) / steps));
        }
    }
    std::ranges::sort(micros);
    walked.median_micros = micros[micros.size() / 2];
    return walked;
}

std::size_t faults(const Walked& walked, const scene::Scene& scene, const Agent& agent) {
    const test::Audit audit = test::audit(walked.samples, agent, scene.triangles);
    if (!audit.floorless.empty()) fmt::print(stderr, "no floor at {}\n", to_string(audit.floorless[0]));
    if (!audit.cramped.empty())
        fmt::print(stderr, "no room for {} m at {}\n", agent.radius, to_string(audit.cramped[0]));
    return audit.floorless.size() + audit.cramped.size();
}

std::string graph_row(const scene::Scene& scene, const format::Layer& surface) {
    const RecastPeer peer(weld(scene.triangles), surface.agent);
    const auto pairs = draw_pairs(peer.surface(), [&](const Pair& pair) { return peer.path_length(pair[0], pair[1]); });
    const blob::File file =
        blob::File::of(blob::write({.layers = {graph::bake_graph(surface, {.spacing = kSpacing})}}));
    const format::Layer& layer = file.layer();
    double links = 0;
    layer.for_each_region([&](const format::Region& node) { layer.for_each_neighbour(node, [&](auto) { ++links; }); });
    const Walked walked = walk_all(layer, pairs);
    return fmt::format("{} | {:.1f} | {:.1f} | {} / {} | {:.1f}% | {} | {:.0f}", layer.id_count, links / layer.id_count,
                       double(file->bytes.size()) / layer.id_count, layer.component_count, surface.component_count,
                       walked.connected, faults(walked, scene, surface.agent), walked.median_micros);
}

std::string overlay_row(const scene::Scene& scene, const format::Layer& surface) {
    const blob::File wide = bake(scene, kWideRadius);
    runtime::Query query(wide.layer());
    const auto pairs =
        draw_pairs(surface_of(wide.layer()), [&](const Pair& pair) { return query.connected(pair[0], pair[1]); });
    const Walked plain = walk_all(surface, pairs);

    const Stopwatch widening;
    const runtime::Overlay wider(surface, {}, kWideRadius);
    const double widening_ms = widening.seconds() * 1e3;
    const Walked widened = walk_all(wider.layer(), pairs);

    // The crates stand on the paths, so that each is in somebody's way.
    std::vector<Box> crates;
    for (std::size_t i = 0; i < kObstacles; ++i) {
        const Vec3 p = plain.samples[i * plain.samples.size() / kObstacles];
        crates.push_back({p - Vec3{0.5, 0, 0.5}, p + Vec3{0.5, 1, 0.5}});
    }
    const Stopwatch blocking;
    const runtime::Overlay blocked(surface, crates);
    const double blocking_ms = blocking.seconds() * 1e3;
    const auto touches = std::ranges::count_if(walk_all(blocked.layer(), pairs).samples, [&](Vec3 p) {
        return std::ranges::any_of(crates, [&](const Box& crate) {
            return p.y <= crate.hi.y && p.y + surface.agent.height - 0.1 >= crate.lo.y &&
                   length(flat(crate.clamp(p) - p)) < surface.agent.radius;
        });
    });
    return fmt::format("{:.0f} | {} | {:.0f} | {:.0f} | {:.1f}% | {} | {:.1f} | {}", plain.median_micros,
                       faults(plain, scene, surface.agent), widening_ms, widened.median_micros, widened.connected,
                       faults(widened, scene, wide.layer().agent), blocking_ms, touches);
}

void run(std::span<char*> files) {
    std::string graphs =
        "| Level | Nodes | Links a node | Bytes a node | Components, graph / surface | Recast's pairs | Faults | Path, "
        "µs |\n"
        "|---|---|---|---|---|---|---|---|\n";
    std::string overlays =
        "| Level | Path, µs | Faults | Widening, ms | Wide path, µs | Wide pairs | Wide faults | Crates, ms | Touches "
        "|\n"
        "|---|---|---|---|---|---|---|---|---|\n";
    for (const std::filesystem::path file : files) {
        const scene::Scene scene = scene::import_files({&file, 1}, {}).scene;
        const blob::File surface = bake(scene, Agent{}.radius);
        graphs += fmt::format("| {} | {} |\n", file.stem().string(), graph_row(scene, surface.layer()));
        overlays += fmt::format("| {} | {} |\n", file.stem().string(), overlay_row(scene, surface.layer()));
    }
    fmt::print("{}\n{}", graphs, overlays);
}

}  // namespace
}  // namespace navbake::bench

int main(int argc, char** argv) {
    try {
        navbake::bench::run({argv + 1, argv + argc});
    } catch (const navbake::Error& error) {
        fmt::print(stderr, "{}\n", error.what());
        return static_cast<int>(error.code());
    }
}
