#include <fmt/core.h>

#include <map>
#include <set>

#include "geometry/box_tree.hpp"
#include "geometry/components.hpp"
#include "inspect/census.hpp"
#include "inspect/diff/diff.hpp"
#include "inspect/diff/overlap.hpp"
#include "inspect/plain_text.hpp"
#include "support/parallel.hpp"

namespace navbake::inspect {
namespace {

/// In square or cubic cells. Anything smaller comes of rounding.
constexpr double kSliver = tolerance::kNegligible;

/// What becomes of one layer's space in another.
struct Fate {
    std::vector<Fragment> uncovered, retyped;
    /// For each component, the other layer's that cover some of it.
    std::map<std::uint32_t, std::set<std::uint32_t>> heirs;
};

Fate fate_of(const Layer& layer, const Layer& other) {
    const int dimensions = layer.kind == LayerKind::fly ? 3 : layer.kind == LayerKind::walk ? 2 : 0;
    const double sliver = kSliver * std::pow(layer.agent.cell, dimensions);
    Fate fate;
    // In rounds, so that the fragments of a huge layer are never all in memory.
    constexpr RegionId kRound = 4096;
    for (RegionId first = 0; first < layer.id_count; first += kRound) {
        const auto overlays = parallel_map(std::min(kRound, layer.id_count - first), [&](std::size_t i) {
            return layer.exists(first + i) ? overlay(layer, layer.region(first + i), other) : std::vector<Fragment>();
        });
        for (RegionId id = first; id < first + overlays.size(); ++id) {
            for (const Fragment& fragment : overlays[id - first]) {
                if (fragment.measure < sliver) continue;
                if (fragment.cover == kNoRegion) {
                    fate.uncovered.push_back(fragment);
                    continue;
                }
                fate.heirs[layer.components[id]].insert(other.components[fragment.cover]);
                if (layer.areas[layer.region(id).area()].name !=
                    other.areas[other.region(fragment.cover).area()].name) {
                    fate.retyped.push_back(fragment);
                }
            }
        }
    }
    return fate;
}

/// Fragments that lie within a cell of each other make one change.
std::vector<Change> gather(const Layer& layer, const std::vector<Fragment>& fragments) {
    std::vector<Box> boxes;
    boxes.reserve(fragments.size());
    for (const Fragment& fragment : fragments) boxes.push_back(fragment.bounds.grown(layer.agent.cell / 2));
    const BoxTree<double> tree(boxes);
    Components sets(boxes.size());
    for (std::uint32_t i = 0; i < boxes.size(); ++i) tree.for_each(boxes[i], [&](std::uint32_t j) { sets.join(i, j); });

    const Components::Labels labels = sets.labels();
    std::vector<Change> changes(labels.count);
    for (std::size_t i = 0; i < fragments.size(); ++i) {
        Change& change = changes[labels.of[i]];
        change.measure += fragments[i].measure;
        change.centre =
            lerp(change.centre, from_y_up(fragments[i].centre, layer.up), fragments[i].measure / change.measure);
        change.bounds.add(from_y_up(fragments[i].bounds, layer.up));
    }
    std::stable_sort(changes.begin(), changes.end(),
                     [](const Change& a, const Change& b) { return a.measure > b.measure; });
    return changes;
}

std::vector<Regrouping> regroupings(const Fate& fate, const Census& heirs, Axis up) {
    std::vector<Regrouping> found;
    for (const auto& [whole, parts] : fate.heirs) {
        if (parts.size() < 2) continue;
        Regrouping& regrouping = found.emplace_back(Regrouping{whole});
        for (const std::uint32_t id : parts)
            regrouping.parts.emplace_back(id, from_y_up(heirs.components[id].position, up));
    }
    return found;
}

LayerDiff compare(const Layer& before, const Layer& after) {
    const Fate old_space = fate_of(before, after), new_space = fate_of(after, before);
    const Census old_census = take_census(before), new_census = take_census(after);
    LayerDiff diff{.name = std::string(before.name),
                   .kind = before.kind,
                   .lost = gather(before, old_space.uncovered),
                   .gained = gather(after, new_space.uncovered),
                   .retyped = gather(before, old_space.retyped),
                   .split = regroupings(old_space, new_census, after.up),
                   .joined = regroupings(new_space, old_census, before.up)};
    const auto count = [&](const char* name, std::size_t was, std::size_t now) {
        if (was != now) diff.counts.push_back(fmt::format("{}: {}, now {}", name, was, now));
    };
    count("regions", old_census.all.regions, new_census.all.regions);
    count("links", old_census.links, new_census.links);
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
