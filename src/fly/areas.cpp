#include "fly/areas.hpp"

#include "blob/finish.hpp"
#include "blob/zones.hpp"
#include "fly/boxes.hpp"
#include "fly/lattice_volumes.hpp"
#include "fly/subdivide.hpp"
#include "support/parallel.hpp"

namespace navbake::fly {
namespace {

/// Those near a frame, in its lattice.
LatticeVolumes volumes_near(const blob::Layer& layer, const blob::Frame& frame,
                            std::span<const blob::AreaVolume> volumes) {
    const double radius = layer.agent.radius / length(frame.to_layer.x);
    const Box reach = frame.to_layer(to_box(bounds_of_boxes(layer.pieces[frame.piece].boxes)).grown(radius));
    const Transform to_lattice = frame.to_layer.inverse();
    std::vector<LatticeVolumes::Volume> near;
    for (std::uint32_t index = 0; index < volumes.size(); ++index) {
        if (!volumes[index].bounds.touches(reach)) continue;
        near.push_back({index});
        for (const Triangle& triangle : volumes[index].triangles) near.back().triangles.push_back(to_lattice(triangle));
    }
    return {std::move(near), radius};
}

}  // namespace

void split_at_volumes(blob::Layer& layer, std::size_t first_frame, std::span<const blob::AreaVolume> volumes) {
    if (volumes.empty()) return;
    subdivide_cells(layer, first_frame, [&](const blob::Frame& frame) -> CellDivider {
        return [&piece = layer.pieces[frame.piece], placed = volumes_near(layer, frame, volumes)](
                   std::uint32_t cell, std::vector<IntBox>& boxes) {
            boxes.push_back(piece.boxes[cell]);
            placed.split(boxes);
            return boxes.size() > 1;
        };
    });
}

void mark_cells(blob::Layer& layer, std::span<const blob::AreaVolume> volumes) {
    if (volumes.empty()) return;
    const std::vector<RegionId> firsts = blob::first_regions(layer);
    std::vector<bool> is_removed(firsts.back());
    for (const RegionId id : layer.removed) is_removed[id] = true;
    std::vector<int> placements(layer.pieces.size());
    for (const blob::Frame& frame : layer.frames) ++placements[frame.piece];

    for (std::size_t f = 0; f < layer.frames.size(); ++f) {
        const LatticeVolumes placed = volumes_near(layer, layer.frames[f], volumes);
        blob::Piece& piece = layer.pieces[layer.frames[f].piece];
        const auto marks = parallel_map(piece.size(), [&](std::size_t i) {
            return is_removed[firsts[f] + i] ? blob::Marks{} : placed.marks_of(piece.boxes[i]);
        });
        piece.areas.resize(piece.size());
        for (std::uint32_t i = 0; i < piece.size(); ++i) {
            if (marks[i].empty()) continue;
            layer.marks[firsts[f] + i] = marks[i];
            // A piece that is placed more than once keeps the types from its own bake.
            if (placements[layer.frames[f].piece] == 1) piece.areas[i] = blob::area_of(marks[i], volumes, 0);
        }
    }
}

}  // namespace navbake::fly
