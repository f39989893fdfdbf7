#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "inspect/diff/diff.hpp"
#include "inspect/plain_text.hpp"
#include "inspect/regions.hpp"
#include "support/error.hpp"
#include "support/json.hpp"

namespace navbake::inspect {
namespace {

constexpr std::size_t kChangesListed = 5;

std::string changes_text(const char* verb, LayerKind kind, const std::vector<Change>& changes, bool full) {
    if (changes.empty()) return {};
    double total = 0;
    for (const Change& change : changes) total += change.measure;
    std::string text = fmt::format("  {} {}\n", verb, measure_text(kind, total));
    const std::size_t shown = full ? changes.size() : std::min(changes.size(), kChangesListed);
    for (const Change& change : std::span(changes).first(shown)) {
        text += fmt::format("    {} round {} (from {} to {})\n", measure_text(kind, change.measure),
                            to_string(change.centre), to_string(change.bounds.lo), to_string(change.bounds.hi));
    }
    if (shown < changes.size()) text += fmt::format("    and {} smaller; --full lists them\n", changes.size() - shown);
    return text;
}

std::string splits_text(const char* verb, const std::vector<ComponentSplit>& splits) {
    std::string text;
    for (const ComponentSplit& split : splits) {
        text += fmt::format("  component #{} {}\n", split.whole, verb);
        for (const auto& [id, position] : split.parts) text += fmt::format("    #{} at {}\n", id, to_string(position));
    }
    return text;
}

Json changes_record(LayerKind kind, const std::vector<Change>& changes) {
    Json list = Json::array();
    for (const Change& change : changes) {
        list.push_back({{measure_name(kind), change.measure}, {"centre", change.centre}, {"bounds", change.bounds}});
    }
    return list;
}

Json splits_record(const std::vector<ComponentSplit>& splits) {
    Json list = Json::array();
    for (const ComponentSplit& split : splits) {
        Json parts = Json::array();
        for (const auto& [id, position] : split.parts) {
            parts.push_back({{"component", id}, {"position", position}});
        }
        list.push_back({{"component", split.whole}, {"parts", parts}});
    }
    return list;
}

}  // namespace

std::string diff_text(const Diff& diff, bool full) {
    if (diff.identical) return "the blobs are identical\n";
    std::string text;
    for (const std::string& remark : diff.remarks) text += one_line(remark) + "\n";
    for (const LayerDiff& layer : diff.layers) {
        text += fmt::format("layer \"{}\"\n", one_line(layer.name));
        text += changes_text("lost", layer.kind, layer.lost, full);
        text += changes_text("gained", layer.kind, layer.gained, full);
        text += changes_text("changed the area type of", layer.kind, layer.retyped, full);
        text += splits_text("split into", layer.split);
        text += splits_text("was joined from", layer.joined);
        for (const std::string& count : layer.counts) text += "  " + count + "\n";
    }
    return text.empty() ? "the blobs cover the same space, but their bytes differ\n" : text;
}

std::string diff_json(const Diff& diff) {
    Json layers = Json::array();
    for (const LayerDiff& layer : diff.layers) {
        layers.push_back({{"name", layer.name},
                          {"lost", changes_record(layer.kind, layer.lost)},
                          {"gained", changes_record(layer.kind, layer.gained)},
                          {"retyped", changes_record(layer.kind, layer.retyped)},
                          {"split", splits_record(layer.split)},
                          {"joined", splits_record(layer.joined)},
                          {"counts", layer.counts}});
    }
    return json_text({{"identical", diff.identical}, {"remarks", diff.remarks}, {"layers", layers}}) + "\n";
}

}  // namespace navbake::inspect
