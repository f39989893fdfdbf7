#include "inspect/dump/records.hpp"

#include "format/cell.hpp"
#include "format/walk_polygon.hpp"
#include "inspect/census.hpp"
#include "inspect/dump/storage.hpp"

namespace navbake::inspect {
namespace {

using pipeline::Value;

Value text(std::string_view view) { return std::string(view); }

Value box_record(const Box& box, Axis up) {
    return box.empty() ? Value() : Value::list({from_y_up(box.lo, up), from_y_up(box.hi, up)});
}

Value points_record(std::span<const Vec3> points, Axis up) {
    Value list = Value::list();
    for (const Vec3& point : points) list.items.emplace_back(from_y_up(point, up));
    return list;
}

Value sections_record(std::span<const Section> sections) {
    Value table = Value::table();
    for (const Section& section : sections) table.add(section.name, section.bytes);
    return table;
}

void add_size(Value& record, const Tally& tally, LayerKind kind) {
    record.add("regions", tally.regions);
    record.add(measure_name(kind), tally.measure);
}

Value components_record(const Layer& layer, const Census& census) {
    Value list = Value::list();
    for (const Tally& component : census.components) {
        Value record = Value::table({{"id", list.items.size()}});
        add_size(record, component, layer.kind);
        record.add("position", from_y_up(component.position, layer.up));
        record.add("bounds", box_record(component.bounds, layer.up));
        list.items.push_back(std::move(record));
    }
    return list;
}

Value area_types_record(const Layer& layer, const Census& census) {
    Value list = Value::list();
    for (std::size_t type = 0; type < layer.areas.size(); ++type) {
        Value record = Value::table({{"name", text(layer.areas[type].name)}, {"cost", layer.areas[type].cost}});
        add_size(record, census.areas[type], layer.kind);
        list.items.push_back(std::move(record));
    }
    return list;
}

void add_storage(Value& record, const Layer& layer) {
    const LayerStorage storage = storage_of(layer);
    record.add("pieces", storage.pieces);
    record.add("bytes", total_of(storage.sections));
    record.add("sections", sections_record(storage.sections));
    record.add("link_array", Value::table({{"entries", storage.link_entries},
                                           {"stored", storage.stored_link_entries},
                                           {"bytes_saved", storage.link_bytes_saved}}));
    record.add("normal_palette", Value::table({{"normals", storage.normals},
                                               {"entries", storage.palette_entries},
                                               {"bytes_saved", storage.palette_bytes_saved}}));
}

Value join_record(const Layer& layer, const Join& join) {
    Value record = Value::table({{"to", join.to},
                                 {"kind", name_of(join.kind)},
                                 {"area_type", text(layer.areas[join.area].name)},
                                 {"start", points_record(std::array{join.start_a, join.start_b}, layer.up)},
                                 {"end", points_record(std::array{join.end_a, join.end_b}, layer.up)}});
    if (join.name != 0) record.add("name", text(layer.link_names[join.name - 1]));
    return record;
}

void add_polygon(Value& record, const Layer& layer, const Region& region) {
    const format::WalkPolygon floor(region);
    Value edges = Value::list(), detail = Value::list();
    for (int edge = 0; edge < floor.outline().size(); ++edge) {
        const RegionId beyond = floor.neighbour(layer, edge);
        edges.items.push_back(beyond == kNoRegion ? Value() : Value(beyond));
    }
    for (int index = 0; index < int(region.piece().detail_triangles_of(region.index).size()); ++index) {
        detail.items.push_back(points_record(floor.triangle(index), layer.up));
    }
    record.add("corners", points_record(floor.outline().corners(), layer.up));
    record.add("edges", std::move(edges));
    if (!detail.items.empty()) record.add("detail", std::move(detail));
}

void add_cell(Value& record, const Layer& layer, const Region& region) {
    Value cuts = Value::list();
    const format::Cell cell(region);
    for (const Plane& cut : cell.cuts()) {
        const auto [normal, offset] = moved(cut, region.frame.to_layer);
        cuts.items.push_back(Value::table({{"normal", from_y_up(normal, layer.up)}, {"offset", offset}}));
    }
    record.add("bounds", box_record(bounds_of(layer, region), layer.up));
    if (!cuts.items.empty()) record.add("cuts", std::move(cuts));
}

}  // namespace

Value blob_record(const format::Blob& blob) {
    Value parts = Value::list(), notes = Value::list();
    for (const format::Part& part : blob.parts) {
        const std::size_t triangles = part.shape < 0 ? 0 : blob.shapes[part.shape].corners.size / 3;
        parts.items.push_back(Value::table({{"name", text(part.name)},
                                            {"position", from_y_up(part.to_layer.origin, blob.up)},
                                            {"triangles", triangles}}));
    }
    for (const format::Note& note : blob.notes) {
        notes.items.push_back(
            Value::table({{"message", text(note.text)}, {"position", from_y_up(note.position, blob.up)}}));
    }
    return Value::table({{"format_version", blob.format_version},
                         {"bytes", blob.bytes.size()},
                         {"up", std::string(1, "xyz"[int(blob.up)])},
                         {"settings", text(blob.settings)},
                         {"sections", sections_record(sections_of(blob))},
                         {"parts", parts},
                         {"warnings", notes}});
}

Value layer_record(const Layer& layer) {
    const Census census = take_census(layer);
    const Agent& agent = layer.agent;
    Value record = Value::table({{"name", text(layer.name)}, {"kind", navbake::name_of(layer.kind)}});
    add_size(record, census.all, layer.kind);
    record.add("links", census.links);
    record.add("components", layer.component_count);
    record.add("agent", Value::table({{"radius", agent.radius},
                                      {"height", agent.height},
                                      {"climb", agent.climb},
                                      {"slope", agent.slope},
                                      {"cell", agent.cell},
                                      {"cell_height", agent.cell_height}}));
    record.add("bounds", box_record(layer.bounds, layer.up));
    if (layer.kind == LayerKind::fly) record.add("open_outside", layer.open_outside);
    if (layer.kind == LayerKind::walk) record.add("open_edges", census.open_edges);
    record.add("seams", layer.seams.size());
    record.add("joins", layer.joins.size());
    record.add("frames", layer.frames.size());
    add_storage(record, layer);
    record.add("area_types", area_types_record(layer, census));
    record.add("component_list", components_record(layer, census));
    return record;
}

Value region_record(const Layer& layer, const Region& region) {
    Value record = Value::table({{"id", region.id()},
                                 {"component", layer.components[region.id()]},
                                 {"area_type", text(layer.areas[region.area()].name)},
                                 {"part", region.frame.part},
                                 {"centre", from_y_up(centre_of(layer, region), layer.up)}});
    if (layer.kind != LayerKind::graph) record.add(measure_name(layer.kind), measure_of(layer, region));
    if (layer.kind != LayerKind::fly) record.add("normal", from_y_up(normal_of(region), layer.up));
    if (layer.kind == LayerKind::walk) add_polygon(record, layer, region);
    if (layer.kind == LayerKind::fly) add_cell(record, layer, region);

    Value links = Value::list(), joins = Value::list();
    layer.for_each_neighbour(region, [&](const Region& other) { links.items.emplace_back(other.id()); });
    for (const auto& join : layer.joins_from(region.id())) joins.items.push_back(join_record(layer, layer.join(join)));
    record.add("links", std::move(links));
    if (!joins.items.empty()) record.add("joins", std::move(joins));
    return record;
}

}  // namespace navbake::inspect
