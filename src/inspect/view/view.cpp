#include "inspect/view/view.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "inspect/export/drawing.hpp"
#include "inspect/statistics.hpp"
#include "inspect/view/payload.hpp"
#include "support/wording.hpp"

namespace navbake::inspect {
namespace {

PageMesh source_mesh(const format::Blob& blob, std::span<const Triangle> source) {
    PageMesh mesh;
    for (const Triangle& triangle : source) mesh.add(triangle, 0);
    if (!source.empty()) return mesh;
    for (const format::Part& part : blob.parts) {
        if (part.shape < 0) continue;
        const format::Shape& shape = blob.shapes[part.shape];
        for (std::uint32_t i = 0; i < shape.corners.size; ++i) {
            const auto [x, y, z] = shape.vertices[shape.corners[i]];
            mesh.add({part.to_layer(shape.origin + Vec3{x, y, z})}, 0);
        }
    }
    return mesh;
}

Json meshes_json(Payload& payload, const Layer& layer, std::span<const std::vector<Vec3>> paths) {
    const LayerMeshes meshes = meshes_of(layer);
    PageMesh lines;
    for (const std::vector<Vec3>& path : paths) {
        for (std::size_t i = 1; i < path.size(); ++i) lines.add({path[i - 1], path[i]}, 0);
    }
    return {{"faces", payload.add(meshes.faces)},
            {"walls", payload.add(meshes.walls)},
            {"outlines", payload.add(meshes.outlines)},
            {"portals", payload.add(meshes.portals)},
            {"links", payload.add(meshes.links)},
            {"stitches", payload.add(meshes.stitches)},
            {"jumps", payload.add(meshes.jumps)},
            {"waypoints", payload.add(meshes.waypoints)},
            {"paths", payload.add(lines)}};
}

/// What a click shows, as a column for each field.
void add_records(Json& json, Payload& payload, const Layer& layer) {
    std::vector<std::uint32_t> components, areas, parts, link_starts{0}, links;
    std::vector<float> measures(layer.id_count);
    std::vector<Vec3> centres(layer.id_count);
    for (RegionId id = 0; id < layer.id_count; ++id) {
        const Region region = layer.region(id);
        components.push_back(layer.components[id]);
        areas.push_back(region.area());
        parts.push_back(region.frame.part);
        if (layer.exists(id)) {
            measures[id] = float(measure_of(layer, region));
            centres[id] = centre_of(layer, region);
            layer.for_each_neighbour(region, [&](const Region& other) { links.push_back(other.id()); });
        }
        link_starts.push_back(links.size());
    }
    json["component"] = payload.add(components);
    json["area"] = payload.add(areas);
    json["part"] = payload.add(parts);
    json["measures"] = payload.add(measures);
    json["centres"] = payload.add(centres);
    json["linkStarts"] = payload.add(link_starts);
    json["links"] = payload.add(links);
}

Json layer_json(Payload& payload, const Layer& layer, std::span<const std::vector<Vec3>> paths) {
    const RegionTotals all = statistics_of(layer).all;
    const Box bounds = all.bounds.empty() ? layer.bounds : all.bounds;
    std::string summary = fmt::format("{}\n{}, radius {:.3g} m", measure_text(layer.kind, all.measure),
                                      counted(layer.component_count, "component"), layer.agent.radius);
    if (layer.kind != LayerKind::graph) summary = fmt::format("{} regions, {}", all.regions, summary);

    Json joins = Json::array();
    for (const format::StoredJoin& join : layer.joins) {
        const std::string kind(join.name == 0 ? name_of(join.kind) : layer.link_names[join.name - 1]);
        joins.push_back({{"from", join.from}, {"to", join.to}, {"kind", kind}});
    }
    Json json = {{"name", layer.name}, {"kind", navbake::name_of(layer.kind)},
                 {"summary", summary}, {"bounds", Box{payload.local(bounds.lo), payload.local(bounds.hi)}},
                 {"joins", joins},     {"meshes", meshes_json(payload, layer, paths)}};
    add_records(json, payload, layer);
    return json;
}

Json markers_json(const Payload& payload, const format::Blob& blob, Warnings markers) {
    for (const format::Note& note : blob.notes) markers.push_back({std::string(note.text), note.position});
    Json list = Json::array();
    for (const Warning& marker : markers) {
        list.push_back({{"text", marker.message}, {"position", payload.local(*marker.position)}});
    }
    return list;
}

template <class Named>
Json names_of(const std::vector<Named>& things) {
    Json list = Json::array();
    for (const Named& thing : things) list.emplace_back(thing.name);
    return list;
}

}  // namespace

std::string view_page(const format::Blob& blob, const ViewExtras& extras) {
    const Vec3 origin = to_vec(floor_to_int(blob.layers.at(extras.layer).bounds.centre()));
    Payload payload(origin);
    Json layers = Json::array(), colours = Json::array();
    for (std::size_t i = 0; i < blob.layers.size(); ++i) {
        layers.push_back(layer_json(payload, blob.layers[i],
                                    std::span(extras.paths).first(i == extras.layer ? extras.paths.size() : 0)));
    }
    for (std::uint32_t i = 0; i < kPaletteSize; ++i) colours.push_back(palette(i));
    const Json scene = {{"title", extras.title},
                        {"origin", origin},
                        {"axes", from_y_up(Vec3{0, 1, 2}, blob.up)},
                        {"palette", colours},
                        {"areas", names_of(blob.areas)},
                        {"parts", names_of(blob.parts)},
                        {"markers", markers_json(payload, blob, extras.markers)},
                        {"source", payload.add(source_mesh(blob, extras.source))},
                        {"firstLayer", extras.layer},
                        {"layers", layers}};

    constexpr std::string_view kSlot = "{{data}}";
    std::string page(page_template());
    return page.replace(page.find(kSlot), kSlot.size(), payload.json(scene));
}

}  // namespace navbake::inspect
