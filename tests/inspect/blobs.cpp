#include "inspect/blobs.hpp"

#include <map>

#include "blob/write.hpp"

namespace navbake::test {
namespace {

blob::Model model_of(LayerKind kind, blob::Piece piece, double step) {
    blob::Layer layer{.name = name_of(kind), .kind = kind, .agent = {.radius = 0.5, .cell = 0.25}};
    for (const Int3& vertex : piece.vertices) layer.bounds.add(to_vec(vertex) * step);
    for (const IntBox& box : piece.boxes) layer.bounds.add(to_box(box));
    layer.pieces.push_back(std::move(piece));
    layer.frames.push_back({Transform::scaling(Vec3::all(step))});
    return {.settings = "radius = 0.5\n", .areas = {{"default"}, {"water", 4}}, .layers = {layer}};
}

}  // namespace

blob::Model floor_plan(const std::vector<std::string>& rows) {
    std::map<Int3, RegionId> ids;
    for (int z = 0; z < int(rows.size()); ++z) {
        for (int x = 0; x < int(rows[z].size()); ++x) {
            if (rows[z][x] == '#' || rows[z][x] == '~') ids[{x, 0, z}] = 0;
        }
    }
    RegionId next = 0;
    for (auto& entry : ids) entry.second = next++;

    constexpr std::array<Int3, 4> kCorners{{{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}}};
    constexpr std::array<Int3, 4> kBeyond{{{-1, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, -1}}};
    blob::Piece piece;
    for (const auto& [square, id] : ids) {
        for (int edge = 0; edge < 4; ++edge) {
            const auto neighbour = ids.find(square + kBeyond[edge]);
            piece.corners.items.push_back(piece.vertices.size());
            piece.vertices.push_back(square + kCorners[edge]);
            piece.links.items.push_back(neighbour == ids.end() ? kNoRegion : neighbour->second);
        }
        piece.corners.close();
        piece.links.close();
        piece.areas.push_back(rows[square.z][square.x] == '~' ? 1 : 0);
    }
    return model_of(LayerKind::walk, piece, 2);
}

blob::Model flight_boxes(const std::vector<IntBox>& boxes) {
    blob::Piece piece{.boxes = boxes};
    for (const IntBox& box : boxes) {
        for (RegionId other = 0; other < boxes.size(); ++other) {
            const Int3 size = intersection(box, boxes[other]).size();
            const int wide_axes = int(size.x > 0) + int(size.y > 0) + int(size.z > 0);
            if (box.touches(boxes[other]) && wide_axes == 2) piece.links.items.push_back(other);
        }
        piece.links.close();
    }
    return model_of(LayerKind::fly, piece, 1);
}

blob::Model waypoint_row() {
    const blob::Piece piece{.vertices = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, .links = {{0, 1, 3, 4}, {1, 0, 2, 1}}};
    return model_of(LayerKind::graph, piece, 1);
}

blob::File file_of(const blob::Model& model) { return blob::File::of(blob::write(model)); }

}  // namespace navbake::test
