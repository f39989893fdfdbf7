// Bakes levels with navbake and with Recast, and prints the table of docs/ground.md.
// Usage: bench_ground LEVEL...

#include <fmt/core.h>

#include <random>

#include "audit.hpp"
#include "blob/file.hpp"
#include "blob/write.hpp"
#include "recast_peer.hpp"
#include "runtime/query.hpp"
#include "scene/import.hpp"
#include "support/stopwatch.hpp"
#include "voxel/solids.hpp"
#include "walk/surface.hpp"

namespace navbake::bench {
namespace {

constexpr std::size_t kSamples = 50'000;
constexpr int kPairs = 500, kTimings = 3;
/// Recast's tiles are tried at both sizes, and the faster counts.
constexpr std::array kTileCells{64, 128};
/// An end of a pair is on our surface if that is within this many metres.
constexpr double kSnap = 1;

double area_of(const Triangle& t) { return std::abs(area_normal(t).y) / 2; }

struct Pairs {
    int on_mesh = 0, connected = 0;
    /// Of those that are not on our surface, the ones with an end inside a solid.
    int buried = 0;
    /// Our length over Detour's, both seen from above.
    std::vector<double> ratios;
};

/// Draws pairs evenly by area from Recast's surface, until there are enough that Detour connects.
Pairs compare_paths(const RecastPeer& peer, const runtime::Layer& layer, std::span<const Triangle> source) {
    const std::vector<Triangle> surface = peer.surface();
    std::vector<double> running;
    running.reserve(surface.size());
    for (const Triangle& t : surface) running.push_back((running.empty() ? 0 : running.back()) + area_of(t));
    std::mt19937 random(1);
    const auto unit = [&] { return double(random()) / 4294967296.0; };
    const auto draw = [&] {
        const Triangle& t =
            surface[std::lower_bound(running.begin(), running.end(), unit() * running.back()) - running.begin()];
        const double across = unit();
        return lerp(t[0], lerp(t[1], t[2], across), std::sqrt(unit()));
    };

    Pairs pairs;
    std::vector<Vec3> missed;
    runtime::Query query(layer);
    for (int found = 0; found < kPairs;) {
        const Vec3 from = draw(), to = draw();
        const std::optional<double> theirs = peer.path_length(from, to);
        if (!theirs) continue;
        ++found;
        const runtime::Path path = query.find_path(from, to, {.snap = kSnap});
        if (path.status == runtime::Status::off_mesh) {
            missed.insert(missed.end(), {from + Vec3{0, 1, 0}, to + Vec3{0, 1, 0}});
            continue;
        }
        ++pairs.on_mesh;
        if (path.status != runtime::Status::ok) continue;
        ++pairs.connected;
        double ours = 0;
        for (std::size_t i = 1; i < path.points.size(); ++i) ours += length(flat(path.points[i] - path.points[i - 1]));
        pairs.ratios.push_back(ours / std::max(*theirs, 1e-6));
    }
    const std::vector<bool> inside = voxel::inside_solids(source, missed);
    for (std::size_t i = 0; i < inside.size(); i += 2) pairs.buried += inside[i] || inside[i + 1] ? 1 : 0;
    std::sort(pairs.ratios.begin(), pairs.ratios.end());
    return pairs;
}

/// Prints a row, and returns the ratios that the last row averages.
std::array<double, 7> measure(const std::filesystem::path& file) {
    const scene::Scene scene = scene::import_files({&file, 1}, {}).scene;
    const IndexedMesh welded = weld(scene.triangles);
    const walk::Settings settings;

    std::string bytes;
    double seconds = 1e300, their_seconds = 1e300;
    for (int run = 0; run < kTimings; ++run) {
        const Stopwatch clock;
        Warnings warnings;
        blob::Model model;
        model.layers.push_back(walk::bake_surface(scene, settings, warnings));
        bytes = blob::write(model);
        seconds = std::min(seconds, clock.seconds());
        for (const int cells : kTileCells) {
            their_seconds = std::min(their_seconds, RecastPeer(welded, settings.agent, cells).seconds);
        }
    }

    const blob::File blob = blob::File::of(bytes);
    const test::Audit audit = test::audit(blob.layer(), scene.triangles, kSamples);
    const RecastPeer peer(welded, settings.agent, 0);
    double their_area = 0;
    for (const Triangle& t : peer.surface()) their_area += area_of(t);
    const Pairs pairs = compare_paths(peer, blob.layer(), scene.triangles);

    const std::array ratios{double(blob.layer().id_count) / double(peer.polygons),
                            double(bytes.size()) / double(peer.bytes),
                            audit.area / their_area,
                            double(pairs.on_mesh) / kPairs,
                            double(pairs.connected) / pairs.on_mesh,
                            pairs.ratios.at(pairs.ratios.size() / 2),
                            seconds / their_seconds};
    fmt::print("| {} | {} | {:.2f} |", file.stem().string(),
               audit.floorless.size() + audit.cramped.size() + audit.malformed, audit.height_error(0.99));
    for (const double ratio : ratios) fmt::print(" {:.3f} |", ratio);
    fmt::print(" {:.3f} | {} |\n", seconds, pairs.buried);
    if (!audit.floorless.empty()) fmt::print(stderr, "no floor at {}\n", to_string(audit.floorless[0]));
    if (!audit.cramped.empty()) fmt::print(stderr, "no room at {}\n", to_string(audit.cramped[0]));
    std::fflush(stdout);
    return ratios;
}

void run(std::span<char*> files) {
    fmt::print(
        "| Level | Faults | Height p99, m | Polygons | Bytes | Area | Pairs on mesh | Connected | Length | Time | "
        "Seconds | Pairs in solids |\n"
        "|---|---|---|---|---|---|---|---|---|---|---|---|\n");
    std::array<double, 7> logarithms{};
    for (const char* file : files) {
        const auto ratios = measure(file);
        for (std::size_t i = 0; i < ratios.size(); ++i) logarithms[i] += std::log(ratios[i]);
    }
    fmt::print("| Geometric mean | | |");
    for (const double sum : logarithms) fmt::print(" {:.3f} |", std::exp(sum / double(files.size())));
    fmt::print(" | |\n");
}

}  // namespace
}  // namespace navbake::bench

int main(int argc, char** argv) {
    try {
        if (argc < 2) throw std::runtime_error("usage: bench_ground LEVEL...");
        navbake::bench::run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
