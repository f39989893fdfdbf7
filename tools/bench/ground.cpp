// Bakes levels with navbake and with Recast, and compares the surfaces for docs/benchmarks.md.
// Usage: bench_ground LEVEL...

#include <fmt/core.h>

#include "audit.hpp"
#include "blob/file.hpp"
#include "ground_blob.hpp"
#include "recast_peer.hpp"
#include "runtime/query.hpp"
#include "scene/import.hpp"
#include "voxel/solids.hpp"

namespace navbake::bench {
namespace {

constexpr std::size_t kSamples = 50'000;
constexpr int kPairs = 500;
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

Pairs compare_paths(const RecastPeer& peer, const format::Layer& layer, std::span<const Triangle> source) {
    Pairs pairs;
    std::vector<Vec3> missed;
    runtime::Query query(layer);
    for (const auto& [from, to, theirs] : peer.draw_pairs(kPairs)) {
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
        pairs.ratios.push_back(ours / std::max(theirs, 1e-6));
    }
    const std::vector<bool> inside = voxel::inside_solids(source, missed);
    for (std::size_t i = 0; i < inside.size(); i += 2) pairs.buried += inside[i] || inside[i + 1] ? 1 : 0;
    std::sort(pairs.ratios.begin(), pairs.ratios.end());
    return pairs;
}

/// Prints a row, and returns the ratios that the last row averages.
std::array<double, 6> measure(const std::filesystem::path& file) {
    const scene::Scene scene = scene::import_files({&file, 1}, {}).scene;
    const IndexedMesh welded = weld(scene.triangles);
    const walk::Settings settings;

    const std::string bytes = bake_blob(scene, settings);
    const blob::File blob = blob::File::of(bytes);
    const test::Audit audit = test::audit(blob.layer(), scene.triangles, kSamples);
    const RecastPeer peer(welded, settings.agent);
    double their_area = 0;
    for (const Triangle& t : peer.surface()) their_area += area_of(t);
    const Pairs pairs = compare_paths(peer, blob.layer(), scene.triangles);

    const std::array ratios{double(blob.layer().id_count) / double(peer.polygons),
                            double(bytes.size()) / double(peer.bytes),
                            audit.area / their_area,
                            double(pairs.on_mesh) / kPairs,
                            double(pairs.connected) / pairs.on_mesh,
                            pairs.ratios.at(pairs.ratios.size() / 2)};
    fmt::print("| {} | {} | {:.2f} |", file.stem().string(),
               audit.floorless.size() + audit.cramped.size() + audit.malformed, audit.height_error(0.99));
    for (const double ratio : ratios) fmt::print(" {:.3f} |", ratio);
    fmt::print(" {} |\n", pairs.buried);
    if (!audit.floorless.empty()) fmt::print(stderr, "no floor at {}\n", to_string(audit.floorless[0]));
    if (!audit.cramped.empty()) fmt::print(stderr, "no room at {}\n", to_string(audit.cramped[0]));
    std::fflush(stdout);
    return ratios;
}

void run(std::span<char*> files) {
    fmt::print(
        "| Level | Faults | Height p99, m | Polygons | Bytes | Area | Pairs on mesh | Connected | Length | "
        "Pairs in solids |\n"
        "|---|---|---|---|---|---|---|---|---|---|\n");
    std::array<double, 6> logarithms{};
    for (const char* file : files) {
        const auto ratios = measure(file);
        for (std::size_t i = 0; i < ratios.size(); ++i) logarithms[i] += std::log(ratios[i]);
    }
    fmt::print("| Geometric mean | | |");
    for (const double sum : logarithms) fmt::print(" {:.3f} |", std::exp(sum / double(files.size())));
    fmt::print(" |\n");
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
