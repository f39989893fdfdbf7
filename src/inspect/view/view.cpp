#include "inspect/view/view.hpp"

#include <nlohmann/json.hpp>

#include "inspect/view/payload.hpp"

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

PageMesh lines_along(std::span<const std::vector<Vec3>> paths) {
    PageMesh lines;
    for (const std::vector<Vec3>& path : paths) {
        for (std::size_t i = 1; i < path.size(); ++i) lines.add({path[i - 1], path[i]}, 0);
    }
    return lines;
}

Json markers_json(const Payload& payload, const format::Blob& blob, std::span<const FailedQuery> failures) {
    Json list = Json::array();
    for (const auto& [text, from, to] : failures)
        list.push_back({{"text", text}, {"position", payload.local(from)}, {"goal", payload.local(to)}});
    for (const format::Note& note : blob.notes)
        list.push_back({{"text", note.text}, {"position", payload.local(note.position)}});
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
    Json layers = Json::array();
    for (const Layer& layer : blob.layers) layers.push_back(layer_json(payload, blob, layer));
    const Json scene = {{"title", extras.title},
                        {"origin", origin},
                        {"axes", from_y_up(Vec3{0, 1, 2}, blob.up)},
                        {"areas", names_of(blob.areas)},
                        {"parts", names_of(blob.parts)},
                        {"markers", markers_json(payload, blob, extras.failures)},
                        {"source", payload.add(source_mesh(blob, extras.source))},
                        {"paths", payload.add(lines_along(extras.paths))},
                        {"recording", payload.add(std::as_bytes(std::span(extras.recording)))},
                        {"blob", payload.add(blob.bytes)},
                        {"runtime", payload.add(std::as_bytes(std::span(viewer_runtime())))},
                        {"firstLayer", extras.layer},
                        {"layers", layers}};

    constexpr std::string_view kSlot = "{{data}}";
    std::string page(page_template());
    return page.replace(page.find(kSlot), kSlot.size(), payload.json(scene));
}

}  // namespace navbake::inspect
