#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "inspect/places.hpp"
#include "inspect/view/parts.hpp"
#include "inspect/view/payload.hpp"
#include "support/wording.hpp"

namespace navbake::inspect {
namespace {

std::string size_label(LayerKind kind, double measure) {
    std::string text = measure_text(kind, measure);
    return kind == LayerKind::graph ? text : text.replace(text.size() - 1, 1, kind == LayerKind::fly ? "³" : "²");
}

Json meshes_json(Payload& payload, const Layer& layer) {
    const LayerMeshes meshes = meshes_of(layer);
    return {{"faces", payload.add(meshes.faces)},        {"walls", payload.add(meshes.walls)},
            {"outlines", payload.add(meshes.outlines)},  {"portals", payload.add(meshes.portals)},
            {"links", payload.add(meshes.links)},        {"stitches", payload.add(meshes.stitches)},
            {"waypoints", payload.add(meshes.waypoints)}};
}

/// What a click shows, as a column for each field.
void add_records(Json& json, Payload& payload, const Layer& layer) {
    std::vector<std::uint32_t> areas, starts{0}, neighbours;
    std::vector<float> measures(layer.id_count);
    std::vector<Vec3> centres(layer.id_count);
    for (RegionId id = 0; id < layer.id_count; ++id) {
        const Region region = layer.region(id);
        areas.push_back(region.area());
        if (layer.exists(id)) {
            measures[id] = float(measure_of(layer, region));
            centres[id] = centre_of(layer, region);
            layer.for_each_neighbour(region, [&](const Region& other) { neighbours.push_back(other.id()); });
            for (const format::StoredJoin& join : layer.joins_from(id)) {
                if (join.kind == JoinKind::portal) neighbours.push_back(join.to);
            }
        }
        starts.push_back(neighbours.size());
    }
    json["area"] = payload.add(areas);
    json["measures"] = payload.add(measures);
    json["centres"] = payload.add(centres);
    json["neighbourStarts"] = payload.add(starts);
    json["neighbours"] = payload.add(neighbours);
}

/// The two directions of a link become one.
Json links_json(const Payload& payload, const Layer& layer) {
    Json links = Json::array();
    std::multimap<std::tuple<RegionId, RegionId, JoinKind, std::uint16_t>, std::pair<Vec3, std::size_t>> one_way;
    for (const format::StoredJoin& stored : layer.joins) {
        if (stored.kind == JoinKind::portal) continue;
        const Join join = layer.join(stored);
        const Vec3 start = lerp(join.start_a, join.start_b, 0.5), end = lerp(join.end_a, join.end_b, 0.5);
        const auto [first, last] = one_way.equal_range({join.to, join.from, join.kind, join.name});
        const auto back = std::find_if(
            first, last, [&](const auto& other) { return distance(other.second.first, end) < layer.agent.cell; });
        if (back != last) {
            links[back->second.second]["isTwoWay"] = true;
            one_way.erase(back);
            continue;
        }
        one_way.insert({{join.from, join.to, join.kind, join.name}, {start, links.size()}});
        links.push_back({{"kind", name_of(join.kind)},
                         {"name", join.name == 0 ? "" : layer.link_names[join.name - 1]},
                         {"from", join.from},
                         {"to", join.to},
                         {"start", payload.local(start)},
                         {"end", payload.local(end)},
                         {"isTwoWay", false}});
    }
    return links;
}

Json place_json(const Payload& payload, const Layer& layer, const Place& place) {
    return {{"size", size_label(layer.kind, place.totals.measure)},
            {"regions", place.totals.regions},
            {"component", place.component},
            {"bounds", payload.local(place.totals.bounds)},
            {"position", payload.local(place.totals.position)}};
}

void add_islands(Json& json, Payload& payload, const Layer& layer, const LayerStatistics& statistics) {
    // A region that does not exist has the last of these.
    std::vector<std::uint32_t> ranks(layer.component_count + 1, layer.component_count), of_region;
    Json& islands = json["islands"] = Json::array();
    for (const Place& island : islands_of(statistics)) {
        ranks[island.component] = islands.size();
        islands.push_back(place_json(payload, layer, island));
    }
    for (RegionId id = 0; id < layer.id_count; ++id) of_region.push_back(ranks[layer.components[id]]);
    json["island"] = payload.add(of_region);
}

void add_one_way_places(Json& json, Payload& payload, const Layer& layer) {
    const OneWayPlaces found = one_way_places(layer);
    Json& places = json["places"] = Json::array();
    std::map<std::uint32_t, std::uint32_t> indices;
    for (const auto& [list, lack] : {std::pair(&found.no_way_in, "in"), std::pair(&found.traps, "out")}) {
        for (const Place& place : *list) {
            const auto [entry, is_new] = indices.try_emplace(place.strong_component, places.size());
            if (is_new) places.push_back(place_json(payload, layer, place));
            places[entry->second]["lacks"] = is_new ? lack : "in or out";
        }
    }
    std::vector<std::uint32_t> of_region(layer.id_count, places.size());
    for (RegionId id = 0; id < found.strong_components.size(); ++id) {
        const auto entry = indices.find(found.strong_components[id]);
        if (layer.exists(id) && entry != indices.end()) of_region[id] = entry->second;
    }
    json["place"] = payload.add(of_region);
}

void add_parts(Json& json, Payload& payload, const format::Blob& blob, const Layer& layer) {
    const std::vector<std::uint32_t> parts = parts_of_regions(blob, layer);
    json["part"] = payload.add(parts);
    std::vector<Box> bounds(blob.parts.size() + 1);
    layer.for_each_region([&](const Region& region) { bounds[parts[region.id()]].add(bounds_of(layer, region)); });
    for (const Box& box : bounds) json["partBounds"].push_back(box.empty() ? Json() : Json(payload.local(box)));
    json["contacts"] = Json::array();
    for (const PartContact& contact : contacts_between_parts(layer, parts)) {
        json["contacts"].push_back({{"parts", contact.parts},
                                    {"links", contact.links},
                                    {"bounds", payload.local(contact.bounds)},
                                    {"regions", payload.add(contact.regions)}});
    }
}

}  // namespace

Json layer_json(Payload& payload, const format::Blob& blob, const Layer& layer) {
    const LayerStatistics statistics = statistics_of(layer);
    const RegionTotals& all = statistics.all;
    std::string summary = fmt::format("{}\n{}, radius {:.3g} m", size_label(layer.kind, all.measure),
                                      counted(layer.component_count, "island"), layer.agent.radius);
    if (layer.kind != LayerKind::graph) summary = fmt::format("{} regions, {}", all.regions, summary);

    Json json = {{"name", layer.name},
                 {"kind", navbake::name_of(layer.kind)},
                 {"summary", summary},
                 {"bounds", payload.local(all.bounds.empty() ? layer.bounds : all.bounds)},
                 {"meshes", meshes_json(payload, layer)},
                 {"links", links_json(payload, layer)}};
    add_records(json, payload, layer);
    add_islands(json, payload, layer, statistics);
    add_one_way_places(json, payload, layer);
    add_parts(json, payload, blob, layer);
    return json;
}

}  // namespace navbake::inspect
