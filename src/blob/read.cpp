#include "blob/read.hpp"

#include "blob/zones.hpp"

namespace navbake::blob {
namespace {

/// The blob has the names, and the shapes have the triangles. Format 1 names a volume only by its type.
std::vector<AreaVolume> read_volumes(const format::Blob& blob, const Model& model) {
    std::vector<AreaVolume> volumes;
    for (const format::AreaVolume& volume : blob.volumes)
        volumes.push_back({std::string(volume.name), volume.area, volume.bounds});
    std::size_t index = 0;
    for (const Part& part : model.parts) {
        if (part.shape < 0) continue;
        for (const Volume& volume : model.shapes[part.shape].volumes) {
            if (volume.area < 0) continue;
            if (index == volumes.size()) {
                const std::string& type = model.areas[volume.area].name;
                volumes.push_back({part.name.empty() ? type : part.name + "/" + type, std::uint8_t(volume.area)});
            }
            AreaVolume& placed = volumes[index++];
            for (const Triangle& triangle : volume.triangles) placed.triangles.push_back(part.to_layer(triangle));
            if (placed.bounds.empty()) placed.bounds = bounds_of(placed.triangles);
        }
    }
    return volumes;
}

}  // namespace

Piece read(const format::Piece& stored) {
    Piece piece;
    for (const format::StoredBox& box : stored.boxes) piece.boxes.push_back(box.value());
    for (const format::StoredPoint& vertex : stored.vertices) piece.vertices.push_back(vertex.value());
    for (std::uint32_t i = 0; i < stored.regions; ++i) {
        if (!stored.cuts.empty()) piece.cuts.add(stored.cuts_of(i));
        if (stored.boxes.empty()) piece.normals.push_back(stored.normal(i));
        piece.areas.push_back(stored.areas[i]);
        if (stored.corners.size > 0) {
            for (std::uint32_t at = stored.corner_starts[i]; at < stored.corner_starts[i + 1]; ++at)
                piece.corners.items.push_back(stored.corners[at]);
            piece.corners.close();
            for (const format::StoredPoint& point : stored.detail_points_of(i))
                piece.detail_points.items.push_back(point.value());
            piece.detail_points.close();
            piece.detail_triangles.add(stored.detail_triangles_of(i));
        }
        for (std::uint32_t k = 0; k < stored.link_counts[i]; ++k) {
            const std::uint32_t target = stored.link_target(i, stored.link_offsets[i] + k);
            if (target != i || stored.corners.size > 0) piece.links.items.push_back(target == i ? kNoRegion : target);
        }
        piece.links.close();
    }
    return piece;
}

Shape read(const format::Shape& stored) {
    const auto corner = [&](std::uint32_t at) {
        const auto [x, y, z] = stored.vertices[stored.corners[at]];
        return stored.origin + Vec3{x, y, z};
    };
    Shape shape{.hollow = stored.hollow};
    for (std::uint32_t i = 0; i < stored.corners.size / 3; ++i) {
        while (shape.volumes.size() < stored.volumes.size() &&
               stored.volumes[shape.volumes.size()].first_triangle <= i) {
            shape.volumes.push_back({{}, stored.volumes[shape.volumes.size()].area});
        }
        auto& triangles = shape.volumes.empty() ? shape.triangles : shape.volumes.back().triangles;
        triangles.push_back({corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)});
        if (shape.volumes.empty()) shape.areas.push_back(stored.areas[i]);
    }
    // The last volumes may have no triangles.
    while (shape.volumes.size() < stored.volumes.size())
        shape.volumes.push_back({{}, stored.volumes[shape.volumes.size()].area});
    for (std::uint32_t i = 0; i < stored.object_starts.size && stored.object_starts[i] < shape.triangles.size(); ++i)
        shape.object_starts.push_back(stored.object_starts[i]);
    return shape;
}

Layer read(const format::Layer& stored) {
    Layer layer{std::string(stored.name), stored.kind, stored.agent, stored.bounds, stored.open_outside};
    std::vector<std::uint32_t> seen;
    for (const format::Frame& frame : stored.frames) {
        const auto piece =
            static_cast<std::uint32_t>(std::find(seen.begin(), seen.end(), frame.piece_index) - seen.begin());
        if (piece == seen.size()) {
            seen.push_back(frame.piece_index);
            layer.pieces.push_back(read(frame.piece));
        }
        layer.frames.push_back({frame.to_layer, piece, frame.part, frame.derived});
    }
    for (RegionId id = 0; id < stored.id_count; ++id) {
        if (!stored.exists(id)) layer.removed.push_back(id);
        if (const format::ZoneId zone = stored.zones.of_region[id]) layer.marks[id] = marks_of(stored.zones, zone);
    }
    layer.seams.assign(stored.seams.begin(), stored.seams.end());
    for (const format::StoredJoin& join : stored.joins) layer.joins.push_back(stored.join(join));
    layer.link_names.assign(stored.link_names.begin(), stored.link_names.end());
    for (const format::StoredJoin& link : stored.link_markers) {
        const auto point = [&](int i) {
            return stored.bounds.lo + Vec3{link.points[i][0], link.points[i][1], link.points[i][2]};
        };
        layer.link_markers.push_back({0, 0, point(0), point(0), point(2), point(2), link.kind, link.area, link.name});
    }
    for (std::size_t i = 0; i < stored.joins.size(); ++i) {
        layer.join_marks.push_back(marks_of(stored.zones, stored.zones.of_join[i]));
        layer.join_clearances.push_back(stored.join_clearances[i]);
    }

    const auto copy = [](std::span<const float> costs) { return std::vector(costs.begin(), costs.end()); };
    layer.costs = {{}, copy(stored.volume_costs), copy(stored.link_costs), copy(stored.kind_costs)};
    for (const format::Area& area : stored.areas) layer.costs.areas.push_back(area.cost);
    const format::Occluders& occluders = stored.occluders;
    const Transform to_layer = occluders.to_lattice.inverse();
    const auto corner = [&](std::uint32_t at) {
        return to_layer(to_vec(occluders.vertices[occluders.corners[at]].value()));
    };
    for (std::uint32_t at = 0; at < occluders.corners.size; at += 3)
        layer.occluders.push_back({corner(at), corner(at + 1), corner(at + 2)});
    if (stored.surface) layer.surface = std::make_shared<Layer>(read(*stored.surface));
    layer.spacing = stored.spacing;
    layer.jumps = stored.jumps;
    for (const format::StoredBarrier& barrier : stored.barriers) layer.barriers.push_back(stored.barrier(barrier));
    for (const format::StoredHazard& hazard : stored.hazards) layer.hazards.push_back(stored.hazard(hazard));
    return layer;
}

Model read(const format::Blob& blob) {
    Model model{.up = blob.up, .settings = std::string(blob.settings), .areas = {}};
    for (const format::Area& area : blob.areas) model.areas.push_back({std::string(area.name), area.cost});
    for (const format::Layer& layer : blob.layers) {
        std::vector<float>& costs = model.layers.emplace_back(read(layer)).costs.areas;
        if (std::ranges::equal(costs, model.areas, {}, {}, &Area::cost)) costs.clear();
    }
    for (const format::Part& part : blob.parts)
        model.parts.push_back({std::string(part.name), part.shape, part.to_layer});
    for (const format::Shape& shape : blob.shapes) model.shapes.push_back(read(shape));
    for (const format::Note& note : blob.notes) model.notes.push_back({std::string(note.text), note.position});
    model.volumes = read_volumes(blob, model);
    model.format_version = blob.format_version;
    return model;
}

}  // namespace navbake::blob
