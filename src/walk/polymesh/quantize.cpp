#include "walk/polymesh/poly_mesh.hpp"

#include <map>
#include <unordered_map>

namespace navbake::walk {
namespace {

/// The step of a lattice in y, in metres, unless the frame is too high for that.
constexpr double kFinestHeight = 0.01;
/// Polygons go to frames by their lowest corners, in bins of this many steps. The rest of a lattice holds their extent.
constexpr int kBinSize = kLatticeMax - kMostLayerTiles * kTileSamples - 2;

struct FrameGroup {
    Box bounds;
    std::vector<std::uint32_t> polys;
};

std::map<Int3, FrameGroup> group_polys(const PolyMesh& mesh, const std::vector<bool>& kept, const GridSettings& grid) {
    std::vector<Box> boxes(mesh.polys.size());
    Box all;
    for (std::uint32_t index = 0; index < boxes.size(); ++index) {
        if (!kept[index]) continue;
        boxes[index] = mesh.bounds(mesh.polys[index]);
        all.add(boxes[index]);
    }
    const Vec3 step{1, kFinestHeight * grid.scale, 1};
    std::map<Int3, FrameGroup> groups;
    for (std::uint32_t index = 0; index < boxes.size(); ++index) {
        if (!kept[index]) continue;
        Int3 bin;
        for (int axis = 0; axis < 3; ++axis) {
            if (all.size()[axis] / step[axis] < kLatticeMax - 2) continue;
            bin[axis] = floor_to_int((boxes[index].lo[axis] - all.lo[axis]) / step[axis] / kBinSize);
        }
        groups[bin].bounds.add(boxes[index]);
        groups[bin].polys.push_back(index);
    }
    return groups;
}

class PieceQuantizer {
public:
    PieceQuantizer(const PolyMesh& mesh, const Box& bounds, const GridSettings& grid) : mesh_(mesh), grid_(grid) {
        while (bounds.size().y / step_ >= kLatticeMax - 2) step_ *= 2;
        origin_ = {std::round(bounds.lo.x), std::floor(bounds.lo.y / step_) * step_, std::round(bounds.lo.z)};
    }

    [[nodiscard]] Transform to_layer() const {
        return Transform::translation(grid_.to_metres(origin_)) *
               Transform::scaling({grid_.sample_size, step_, grid_.sample_size});
    }

    /// Adds all but the polygon's links.
    void add(const Poly& poly) {
        Polygon outline;
        for (const std::uint32_t corner : poly.corners) {
            const auto [entry, is_new] = vertex_of_.try_emplace(corner, std::uint32_t(piece.vertices.size()));
            if (is_new) piece.vertices.push_back(to_lattice(mesh_.vertices[corner]));
            piece.corners.items.push_back(entry->second);
            outline.push(grid_.to_metres(mesh_.vertices[corner] - origin_));
        }
        piece.corners.close();
        for (const DetailPoint& point : poly.detail.points) {
            const Int3 at = to_lattice(point.at);
            piece.detail_points.items.push_back(point.edge < 0 ? at : Int3{kOnEdge + point.edge, at.y, point.fraction});
        }
        piece.detail_points.close();
        piece.detail_triangles.add(poly.detail.triangles);
        piece.normals.push_back(pack_normal(outline.area_normal()));
        piece.areas.push_back(poly.area);
    }

    blob::Piece piece;

private:
    [[nodiscard]] Int3 to_lattice(Vec3 p) const {
        p -= origin_;
        return {round_to_int(p.x), round_to_int(p.y / step_), round_to_int(p.z)};
    }

    const PolyMesh& mesh_;
    const GridSettings& grid_;
    double step_ = kFinestHeight * grid_.scale;
    Vec3 origin_;
    std::unordered_map<std::uint32_t, std::uint32_t> vertex_of_;
};

}  // namespace

blob::Layer quantize(const PolyMesh& mesh, const std::vector<bool>& kept, const GridSettings& grid) {
    const std::map<Int3, FrameGroup> groups = group_polys(mesh, kept, grid);
    std::vector<RegionId> region_of(mesh.polys.size(), kNoRegion);
    RegionId regions = 0;
    for (const auto& [bin, group] : groups) {
        for (const std::uint32_t poly : group.polys) region_of[poly] = regions++;
    }

    blob::Layer layer;
    for (const auto& [bin, group] : groups) {
        PieceQuantizer builder(mesh, group.bounds, grid);
        const RegionId first = region_of[group.polys.front()], last = region_of[group.polys.back()];
        for (const std::uint32_t index : group.polys) {
            const Poly& poly = mesh.polys[index];
            builder.add(poly);
            if (const blob::Marks& marks = mesh.marks[poly.layer_region]; !marks.empty())
                layer.marks[region_of[index]] = marks;
            for (std::size_t edge = 0; edge < poly.corners.size(); ++edge) {
                const RegionId beyond = poly.neighbours[edge] == kNone ? kNoRegion : region_of[poly.neighbours[edge]];
                const bool in_piece = beyond >= first && beyond <= last;
                builder.piece.links.items.push_back(in_piece ? beyond - first : kNoRegion);
                if (in_piece || beyond == kNoRegion) continue;
                const Vec3 a = grid.to_metres(mesh.vertices[poly.corners[edge]]);
                const Vec3 b = grid.to_metres(mesh.vertices[poly.corner_after(edge)]);
                layer.joins.push_back({region_of[index], beyond, a, b, a, b, JoinKind::portal});
            }
            builder.piece.links.close();
        }
        layer.frames.push_back({builder.to_layer(), std::uint32_t(layer.pieces.size())});
        layer.pieces.push_back(std::move(builder.piece));
        layer.bounds.add(Box{grid.to_metres(group.bounds.lo), grid.to_metres(group.bounds.hi)});
    }
    for (Join join : mesh.joins) {
        join.from = region_of[join.from];
        join.to = region_of[join.to];
        if (join.from != kNoRegion && join.to != kNoRegion) layer.joins.push_back(join);
    }
    return layer;
}

}  // namespace navbake::walk
