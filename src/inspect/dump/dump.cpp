#include "inspect/dump/dump.hpp"

#include <fmt/core.h>

#include "inspect/dump/records.hpp"
#include "inspect/dump/summary.hpp"
#include "inspect/plain_text.hpp"
#include "support/error.hpp"

namespace navbake::inspect {
namespace {

using pipeline::Value;

/// Numbers are joined by commas, so that a point can be pasted into a command.
std::string value_text(const Value& value) {
    if (value.kind == Value::Kind::nothing) return "-";
    if (value.kind == Value::Kind::text) return one_line(value.text);
    if (value.kind == Value::Kind::number) return fmt::format("{}", std::round(value.number * 1000) / 1000 + 0.0);
    std::string text;
    for (const Value& item : value.items) {
        const bool nested = !item.items.empty() && !item.items[0].items.empty();
        if (!text.empty()) text += item.key.empty() && item.items.empty() ? "," : " ";
        if (!item.key.empty()) text += item.key + " ";
        text += nested || item.kind == Value::Kind::table ? "(" + value_text(item) + ")" : value_text(item);
    }
    return text.empty() ? "none" : text;
}

std::string record_text(const Value& record) {
    std::string text = fmt::format("region {}\n", value_text(record["id"]));
    for (const Value& field : record.items) {
        if (field.key != "id") text += fmt::format("  {:<13}{}\n", field.key, value_text(field));
    }
    return text;
}

/// The table as JSON that stops inside a last member, the list `key`. The caller streams its items and ends it.
std::string open_list(const Value& table, std::string_view key) {
    std::string text = json_text(table);
    text.pop_back();
    return fmt::format("{},\"{}\":[", text, key);
}

void print_layer_json(const Layer& layer, bool full, const Printer& print) {
    if (!full) return print(json_text(layer_record(layer)));
    print(open_list(layer_record(layer), "records"));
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
            print_layer_json(layer, settings.full, print);
        }
        return print("]}\n");
    }
    print(blob_summary(blob, settings.full));
    for (const Layer& layer : layers) {
        print(layer_summary(layer, settings.full));
        if (!settings.full) continue;
        layer.for_each_region([&](const Region& region) { print("\n" + record_text(region_record(layer, region))); });
    }
}

std::string dump_region(const Layer& layer, RegionId id, bool json) {
    if (id >= layer.id_count || !layer.exists(id)) {
        throw Error(Exit::bad_settings,
                    fmt::format("layer \"{}\" has no region {}; its ids are below {}, and --near finds one",
                                one_line(layer.name), id, layer.id_count));
    }
    const Value record = region_record(layer, layer.region(id));
    return json ? json_text(record) + "\n" : record_text(record);
}

std::string dump_near(const Layer& layer, Vec3 point, bool json) {
    const Vec3 p = to_y_up(point, layer.up);
    const RegionId id = nearest_region(layer, p, std::numeric_limits<double>::infinity());
    if (id == kNoRegion) throw Error(Exit::nothing_navigable, "layer \"" + one_line(layer.name) + "\" has no regions");
    const Vec3 nearest = closest_point(layer, layer.region(id), p);
    Value record = region_record(layer, layer.region(id));
    record.add("nearest", from_y_up(nearest, layer.up));
    record.add("distance", distance(p, nearest));
    return json ? json_text(record) + "\n" : record_text(record);
}

}  // namespace navbake::inspect
