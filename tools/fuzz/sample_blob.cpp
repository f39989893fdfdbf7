// A small blob with every kind of record, built afresh so that it follows the format as that changes.

#include "blob/write.hpp"
#include "targets.hpp"

namespace navbake::fuzz {
namespace {

using Ids = std::vector<std::uint32_t>;

blob::Layer layer_of(LayerKind kind, blob::Piece piece) {
    blob::Layer layer{.name = name_of(kind), .kind = kind, .bounds = {{0, 0, 0}, {16, 8, 8}}};
    const RegionId second_frame = piece.size();
    layer.pieces.push_back(std::move(piece));
    layer.frames = {{}, {Transform::translation({8, 0, 0})}};
    layer.link_names = {"ladder"};
    layer.joins = {{1, second_frame, {7, 0, 1}, {7, 0, 2}, {9, 0, 1}, {9, 0, 2}, JoinKind::authored, 1, 1}};
    layer.removed = {second_frame + 1};
    return layer;
}

blob::Layer flight() {
    blob::Piece piece{.boxes = {{{0, 0, 0}, {4, 8, 8}}, {{4, 0, 0}, {8, 4, 4}}}, .areas = {0, 1}};
    piece.cuts.add(std::vector<Cut>{{700, pack_normal({0, 1, 1})}});
    piece.cuts.close();
    for (const Ids& links : {Ids{1}, Ids{0}}) piece.links.add(links);
    blob::Layer layer = layer_of(LayerKind::fly, std::move(piece));
    layer.seams = {{1, 2}, {2, 1}};
    layer.open_outside = true;
    return layer;
}

blob::Layer ground() {
    blob::Piece piece{.vertices = {{0, 0, 0}, {0, 0, 8}, {8, 0, 8}, {8, 0, 0}}, .normals = {0, 3}, .areas = {1, 0}};
    for (const Ids& corners : {Ids{0, 1, 2}, Ids{0, 2, 3}}) piece.corners.add(corners);
    for (const Ids& links : {Ids{kNoRegion, kNoRegion, 1}, Ids{0, kNoRegion, kNoRegion}}) piece.links.add(links);
    piece.detail_points.add(std::vector<Int3>{{2, 1, 6}});
    piece.detail_triangles.add(std::vector<DetailTriangle>{{0, 1, 3}, {1, 2, 3}, {2, 0, 3}});
    piece.detail_points.close();
    piece.detail_triangles.close();
    return layer_of(LayerKind::walk, std::move(piece));
}

blob::Layer waypoints() {
    blob::Piece piece{.vertices = {{1, 0, 1}, {7, 0, 1}, {4, 0, 4}}};
    for (const Ids& links : {Ids{1, 2}, Ids{0, 2}, Ids{0, 1}}) piece.links.add(links);
    return layer_of(LayerKind::graph, std::move(piece));
}

}  // namespace

std::string sample_blob() {
    return blob::write({.settings = "cell = 1\n",
                        .areas = {{"default"}, {"water", 2}},
                        .layers = {flight(), ground(), waypoints()},
                        .parts = {{"crate", 0}},
                        .shapes = {{box_triangles({{}, {1, 1, 1}}), std::vector<std::uint8_t>(12)}},
                        .notes = {{"a note", Vec3{1, 2, 3}}}});
}

}  // namespace navbake::fuzz
