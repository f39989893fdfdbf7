#include <fmt/core.h>

#include <map>
#include <set>

#include "geometry/box_tree.hpp"
#include "geometry/components.hpp"
#include "geometry/elementary.hpp"
#include "inspect/diff/diff.hpp"
#include "inspect/diff/overlap.hpp"
#include "inspect/plain_text.hpp"
#include "inspect/statistics.hpp"
#include "support/parallel.hpp"

namespace navbake::inspect {
namespace {

/// In square or cubic cells. Anything smaller comes of rounding.
constexpr double kSliver = tolerance::kNegligible;

/// How one layer's space is covered by another layer.
struct LayerOverlap {
    std::vector<RegionOverlap> uncovered, retyped;
    /// For each component, the other layer's that cover some of it.
    std::map<std::uint32_t, std::set<std::uint32_t>> covering_components;
};

LayerOverlap overlap_of(const Layer& layer, const Layer& other) {
    const int dimensions = layer.kind == LayerKind::fly ? 3 : layer.kind == LayerKind::walk ? 2 : 0;
    const double sliver = kSliver * elementary::power(layer.agent.cell, dimensions);
    LayerOverlap result;
    // In rounds, so that the overlaps of a huge layer are never all in memory.
    constexpr RegionId kRound = 4096;
    for (RegionId first = 0; first < layer.id_count; first += kRound) {
        const auto by_region = parallel_map(std::min(kRound, layer.id_count - first), [&](std::size_t i) {
            return layer.exists(first + i) ? overlaps_of(layer, layer.region(first + i), other)
                                           : std::vector<RegionOverlap>();
        });
        for (RegionId id = first; id < first + by_region.size(); ++id) {
            for (const RegionOverlap& overlap : by_region[id - first]) {
                if (overlap.measure < sliver) continue;
                if (overlap.cover == kNoRegion) {
                    result.uncovered.push_back(overlap);
                    continue;
                }
                result.covering_components[layer.components[id]].insert(other.components[overlap.cover]);
                if (layer.areas[layer.region(id).area()].name != other.areas[other.region(overlap.cover).area()].name) {
                    result.retyped.push_back(overlap);
                }
            }
        }
    }
    return result;
}

/// Overlaps that lie within a cell of each other make one change.
std::vector<Change> cluster(const Layer& layer, const std::vector<RegionOverlap>& overlaps) {
    std::vector<Box> boxes;
    boxes.reserve(overlaps.size());
    for (const RegionOverlap& overlap : overlaps) boxes.push_back(overlap.bounds.grown(layer.agent.cell / 2));
    const BoxTree<double> tree(boxes);
    Components sets(boxes.size());
    for (std::uint32_t i = 0; i < boxes.size(); ++i) tree.for_each(boxes[i], [&](std::uint32_t j) { sets.join(i, j); });

    const Components::Labels labels = sets.labels();
    std::vector<Change> changes(labels.count);
    for (std::size_t i = 0; i < overlaps.size(); ++i) {
        Change& change = changes[labels.of[i]];
        change.measure += overlaps[i].measure;
        change.centre =
            lerp(change.centre, from_y_up(overlaps[i].centre, layer.up), overlaps[i].measure / change.measure);
        change.bounds.add(from_y_up(overlaps[i].bounds, layer.up));
    }
    std::stable_sort(changes.begin(), changes.end(),
                     [](const Change& a, const Change& b) { return a.measure > b.measure; });
    return changes;
}

std::vector<ComponentSplit> splits_of(const LayerOverlap& overlap, const LayerStatistics& other, Axis up) {
    std::vector<ComponentSplit> found;
    for (const auto& [whole, parts] : overlap.covering_components) {
        if (parts.size() < 2) continue;
        ComponentSplit& split = found.emplace_back(ComponentSplit{whole});
        for (const std::uint32_t id : parts) split.parts.emplace_back(id, from_y_up(other.components[id].position, up));
    }
    return found;
}

LayerDiff compare(const Layer& before, const Layer& after) {
    const LayerOverlap old_space = overlap_of(before, after), new_space = overlap_of(after, before);
    const LayerStatistics old_statistics = statistics_of(before), new_statistics = statistics_of(after);
    LayerDiff diff{.name = std::string(before.name),
                   .kind = before.kind,
                   .lost = cluster(before, old_space.uncovered),
                   .gained = cluster(after, new_space.uncovered),
                   .retyped = cluster(before, old_space.retyped),
                   .split = splits_of(old_space, new_statistics, after.up),
                   .joined = splits_of(new_space, old_statistics, before.up)};
    const auto count = [&](const char* name, std::size_t was, std::size_t now) {
        if (was != now) diff.counts.push_back(fmt::format("{}: {}, now {}", name, was, now));
    };
    count("regions", old_statistics.all.regions, new_statistics.all.regions);
    count("links", old_statistics.links, new_statistics.links);
    count("joins", before.joins.size(), after.joins.size());
    count("components", before.component_count, after.component_count);
    return diff;
}

bool is_empty(const LayerDiff& diff) {
    return diff.lost.empty() && diff.gained.empty() && diff.retyped.empty() && diff.split.empty() &&
           diff.joined.empty() && diff.counts.empty();
}

/// Each value by its key. The keys of a table, such as an agent's, follow its heading and number.
std::map<std::string, std::string> settings_of(std::string_view toml) {
    std::map<std::string, std::string> values;
    std::string table;
    int tables = 0;
    for (const std::string_view line : lines_of(toml)) {
        if (line.starts_with('[')) table = fmt::format("{} {}, ", line, ++tables);
        const std::size_t equals = line.find(" = ");
        if (equals != std::string_view::npos)
            values[table + std::string(line.substr(0, equals))] = line.substr(equals + 3);
    }
    return values;
}

void compare_settings(std::string_view before, std::string_view after, std::vector<std::string>& remarks) {
    auto old_values = settings_of(before), new_values = settings_of(after);
    for (const auto& entry : new_values) old_values.try_emplace(entry.first, "unset");
    for (const auto& [key, was] : old_values) {
        const std::string& now = new_values.try_emplace(key, "unset").first->second;
        if (was != now) remarks.push_back(fmt::format("setting {}: {}, now {}", key, was, now));
    }
}

const Layer* counterpart(const Layer& layer, const format::Blob& other) {
    const Layer* found = other.find_layer(layer.name);
    return found != nullptr && found->kind == layer.kind ? found : nullptr;
}

}  // namespace

Diff compare(const format::Blob& before, const format::Blob& after) {
    Diff diff{.identical = std::ranges::equal(before.bytes, after.bytes)};
    if (diff.identical) return diff;

    compare_settings(before.settings, after.settings, diff.remarks);
    if (before.notes.size() != after.notes.size()) {
        diff.remarks.push_back(fmt::format("warnings: {}, now {}", before.notes.size(), after.notes.size()));
    }
    if (before.up != after.up) {
        diff.remarks.emplace_back("the up axes differ, so the layers are not compared");
        return diff;
    }
    for (const Layer& layer : before.layers) {
        if (const Layer* successor = counterpart(layer, after)) {
            if (LayerDiff changes = compare(layer, *successor); !is_empty(changes))
                diff.layers.push_back(std::move(changes));
        } else {
            diff.remarks.push_back(fmt::format("layer \"{}\" is gone", layer.name));
        }
    }
    for (const Layer& layer : after.layers) {
        if (counterpart(layer, before) == nullptr)
            diff.remarks.push_back(fmt::format("layer \"{}\" is new", layer.name));
    }
    return diff;
}

}  // namespace navbake::inspect
