#include "format/walk_polygon.hpp"
#include "sectors/stages.hpp"

namespace navbake::sectors {
namespace {

/// Gives each waypoint to the sector that has the surface under it. A sector has a frame for each of the whole bake's.
void add_waypoints(const format::Layer& whole, double size, CutLayer& cut) {
    const GroundLattice lattice(*whole.surface, size);
    std::map<Square, RegionId> counts;
    whole.for_each_region([&](const format::Region& node) {
        const Square square = lattice.square_at(waypoint(node));
        blob::Layer& layer = cut.sectors[square].layer;
        if (layer.frames.empty() || layer.frames.back().to_layer != node.frame.to_layer) {
            layer.frames.push_back({node.frame.to_layer, std::uint32_t(layer.pieces.size())});
            layer.pieces.emplace_back();
        }
        blob::Piece& piece = layer.pieces.back();
        piece.vertices.push_back(node.piece().vertices[node.index].value());
        piece.normals.push_back(node.piece().normal(node.index));
        piece.areas.push_back(node.area());
        layer.bounds.add(waypoint(node));
        cut.fragments.items.push_back({.square = square, .region = counts[square]++});
        cut.fragments.close();
    });
}

void add_links(const format::Layer& whole, const format::Region& node, CutLayer& cut) {
    const Fragment& own = cut.fragments[node.id()].front();
    SectorLayer& sector = cut.sectors[own.square];
    RegionId first = 0;
    auto piece = sector.layer.pieces.begin();
    for (; own.region >= first + piece->vertices.size(); ++piece) first += RegionId(piece->vertices.size());

    whole.for_each_neighbour(node, [&](const format::Region& next) {
        const Fragment& other = cut.fragments[next.id()].front();
        if (other.square != own.square) {
            const Vec3 a = waypoint(node), b = waypoint(next);
            if (own.square < other.square)
                sector.exits.push_back({{kNoRegion, kNoRegion, a, a, b, b, JoinKind::portal}});
        } else if (&next.frame == &node.frame) {
            piece->links.items.push_back(other.region - first);
        } else {
            sector.layer.seams.push_back({own.region, other.region});
        }
    });
    piece->links.close();
}

}  // namespace

CutLayer cut_waypoints(const format::Layer& whole, double size) {
    CutLayer cut;
    add_waypoints(whole, size, cut);
    whole.for_each_region([&](const format::Region& node) { add_links(whole, node, cut); });
    return cut;
}

}  // namespace navbake::sectors
