#include "inspect/dump/dump.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "inspect/dump/sections.hpp"
#include "inspect/plain_text.hpp"
#include "support/error.hpp"

namespace navbake::inspect {
namespace {

/// Numbers are joined by commas, so that a point can be pasted into a command.
std::string value_text(const Json& value) {
    if (value.is_null()) return "-";
    if (value.is_string()) return one_line(value.get<std::string>());
    if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
    if (value.is_number()) return fmt::format("{}", std::round(value.get<double>() * 1000) / 1000 + 0.0);
    std::string text;
    for (const auto& [key, item] : value.items()) {
        if (!text.empty()) text += value.is_array() && item.is_primitive() ? "," : " ";
        if (value.is_object()) text += key + " ";
        const bool is_nested = item.is_object() || (item.is_array() && !item.empty() && item[0].is_structured());
        text += is_nested ? "(" + value_text(item) + ")" : value_text(item);
    }
    return text.empty() ? "none" : text;
}

std::string record_text(const Json& record) {
    std::string text = fmt::format("region {}\n", value_text(record["id"]));
    for (const auto& [key, value] : record.items()) {
        if (key != "id") text += fmt::format("  {:<13}{}\n", key, value_text(value));
    }
    return text;
}

/// A row for each item of each list.
std::string annotations_text(const Layer& layer) {
    const Json lists = annotations_record(layer);
    std::string text;
    for (const auto& [key, items] : lists.items()) {
        for (const Json& item : items)
            text += fmt::format("  {:<13}{}\n", &item == &items.front() ? key : "", value_text(item));
    }
    return text;
}

/// The object as text that stops inside a last member, the array `key`. The caller streams its items and ends it.
std::string open_list(Json object, std::string_view key) {
    std::string text = json_text(std::move(object));
    text.pop_back();
    return fmt::format("{},\"{}\":[", text, key);
}

void print_layer_json(const format::Blob& blob, const Layer& layer, bool full, const Printer& print) {
    Json record = layer_record(blob, layer);
    if (!full) return print(json_text(std::move(record)));
    record.update(annotations_record(layer));
    print(open_list(std::move(record), "records"));
    const char* separator = "\n";
    layer.for_each_region([&](const Region& region) {
        print(std::exchange(separator, ",\n") + json_text(region_record(layer, region)));
    });
    print("\n]}");
}

}  // namespace

void dump(const format::Blob& blob, const DumpSettings& settings, const Printer& print) {
    const std::span layers = settings.layer != nullptr ? std::span(settings.layer, 1) : std::span(blob.layers);
    if (settings.json) {
        print(open_list(blob_record(blob), "layers"));
        for (const Layer& layer : layers) {
            if (&layer != layers.data()) print(",");
            print_layer_json(blob, layer, settings.full, print);
        }
        return print("]}\n");
    }
    print(blob_summary(blob, settings.full));
    for (const Layer& layer : layers) {
        print(layer_summary(blob, layer, settings.full));
        if (!settings.full) continue;
        print(annotations_text(layer));
        layer.for_each_region([&](const Region& region) { print("\n" + record_text(region_record(layer, region))); });
    }
}

std::string dump_region(const Layer& layer, RegionId id, bool json) {
    if (id >= layer.id_count || !layer.exists(id)) {
        throw Error(Exit::bad_settings,
                    fmt::format("layer \"{}\" has no region {}; its ids are below {}, and --near finds one",
                                one_line(layer.name), id, layer.id_count));
    }
    const Json record = region_record(layer, layer.region(id));
    return json ? json_text(record) + "\n" : record_text(record);
}

std::string dump_near(const Layer& layer, Vec3 point, bool json) {
    const Vec3 p = to_y_up(point, layer.up);
    const RegionId id = nearest_region(layer, p, std::numeric_limits<double>::infinity());
    if (id == kNoRegion) throw Error(Exit::nothing_navigable, "layer \"" + one_line(layer.name) + "\" has no regions");
    const Vec3 nearest = closest_point(layer, layer.region(id), p);
    Json record = region_record(layer, layer.region(id));
    record["nearest"] = from_y_up(nearest, layer.up);
    record["distance"] = distance(p, nearest);
    return json ? json_text(record) + "\n" : record_text(record);
}

}  // namespace navbake::inspect
