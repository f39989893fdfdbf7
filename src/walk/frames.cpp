#include "walk/frames.hpp"

#include <map>
#include <unordered_map>

namespace navbake::walk {
namespace {

constexpr double kFinestHeight = 0.01;
/// Facets are dealt to frames by their lowest corners, in blocks this large. The rest of a lattice holds their extent.
constexpr int kBlock = kLatticeMax - kMostSlabTiles * kTileDots - 2;

struct Group {
    Box bounds;
    std::vector<std::uint32_t> facets;
};

std::map<Int3, Group> group_facets(const Mesh& mesh, const std::vector<bool>& stay) {
    std::vector<Box> boxes(mesh.facets.size());
    Box all;
    for (std::uint32_t index = 0; index < boxes.size(); ++index) {
        if (!stay[index]) continue;
        boxes[index] = mesh.outline(mesh.facets[index]).bounds();
        for (const DetailPoint& point : mesh.facets[index].detail_points) boxes[index].add(point.at);
        all.add(boxes[index]);
    }
    const Vec3 step{1, kFinestHeight, 1};
    std::map<Int3, Group> groups;
    for (std::uint32_t index = 0; index < boxes.size(); ++index) {
        if (!stay[index]) continue;
        Int3 block;
        for (int axis = 0; axis < 3; ++axis) {
            if (all.size()[axis] / step[axis] < kLatticeMax - 2) continue;
            block[axis] = floor_to_int((boxes[index].lo[axis] - all.lo[axis]) / step[axis] / kBlock);
        }
        groups[block].bounds.add(boxes[index]);
        groups[block].facets.push_back(index);
    }
    return groups;
}

class PieceBuilder {
public:
    PieceBuilder(const Mesh& mesh, const Box& bounds, const Gait& gait) : mesh_(mesh), gait_(gait) {
        while (bounds.size().y / step_ >= kLatticeMax - 2) step_ *= 2;
        origin_ = {std::round(bounds.lo.x), std::floor(bounds.lo.y / step_) * step_, std::round(bounds.lo.z)};
    }

    [[nodiscard]] Transform to_layer() const {
        return Transform::translation(gait_.to_metres(origin_)) * Transform::scaling({gait_.dot, step_, gait_.dot});
    }

    /// Adds all but the facet's links.
    void add(const Facet& facet) {
        Polygon outline;
        for (const std::uint32_t corner : facet.corners) {
            const auto [entry, is_new] = vertex_of_.try_emplace(corner, std::uint32_t(piece.vertices.size()));
            if (is_new) piece.vertices.push_back(to_lattice(mesh_.vertices[corner]));
            piece.corners.items.push_back(entry->second);
            outline.push(gait_.to_metres(mesh_.vertices[corner] - origin_));
        }
        piece.corners.close();
        for (const DetailPoint& point : facet.detail_points) {
            const Int3 at = to_lattice(point.at);
            piece.detail_points.items.push_back(point.edge < 0 ? at : Int3{kOnEdge + point.edge, at.y, point.fraction});
        }
        piece.detail_points.close();
        piece.detail_triangles.add(facet.detail_triangles);
        piece.normals.push_back(pack_normal(outline.area_normal()));
        piece.areas.push_back(facet.area);
    }

    blob::Piece piece;

private:
    [[nodiscard]] Int3 to_lattice(Vec3 p) const {
        p -= origin_;
        return {round_to_int(p.x), round_to_int(p.y / step_), round_to_int(p.z)};
    }

    const Mesh& mesh_;
    const Gait& gait_;
    double step_ = kFinestHeight;
    Vec3 origin_;
    std::unordered_map<std::uint32_t, std::uint32_t> vertex_of_;
};

}  // namespace

blob::Layer to_frames(const Mesh& mesh, const std::vector<bool>& stay, const Gait& gait) {
    const std::map<Int3, Group> groups = group_facets(mesh, stay);
    std::vector<RegionId> region_of(mesh.facets.size(), kNoRegion);
    RegionId regions = 0;
    for (const auto& [block, group] : groups) {
        for (const std::uint32_t facet : group.facets) region_of[facet] = regions++;
    }

    blob::Layer layer;
    for (const auto& [block, group] : groups) {
        PieceBuilder builder(mesh, group.bounds, gait);
        const RegionId first = region_of[group.facets.front()], last = region_of[group.facets.back()];
        for (const std::uint32_t index : group.facets) {
            const Facet& facet = mesh.facets[index];
            builder.add(facet);
            for (std::size_t edge = 0; edge < facet.corners.size(); ++edge) {
                const RegionId beyond = facet.neighbours[edge] == kNone ? kNoRegion : region_of[facet.neighbours[edge]];
                const bool in_piece = beyond >= first && beyond <= last;
                builder.piece.links.items.push_back(in_piece ? beyond - first : kNoRegion);
                if (in_piece || beyond == kNoRegion) continue;
                const Vec3 a = gait.to_metres(mesh.vertices[facet.corners[edge]]);
                const Vec3 b = gait.to_metres(mesh.vertices[facet.corner_after(edge)]);
                layer.joins.push_back({region_of[index], beyond, a, b, a, b, JoinKind::portal});
            }
            builder.piece.links.close();
        }
        layer.frames.push_back({builder.to_layer(), std::uint32_t(layer.pieces.size())});
        layer.pieces.push_back(std::move(builder.piece));
        layer.bounds.add(Box{gait.to_metres(group.bounds.lo), gait.to_metres(group.bounds.hi)});
    }
    for (Join join : mesh.joins) {
        join.from = region_of[join.from];
        join.to = region_of[join.to];
        if (join.from != kNoRegion && join.to != kNoRegion) layer.joins.push_back(join);
    }
    return layer;
}

}  // namespace navbake::walk
