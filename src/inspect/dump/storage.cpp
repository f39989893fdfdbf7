#include "inspect/dump/sections.hpp"

#include <set>

namespace navbake::inspect {
namespace {

/// A transform of twelve doubles and three indices, padded to eight bytes.
constexpr std::size_t kFrameBytes = 112;

void add(std::vector<Section>& sections, const char* name, std::size_t bytes) {
    if (bytes == 0) return;
    for (Section& section : sections) {
        if (std::string_view(section.name) != name) continue;
        section.bytes += bytes;
        return;
    }
    sections.push_back({name, bytes});
}

std::size_t surplus(std::size_t plain, std::size_t stored) { return plain - std::min(plain, stored); }

void add_piece(LayerStorage& storage, const format::Piece& piece, LayerKind kind) {
    std::vector<Section>& sections = storage.sections;
    const std::size_t normal_bytes = piece.normals.bytes() + piece.normal_palette.size_bytes();
    add(sections, "boxes", piece.boxes.size_bytes());
    add(sections, "cuts", piece.cut_starts.bytes() + piece.cuts.size_bytes());
    add(sections, "vertices", piece.vertices.size_bytes());
    add(sections, "corners", piece.corner_starts.bytes() + piece.corners.bytes());
    add(sections, "detail", piece.detail_point_starts.bytes() + piece.detail_points.size_bytes());
    add(sections, "detail", piece.detail_triangle_starts.bytes() + piece.detail_triangles.size_bytes());
    add(sections, "normals", normal_bytes);
    add(sections, "areas", piece.areas.bytes());
    add(sections, "link_runs", piece.link_offsets.bytes() + piece.link_counts.bytes());
    add(sections, "links", piece.links.bytes());
    add(sections, "index", piece.index.size_bytes());
    add(sections, "landmarks", piece.bearings.size_bytes());

    std::size_t entries = 0;
    for (std::uint32_t region = 0; region < piece.regions; ++region) entries += piece.link_counts[region];
    storage.link_entries += entries;
    storage.stored_link_entries += piece.links.size;
    storage.link_bytes_saved += surplus(entries, piece.links.size) * piece.links.width;

    if (kind != LayerKind::fly) storage.normals += piece.regions;
    storage.palette_entries += piece.normal_palette.size();
    if (!piece.normal_palette.empty()) {
        storage.palette_bytes_saved += surplus(piece.regions * sizeof(PackedNormal), normal_bytes);
    }
}

void add_annotations(std::vector<Section>& sections, const format::Layer& layer) {
    const format::Zones& zones = layer.zones;
    const format::Occluders& occluders = layer.occluders;
    add(sections, "zones",
        zones.of_region.bytes() + zones.of_join.bytes() + zones.starts.bytes() + zones.marks.bytes());
    add(sections, "costs",
        layer.volume_costs.size_bytes() + layer.link_costs.size_bytes() + layer.kind_costs.size_bytes());
    add(sections, "clearances", layer.join_clearances.bytes());
    add(sections, "occluders",
        occluders.vertices.size_bytes() + occluders.corners.bytes() + occluders.groups.size_bytes());
    add(sections, "barriers", layer.barriers.size_bytes());
    add(sections, "hazards", layer.hazards.size_bytes());
    const format::Clusters& clusters = layer.clusters;
    add(sections, "clusters",
        clusters.run_starts.size_bytes() + clusters.runs_before.bytes() + clusters.of_run.bytes() +
            clusters.regions.bytes() + clusters.border_starts.bytes() + clusters.borders.size_bytes());
}

}  // namespace

std::size_t total_of(std::span<const Section> sections) {
    std::size_t total = 0;
    for (const Section& section : sections) total += section.bytes;
    return total;
}

LayerStorage storage_of(const format::Blob& blob, const format::Layer& layer) {
    LayerStorage storage;
    std::set<std::uint32_t> seen;
    for (const format::Frame& frame : layer.frames) {
        if (seen.insert(frame.piece_index).second) add_piece(storage, frame.piece, layer.kind);
    }
    storage.pieces = seen.size();
    add(storage.sections, "frames", layer.frames.size() * kFrameBytes);
    add(storage.sections, "seams", layer.seams.size_bytes());
    add(storage.sections, "joins", layer.joins.size_bytes());
    add(storage.sections, "components", layer.components.bytes());
    add_annotations(storage.sections, layer);
    if (layer.surface && blob.find_layer(layer.surface->name) == nullptr)
        add(storage.sections, "surface", total_of(storage_of(blob, *layer.surface).sections));
    return storage;
}

std::vector<Section> sections_of(const format::Blob& blob) {
    std::vector<Section> sections;
    for (const format::Layer& layer : blob.layers) add(sections, "layers", total_of(storage_of(blob, layer).sections));
    for (const format::Shape& shape : blob.shapes) {
        add(sections, "collision", shape.vertices.size_bytes() + shape.corners.bytes() + shape.areas.bytes());
    }
    for (const format::AreaVolume& volume : blob.volumes)
        add(sections, "volumes", volume.name.size() + sizeof(volume.bounds));
    add(sections, "settings", blob.settings.size());
    for (const format::Note& note : blob.notes) add(sections, "notes", note.text.size() + sizeof(note.position));
    add(sections, "tables", surplus(blob.bytes.size(), total_of(sections)));
    return sections;
}

}  // namespace navbake::inspect
