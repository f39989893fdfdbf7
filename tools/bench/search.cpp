// Long paths in a generated town and in one with ten times its area, baked and live, and the memory of a query.

#include <fmt/core.h>

#include <ctime>

#include "runtime/query.hpp"
#include "search/counting_memory.hpp"
#include "search/live_towns.hpp"

using namespace navbake;
using namespace navbake::runtime;
using namespace navbake::test;

namespace {

constexpr std::size_t kPairs = 40;
/// Metres between the ends of a path that is as long in both towns.
constexpr double kFixedDistance = 150;

using Pairs = std::vector<std::pair<Vec3, Vec3>>;

/// Of processor time, and the least of a few runs.
template <class Work>
double microseconds(int runs, Work&& work) {
    double least = kHuge;
    for (int run = 0; run < runs; ++run) {
        const std::clock_t start = std::clock();
        work();
        least = std::min(least, double(std::clock() - start) * 1e6 / CLOCKS_PER_SEC);
    }
    return least;
}

/// On one side of the fence, and within a tenth of `apart` from each other.
Pairs pairs_apart(const Town& town, double apart) {
    Random random(1);
    Pairs pairs;
    while (pairs.size() < kPairs) {
        const Vec3 from = town.street_point(random), to = town.street_point(random);
        if (town.is_west(from) == town.is_west(to) && std::abs(distance(from, to) / apart - 1) < 0.1)
            pairs.emplace_back(from, to);
    }
    return pairs;
}

struct Paths {
    double microseconds = 0;
    std::vector<double> lengths;
};

Paths find_paths(Query& query, const Pairs& pairs, const PathOptions& options = {}) {
    Paths paths;
    for (const auto& pair : pairs) {
        double length = 0;
        paths.microseconds += microseconds(options.rough ? 3 : 1,
                                           [&] { length = query.find_path(pair.first, pair.second, options).length; }) /
                              kPairs;
        paths.lengths.push_back(length);
    }
    return paths;
}

void print_row(const Town& town, const Layer& layer) {
    CountingMemory memory;
    Query query(layer, {.resource = &memory});
    const Pairs far = pairs_apart(town, 0.8 * layer.bounds.size().x);
    const Paths fixed = find_paths(query, pairs_apart(town, kFixedDistance)),
                across = find_paths(query, far, {.exact = true});
    const Paths rough = find_paths(query, far, {.rough = true});

    Pairs into_yard = far;
    for (auto& pair : into_yard) pair.second = town.yard_point();
    query.filter.set_link_open("chute", false);
    const Paths refused = find_paths(query, into_yard);
    const double mebibytes = double(memory.bytes) / (1 << 20);

    double mean = 0, worst = 0;
    for (std::size_t i = 0; i < kPairs; ++i) {
        mean += rough.lengths[i] / across.lengths[i] / kPairs;
        worst = std::max(worst, rough.lengths[i] / across.lengths[i]);
    }
    fmt::print("| {}, {} | {} | {:.0f} | {:.0f} | {:.0f} | {:.4f} | {:.3f} | {:.0f} | {:.1f} |\n", name_of(layer.kind),
               layer.pages != nullptr ? "live" : "baked", layer.id_count, fixed.microseconds, across.microseconds,
               rough.microseconds, mean, worst, refused.microseconds, mebibytes);
}

/// Hiding one region and publishing the layer, which finds the clusters of its page again.
double edit_microseconds(const Town& town, LiveTowns& live) {
    constexpr int kEdits = 1000;
    Random random(2);
    std::vector<RegionId> regions;
    while (regions.size() < kEdits) regions.push_back(locate(live.mesh.layer, town.street_point(random), 1)->region);
    const auto edit = [&] {
        for (const RegionId region : regions) {
            live.mesh.hide(region);
            std::ignore = live.mesh.publish();
        }
    };
    return microseconds(1, edit) / kEdits;
}

}  // namespace

int main() {
    fmt::print(
        "| Layer | Regions | 150 m, µs | Exact, µs | Rough, µs | Rough length | Worst | Refusal, µs | Query, MiB "
        "|\n");
    fmt::print("|---|---|---|---|---|---|---|---|---|\n");
    std::string edits = "| Live layer | Regions | Edit, µs |\n|---|---|---|\n";
    for (const LayerKind kind : {LayerKind::walk, LayerKind::fly, LayerKind::graph}) {
        for (const int side : {250, 790}) {
            const Town town(kind, side, 1);
            const blob::File file = town.baked();
            print_row(town, file.layer());
            LiveTowns live(file.layer());
            live.add_town();
            print_row(town, *live.mesh.publish());
            edits += fmt::format("| {} | {} | {:.1f} |\n", name_of(kind), live.mesh.layer.id_count,
                                 edit_microseconds(town, live));
        }
    }
    fmt::print("\n{}", edits);
}
