// Times a rebake and a bake of three agents beside a cold bake of one, for docs/benchmarks.md.
// Usage: bench_rebake LEVEL.obj...

#include <fmt/core.h>

#include "blob/file.hpp"
#include "format/walk_polygon.hpp"
#include "geometry/triangle.hpp"
#include "kit/folders.hpp"
#include "pipeline/bake.hpp"
#include "pipeline/step_caches.hpp"
#include "support/stopwatch.hpp"

namespace navbake::bench {
namespace {

constexpr std::uint32_t kRounds = 5;

struct Timed {
    std::string blob;
    /// Without the import.
    double seconds = 0;
};

Timed timed_bake(const pipeline::BakeRequest& request) {
    const Stopwatch clock;
    pipeline::Baked baked = pipeline::bake(request);
    double seconds = clock.seconds();
    for (const auto& [stage, spent] : baked.stages) seconds -= stage == "import" ? spent : 0;
    return {std::move(baked.blob), seconds};
}

std::string crate_obj(Vec3 foot) {
    std::string text;
    for (const Triangle& triangle : box_triangles({foot - Vec3{0.5, 1, 0.5}, foot + Vec3{0.5, 1.5, 0.5}})) {
        for (const Vec3& corner : triangle) text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
        text += "f -3 -2 -1\n";
    }
    return text;
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

void measure(const std::filesystem::path& level) {
    const test::TempFolder folder;
    const blob::File plain = blob::File::of(pipeline::bake({.inputs = {level}}).blob);
    const auto put_crate = [&](std::uint32_t round) {
        const RegionId polygon = (2 * round + 1) * plain.layer().id_count / (2 * kRounds + 2);
        return folder.write("crate.obj", crate_obj(outline_of(plain.layer().region(polygon)).corners().front()));
    };

    const pipeline::BakeRequest one{.inputs = {level, put_crate(kRounds)}};
    pipeline::BakeRequest three = one, again = one;
    three.settings.agents = {{.name = "small", .radius = 0.4, .height = 1.6},
                             {.name = "usual"},
                             {.name = "large", .radius = 1.0, .height = 2.6}};
    pipeline::FolderStepCache cache(folder / "cache");
    again.cache = &cache;
    std::ignore = pipeline::bake(again);

    std::vector<double> cold, rebaked, agents;
    for (std::uint32_t round = 0; round < kRounds; ++round) {
        put_crate(round);
        const Timed whole = timed_bake(one), part = timed_bake(again);
        if (whole.blob != part.blob) throw std::runtime_error(level.string() + ": the rebake gives other bytes");
        cold.push_back(whole.seconds);
        rebaked.push_back(part.seconds / whole.seconds);
        agents.push_back(timed_bake(three).seconds / whole.seconds);
    }
    fmt::print("| {} | {:.0f} | {:.3f} | {:.2f} |\n", level.stem().string(), median(cold) * 1e3, median(rebaked),
               median(agents));
    std::fflush(stdout);
}

}  // namespace
}  // namespace navbake::bench

int main(int argc, char** argv) {
    try {
        if (argc < 2) throw std::runtime_error("usage: bench_rebake LEVEL.obj...");
        fmt::print("| Level | Cold bake, ms | Rebake over cold | Three agents over one |\n|---|---|---|---|\n");
        for (const char* level : std::span(argv + 1, argv + argc)) navbake::bench::measure(level);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
