// Prints the sector figures of docs/benchmarks.md: a level's sectors in a World, beside its whole bake.

#include <fmt/core.h>

#include "blob/file.hpp"
#include "kit/random.hpp"
#include "pipeline/bake.hpp"
#include "runtime/query.hpp"
#include "support/stopwatch.hpp"
#include "world/world.hpp"

namespace navbake::bench {
namespace {

using runtime::Status;

constexpr double kSize = 128;
constexpr std::size_t kRoom = 1 << 16;

struct Case {
    const char* name;
    pipeline::AgentSettings agent;
    int pairs;
};

double quantile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values.empty() ? 0 : values[std::size_t(share * double(values.size() - 1))];
}

/// Returns the milliseconds that each took.
std::vector<double> load(const std::vector<pipeline::SectorFile>& sectors, world::World& world) {
    std::vector<double> times;
    for (const pipeline::SectorFile& sector : sectors) {
        const auto file = std::make_shared<blob::File>(blob::File::of(sector.blob));
        const Stopwatch watch;
        if (const world::Added added = world.add({file, &**file}); !added)
            throw Error(Exit::bad_input, describe(added.refusal));
        world.update();
        times.push_back(watch.seconds() * 1000);
    }
    return times;
}

/// The centres of regions, of which every second pair is in one component.
std::pair<Vec3, Vec3> random_pair(const runtime::Query& query, test::Random& random, bool is_connected) {
    const format::Layer& layer = query.layer();
    for (;;) {
        const RegionId from = random.below(int(layer.id_count)), to = random.below(int(layer.id_count));
        if (from != to && (!is_connected || layer.connected(from, to))) return {query.centre(from), query.centre(to)};
    }
}

void compare(const std::filesystem::path& level, const Case& test) {
    const pipeline::Baked baked =
        pipeline::bake({.inputs = {level}, .settings = {.agents = {test.agent}}, .sector = kSize});
    const blob::File file = blob::File::of(baked.blob);
    world::World world(file.layer());
    const std::vector<double> times = load(baked.sectors, world);
    const world::Snapshot snapshot = world.snapshot();
    runtime::Query whole(file.layer(), kRoom), live(snapshot.layer(), kRoom);

    test::Random random(1);
    int disagreements = 0;
    std::vector<double> errors;
    for (int i = 0; i < test.pairs; ++i) {
        const auto [from, to] = random_pair(whole, random, i % 2 == 0);
        const runtime::Path expected = whole.find_path(from, to), found = live.find_path(from, to);
        if (found.status != expected.status) ++disagreements;
        if (found.status == Status::ok && expected.status == Status::ok)
            errors.push_back(100 * std::abs(found.length / expected.length - 1));
    }
    std::size_t bytes = 0;
    for (const pipeline::SectorFile& sector : baked.sectors) bytes += sector.blob.size();
    fmt::print("| {} | {} | {:.2f} | {:.2f} s | {:.2f} ms | {} of {} | {:.2f}% | {:.2f}% | {:.2f}% |\n", test.name,
               baked.sectors.size(), double(bytes) / double(baked.blob.size()), baked.stages.back().second,
               quantile(times, 0.5), disagreements, test.pairs, quantile(errors, 0.5), quantile(errors, 0.99),
               quantile(errors, 1));
    std::fflush(stdout);
}

}  // namespace
}  // namespace navbake::bench

int main(int argc, char** argv) {
    using namespace navbake;
    if (argc != 2) return 2;
    fmt::print(
        "| Layer | Sectors | Bytes | Cutting | Loading one | Other status | Length: median | 99% | Worst |\n"
        "|---|---|---|---|---|---|---|---|---|\n");
    for (const bench::Case& test : {
             bench::Case{"walk", {}, 1000},
             bench::Case{"walk, with jumps", {.jump_down = 4, .jump_across = 2, .mantle = 1.6}, 1000},
             bench::Case{"fly", {.modes = {LayerKind::fly}, .cell = 2}, 300},
             bench::Case{"graph", {.modes = {LayerKind::graph}, .spacing = 2}, 100},
         })
        bench::compare(std::filesystem::path(argv[1]) / "ground/gran_paradiso.obj", test);
}
