
#include <nlohmann/json.hpp>

#include "format/cell.hpp"
#include "format/joins.hpp"
#include "format/sector.hpp"
#include "format/walk_polygon.hpp"
#include "inspect/dump/sections.hpp"
#include "inspect/statistics.hpp"

namespace navbake::inspect {
namespace {

Json box_record(const Box& box, Axis up) { return box.empty() ? Json() : Json(from_y_up(box, up)); }

Json points_record(std::span<const Vec3> points, Axis up) {
    Json list = Json::array();
    for (const Vec3& point : points) list.emplace_back(from_y_up(point, up));
    return list;
}

Json sections_record(std::span<const Section> sections) {
    Json record = Json::object();
    for (const Section& section : sections) record[section.name] = section.bytes;
    return record;
}

void add_size(Json& record, const RegionTotals& totals, LayerKind kind) {
    record["regions"] = totals.regions;
    record[measure_name(kind)] = totals.measure;
}

Json place_record(const Layer& layer, const char* id_key, const Place& place) {
    Json record = {{id_key, place.component}};
    add_size(record, place.totals, layer.kind);
    record["position"] = from_y_up(place.totals.position, layer.up);
    record["bounds"] = box_record(place.totals.bounds, layer.up);
    return record;
}

Json components_record(const Layer& layer, const LayerStatistics& statistics) {
    Json list = Json::array();
    for (const RegionTotals& totals : statistics.components)
        list.push_back(place_record(layer, "id", {std::uint32_t(list.size()), totals}));
    return list;
}

Json places_record(const Layer& layer, std::span<const Place> places) {
    Json list = Json::array();
    for (const Place& place : places) list.push_back(place_record(layer, "component", place));
    return list;
}

Json named_links_record(const Layer& layer) {
    Json list = Json::array();
    for (const NamedLink& link : named_links(layer)) {
        Json record = {{"name", link.name}, {"placed", link.join.has_value()}};
        if (!layer.link_costs.empty()) record["cost"] = layer.link_costs[list.size()];
        if (link.join) {
            record["two_way"] = link.is_two_way;
            record["from"] = from_y_up(link.join->start_a, layer.up);
            record["to"] = from_y_up(link.join->end_a, layer.up);
        }
        list.push_back(std::move(record));
    }
    return list;
}

Json volumes_record(const Layer& layer) {
    Json list = Json::array();
    for (const format::AreaVolume& volume : layer.volumes) {
        const float own_cost = layer.volume_costs.empty() ? 0 : layer.volume_costs[list.size()];
        const format::Area& type = layer.areas[volume.area];
        list.push_back({{"name", volume.name},
                        {"area_type", type.name},
                        {"cost", own_cost != 0 ? own_cost : type.cost},
                        {"bounds", box_record(volume.bounds, layer.up)}});
    }
    return list;
}

void add_marks(Json& record, const Layer& layer, format::ZoneId zone) {
    layer.zones.for_each_mark(zone, [&](VolumeMark mark) {
        record[mark.is_inside ? "in_volumes" : "near_volumes"].push_back(layer.volumes[mark.volume].name);
    });
}

Json barrier_record(const Barrier& barrier, Axis up) {
    constexpr const char* kCauses[] = {"wall", "width", "ledge", "beam", "step", "slope", "headroom", "gap", "blocked"};
    static_assert(std::size(kCauses) == std::size_t(BarrierCause::blocked) + 1);
    return {{"cause", kCauses[std::size_t(barrier.cause)]},
            {"measure", barrier.measure},
            {"place", from_y_up(barrier.at, up)},
            {"nearest", points_record(std::array{barrier.a, barrier.b}, up)}};
}

Json hazard_record(const format::Hazard& hazard, const Layer& layer) {
    Json record = {{"obstacle", box_record(hazard.obstacle, layer.up)},
                   {"floor", box_record(intersection(hazard.floor, layer.bounds.grown(layer.agent.height)), layer.up)},
                   {"least_radius", hazard.least_radius}};
    if (hazard.most_radius < kHuge) record["most_radius"] = hazard.most_radius;
    return record;
}

Json occluders_record(const Layer& layer) {
    const format::Occluders& occluders = layer.occluders;
    const Transform to_layer = occluders.to_lattice.inverse();
    const auto corner = [&](std::uint32_t at) {
        return to_layer(to_vec(occluders.vertices[occluders.corners[at]].value()));
    };
    Json list = Json::array();
    for (std::uint32_t at = 0; at + 2 < occluders.corners.size; at += 3)
        list.push_back(points_record(std::array{corner(at), corner(at + 1), corner(at + 2)}, layer.up));
    return list;
}

Json area_types_record(const Layer& layer, const LayerStatistics& statistics) {
    Json list = Json::array();
    for (std::size_t type = 0; type < layer.areas.size(); ++type) {
        Json record = {{"name", layer.areas[type].name}, {"cost", layer.areas[type].cost}};
        add_size(record, statistics.areas[type], layer.kind);
        list.push_back(std::move(record));
    }
    return list;
}

void add_storage(Json& record, const LayerStorage& storage) {
    record["pieces"] = storage.pieces;
    record["bytes"] = total_of(storage.sections);
    record["sections"] = sections_record(storage.sections);
    record["link_array"] = {{"entries", storage.link_entries},
                            {"stored", storage.stored_link_entries},
                            {"bytes_saved", storage.link_bytes_saved}};
    record["normal_palette"] = {{"normals", storage.normals},
                                {"entries", storage.palette_entries},
                                {"bytes_saved", storage.palette_bytes_saved}};
}

Json join_record(const Layer& layer, const format::StoredJoin& stored) {
    const Join join = layer.join(stored);
    Json record = {{"to", join.to},
                   {"kind", name_of(join.kind)},
                   {"area_type", layer.areas[join.area].name},
                   {"start", points_record(std::array{join.start_a, join.start_b}, layer.up)},
                   {"end", points_record(std::array{join.end_a, join.end_b}, layer.up)}};
    if (join.name != 0) record["name"] = layer.link_names[join.name - 1];
    if (const std::uint32_t code = layer.join_clearances[&stored - layer.joins.data()]; code != 0) {
        const auto clearance = format::JoinClearance::of_code(code);
        record["clearance"] = {{"whole", clearance.whole}, {"trimmed", clearance.trimmed}};
    }
    add_marks(record, layer, layer.zone_of(stored));
    return record;
}

void add_polygon(Json& record, const Layer& layer, const Region& region) {
    const format::WalkPolygon floor(region);
    Json edges = Json::array(), detail = Json::array();
    for (int edge = 0; edge < floor.outline().size(); ++edge) {
        const RegionId beyond = floor.neighbour(layer, edge);
        edges.push_back(beyond == kNoRegion ? Json() : Json(beyond));
    }
    for (int index = 0; index < int(region.piece().detail_triangles_of(region.index).size()); ++index) {
        detail.push_back(points_record(floor.triangle(index), layer.up));
    }
    record["corners"] = points_record(floor.outline().corners(), layer.up);
    record["edges"] = std::move(edges);
    if (!detail.empty()) record["detail"] = std::move(detail);
}

void add_cell(Json& record, const Layer& layer, const Region& region) {
    Json cuts = Json::array();
    const format::Cell cell(region);
    for (const Plane& cut : cell.cuts()) {
        const auto [normal, offset] = moved(cut, region.frame.to_layer);
        cuts.push_back({{"normal", from_y_up(normal, layer.up)}, {"offset", offset}});
    }
    record["bounds"] = box_record(bounds_of(layer, region), layer.up);
    if (!cuts.empty()) record["cuts"] = std::move(cuts);
}

}  // namespace

Json blob_record(const format::Blob& blob) {
    Json parts = Json::array(), notes = Json::array();
    for (const format::Part& part : blob.parts) {
        const std::size_t triangles = part.shape < 0 ? 0 : blob.shapes[part.shape].corners.size / 3;
        parts.push_back(
            {{"name", part.name}, {"position", from_y_up(part.to_layer.origin, blob.up)}, {"triangles", triangles}});
    }
    for (const format::Note& note : blob.notes) {
        notes.push_back({{"message", note.text}, {"position", from_y_up(note.position, blob.up)}});
    }
    Json record = {{"format_version", blob.format_version},
                   {"bytes", blob.bytes.size()},
                   {"up", std::string(1, "xyz"[int(blob.up)])},
                   {"settings", blob.settings},
                   {"sections", sections_record(sections_of(blob))},
                   {"parts", parts},
                   {"warnings", notes}};
    if (const std::optional<format::Sector> sector = format::sector_of(blob))
        record["sector"] = {{"size", sector->size}, {"square", sector->in_input(blob.up)}, {"apart", sector->is_apart}};
    return record;
}

Json layer_record(const format::Blob& blob, const Layer& layer) {
    const LayerStatistics statistics = statistics_of(layer);
    const Agent& agent = layer.agent;
    Json record = {{"name", layer.name}, {"kind", navbake::name_of(layer.kind)}};
    add_size(record, statistics.all, layer.kind);
    record["links"] = statistics.links;
    record["components"] = layer.component_count;
    if (format::sector_of(blob)) record["exits"] = format::exits_of(blob, layer).size();
    record["agent"] = {{"radius", agent.radius}, {"height", agent.height}, {"climb", agent.climb},
                       {"slope", agent.slope},   {"cell", agent.cell},     {"cell_height", agent.cell_height}};
    if (layer.kind != LayerKind::fly) {
        record["agent"]["gap"] = gap_of(agent);
        record["agent"]["ledge_margin"] = ledge_margin_of(agent);
    }
    record["bounds"] = box_record(layer.bounds, layer.up);
    if (layer.kind == LayerKind::fly) record["open_outside"] = layer.open_outside;
    if (layer.kind == LayerKind::walk) record["open_edges"] = statistics.open_edges;
    record["seams"] = layer.seams.size();
    record["joins"] = layer.joins.size();
    record["frames"] = layer.frames.size();
    add_storage(record, storage_of(blob, layer));
    record["area_types"] = area_types_record(layer, statistics);
    record["component_list"] = components_record(layer, statistics);
    const OneWayPlaces one_way = one_way_places(layer);
    record["islands"] = places_record(layer, islands_of(statistics));
    record["no_way_in"] = places_record(layer, one_way.no_way_in);
    record["traps"] = places_record(layer, one_way.traps);
    record["named_links"] = named_links_record(layer);
    record["volumes"] = volumes_record(layer);
    for (std::size_t kind = 0; kind < layer.kind_costs.size(); ++kind)
        record["kind_costs"][name_of(JoinKind(kind))] = layer.kind_costs[kind];
    if (layer.surface) record["spacing"] = layer.spacing;
    return record;
}

Json annotations_record(const Layer& layer) {
    const Layer& space = layer.surface ? *layer.surface : layer;
    Json barriers = Json::array(), hazards = Json::array();
    for (const format::StoredBarrier& stored : space.barriers)
        barriers.push_back(barrier_record(space.barrier(stored), layer.up));
    for (const format::StoredHazard& stored : space.hazards)
        hazards.push_back(hazard_record(space.hazard(stored), space));
    return {{"barriers", barriers}, {"hazards", hazards}, {"occluders", occluders_record(space)}};
}

Json region_record(const Layer& layer, const Region& region) {
    Json record = {{"id", region.id()},
                   {"component", layer.components[region.id()]},
                   {"area_type", layer.areas[region.area()].name},
                   {"part", region.frame.part},
                   {"centre", from_y_up(centre_of(layer, region), layer.up)}};
    if (layer.kind != LayerKind::graph) record[measure_name(layer.kind)] = measure_of(layer, region);
    if (layer.kind != LayerKind::fly) record["normal"] = from_y_up(normal_of(region), layer.up);
    if (layer.kind == LayerKind::walk) add_polygon(record, layer, region);
    if (layer.kind == LayerKind::fly) add_cell(record, layer, region);
    add_marks(record, layer, layer.zones.of_region[region.id()]);

    Json links = Json::array(), joins = Json::array();
    layer.for_each_neighbour(region, [&](const Region& other) { links.emplace_back(other.id()); });
    for (const auto& join : layer.joins_from(region.id())) joins.push_back(join_record(layer, join));
    record["links"] = std::move(links);
    if (!joins.empty()) record["joins"] = std::move(joins);
    return record;
}

}  // namespace navbake::inspect
