// Times ground bakes beside Recast's and paths beside Detour's, for docs/benchmarks.md.
// Usage: bench_speed LEVEL.obj...

#include <fmt/core.h>

#include <functional>

#include "blob/file.hpp"
#include "ground_blob.hpp"
#include "recast_peer.hpp"
#include "runtime/query.hpp"
#include "scene/import.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace navbake::bench {
namespace {

/// All of these are tried, and the fastest counts.
constexpr std::array<RecastSetup, 6> kSetups{
    {{64, false}, {64, true}, {128, false}, {128, true}, {256, false}, {256, true}}};
constexpr std::size_t kPairs = 500;

/// The best time of each work. They take turns, so that a busy spell of the machine meets them all, for at least four
/// rounds and two seconds.
std::vector<double> best_seconds(const std::vector<std::function<void()>>& works) {
    const Stopwatch all;
    std::vector<double> best(works.size(), kHuge);
    for (int round = 0; round < 4 || all.seconds() < 2; ++round) {
        for (std::size_t i = 0; i < works.size(); ++i) {
            const Stopwatch clock;
            works[i]();
            best[i] = std::min(best[i], clock.seconds());
        }
    }
    return best;
}

/// Mean seconds for a path, ours and Detour's, over the pairs that both connect.
std::pair<double, double> time_paths(const format::Layer& layer, const RecastPeer& peer) {
    runtime::Query query(layer);
    std::vector<RecastPeer::Pair> pairs = peer.draw_pairs(kPairs);
    std::erase_if(pairs, [&](const auto& p) { return query.find_path(p.from, p.to).status != runtime::Status::ok; });
    const auto ours = [&] {
        for (const auto& p : pairs) std::ignore = query.find_path(p.from, p.to);
    };
    const auto theirs = [&] {
        for (const auto& p : pairs) std::ignore = peer.path_length(p.from, p.to);
    };
    const std::vector<double> seconds = best_seconds({ours, theirs});
    return {seconds[0] / double(pairs.size()), seconds[1] / double(pairs.size())};
}

/// Prints a row, and returns the speed-ups that the last row averages.
std::array<double, 4> measure(const std::filesystem::path& file) {
    const walk::Settings settings;
    scene::Scene scene;
    IndexedMesh level;
    std::string bytes;
    const auto bake = [&] { bytes = bake_blob(scene, settings); };
    const auto bake_alone = [&] { with_threads(1, bake); };
    const auto read = [&] { scene = scene::import_files({&file, 1}, {}).scene; };
    const auto their_read = [&] { level = read_plain_obj(file); };
    std::vector<std::function<void()>> works{read, their_read, bake, bake_alone};
    for (const RecastSetup& setup : kSetups)
        works.emplace_back([&] { const RecastPeer peer(level, settings.agent, setup); });
    const std::vector<double> seconds = best_seconds(works);
    const double import = seconds[0], their_import = seconds[1], ours = seconds[2], alone = seconds[3];
    const double theirs = *std::min_element(seconds.begin() + 4, seconds.end());
    const blob::File blob = blob::File::of(bytes);
    const auto [path, their_path] = time_paths(blob.layer(), RecastPeer(level, settings.agent));

    const std::array gains{theirs / ours, (theirs + their_import) / (ours + import), alone / ours, their_path / path};
    fmt::print("| {} | {:.1f} | {:.1f} | {:.2f} | {:.2f} | {:.2f} | {:.1f} | {:.1f} | {:.2f} |\n", file.stem().string(),
               ours * 1e3, theirs * 1e3, gains[0], gains[1], gains[2], path * 1e6, their_path * 1e6, gains[3]);
    std::fflush(stdout);
    return gains;
}

void run(std::span<char*> files) {
    fmt::print(
        "| Level | Bake, ms | Recast, ms | Times Recast | With import | Times one thread | Path, µs | Detour, µs | "
        "Times Detour |\n|---|---|---|---|---|---|---|---|---|\n");
    std::array<double, 4> means{1, 1, 1, 1};
    for (const char* file : files) {
        const auto gains = measure(file);
        for (std::size_t i = 0; i < gains.size(); ++i) means[i] *= std::pow(gains[i], 1 / double(files.size()));
    }
    fmt::print("| Geometric mean | | | {:.2f} | {:.2f} | {:.2f} | | | {:.2f} |\n", means[0], means[1], means[2],
               means[3]);
}

}  // namespace
}  // namespace navbake::bench

int main(int argc, char** argv) {
    try {
        if (argc < 2) throw std::runtime_error("usage: bench_speed LEVEL.obj...");
        navbake::bench::run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
