#include "format/blob.hpp"

#include <bit>
#include <cstring>

#include "format/checksum.hpp"
#include "format/fields.hpp"
#include "format/validate.hpp"

namespace navbake::format {
namespace {

static_assert(std::endian::native == std::endian::little, "records are read in place");
static_assert(sizeof(Transform) == 96 && sizeof(Box) == 48, "they are read as the schema's Transform and Bounds");

/// FlatBuffers' offsets are signed.
constexpr std::size_t kMostBytes = INT32_MAX;

struct StoredFrame {
    Transform to_layer;
    std::uint32_t piece, first_region, part;
    std::uint8_t derived;
};

struct StoredAgent {
    double radius, height, climb, slope, cell, cell_height;
};

Numbers view(const Table<fields::Numbers>& numbers) {
    using enum fields::Numbers;
    const auto of = [](auto items) { return Numbers{items.data(), std::uint32_t(items.size()), sizeof items[0]}; };
    if (numbers.place(u8)) return of(numbers.records<std::uint8_t>(u8));
    if (numbers.place(u16)) return of(numbers.records<std::uint16_t>(u16));
    if (numbers.place(u32)) return of(numbers.records<std::uint32_t>(u32));
    return {};
}

template <class Field>
Numbers numbers(const Table<Field>& table, Field field) {
    return view(table.template table<fields::Numbers>(field));
}

Piece view(const Table<fields::Piece>& piece) {
    using enum fields::Piece;
    return {.regions = piece.get<std::uint32_t>(regions),
            .boxes = piece.records<StoredBox>(boxes),
            .cut_starts = numbers(piece, cut_starts),
            .cuts = piece.records<Cut>(cuts),
            .vertices = piece.records<StoredPoint>(vertices),
            .corner_starts = numbers(piece, corner_starts),
            .corners = numbers(piece, corners),
            .detail_point_starts = numbers(piece, detail_point_starts),
            .detail_triangle_starts = numbers(piece, detail_triangle_starts),
            .detail_points = piece.records<StoredPoint>(detail_points),
            .detail_triangles = piece.records<DetailTriangle>(detail_triangles),
            .normals = numbers(piece, normals),
            .areas = numbers(piece, areas),
            .normal_palette = piece.records<PackedNormal>(normal_palette),
            .link_offsets = numbers(piece, link_offsets),
            .link_counts = numbers(piece, link_counts),
            .links = numbers(piece, links),
            .index = piece.records<StoredBox>(index),
            .index_leaf = piece.get<std::uint8_t>(index_leaf, 4),
            .bearings = piece.records<LandmarkDistances>(bearings)};
}

Area view(const Table<fields::Area>& area) {
    using enum fields::Area;
    return {area.text(name), area.get<float>(cost, 1)};
}

Part view(const Table<fields::Part>& part) {
    using enum fields::Part;
    return {part.text(name), part.get<std::int32_t>(shape, -1), part.get<Transform>(to_layer)};
}

Note view(const Table<fields::Note>& note) {
    using enum fields::Note;
    return {note.text(text), note.get<Vec3>(position)};
}

AreaVolume view(const Table<fields::AreaVolume>& volume) {
    using enum fields::AreaVolume;
    return {volume.text(name), volume.get<std::uint8_t>(area), volume.get<Box>(bounds)};
}

Occluders view(const Table<fields::Occluders>& occluders) {
    using enum fields::Occluders;
    if (!occluders) return {};
    return {occluders.get<Transform>(to_layer).inverse(), occluders.records<StoredPoint>(vertices),
            numbers(occluders, corners), occluders.records<StoredBox>(groups)};
}

Clusters view(const Table<fields::Clusters>& clusters) {
    using enum fields::Clusters;
    return {.run_starts = clusters.records<std::uint32_t>(run_starts),
            .runs_before = numbers(clusters, runs_before),
            .of_run = numbers(clusters, of_run),
            .regions = numbers(clusters, regions),
            .border_starts = numbers(clusters, border_starts),
            .borders = clusters.records<StoredBorder>(borders)};
}

Shape view(const Table<fields::Shape>& shape) {
    using enum fields::Shape;
    return {.origin = shape.get<Vec3>(origin),
            .vertices = shape.records<std::array<float, 3>>(vertices),
            .corners = numbers(shape, corners),
            .areas = numbers(shape, areas),
            .volumes = shape.records<Volume>(volumes),
            .object_starts = numbers(shape, object_starts),
            .hollow = shape.flag(hollow)};
}

template <class Inner>
auto view_all(const Table<fields::Blob>& root, fields::Blob field) {
    std::vector<decltype(view(root.table<Inner>(field)))> views;
    for (std::size_t i = 0, count = root.count(field); i < count; ++i)
        views.push_back(view(root.table<Inner>(field, i)));
    return views;
}

bool view_frames(const Table<fields::Layer>& stored, Layer& layer) {
    const std::size_t piece_count = stored.count(fields::Layer::pieces);
    for (const StoredFrame& placed : stored.records<StoredFrame>(fields::Layer::frames)) {
        if (placed.piece >= piece_count || placed.first_region != layer.id_count) return false;
        Frame frame{.piece = view(stored.table<fields::Piece>(fields::Layer::pieces, placed.piece)),
                    .to_layer = placed.to_layer,
                    .first_region = layer.id_count,
                    .first_corner = layer.corner_count,
                    .piece_index = placed.piece,
                    .part = placed.part,
                    .derived = placed.derived != 0};
        if (frame.piece.index.empty() || frame.piece.regions > kMaxRegions - layer.id_count ||
            frame.piece.corners.size > kMaxRegions - layer.corner_count) {
            return false;
        }
        frame.to_lattice = frame.to_layer.inverse();
        frame.bounds = frame.to_layer(to_box(frame.piece.index.back().value()));
        layer.id_count += frame.piece.regions;
        layer.corner_count += frame.piece.corners.size;
        layer.frames.push_back(frame);
    }
    return !layer.frames.empty();
}

bool view_layer(const Table<fields::Layer>& stored, const Blob& blob, Layer& layer) {
    using enum fields::Layer;
    const auto body = stored.get<StoredAgent>(agent);
    layer = {.name = stored.text(name),
             .kind = stored.get<LayerKind>(kind),
             .agent = {body.radius, body.height, body.climb, body.slope, body.cell, body.cell_height,
                       stored.find<double>(gap), stored.find<double>(ledge_margin)},
             .up = blob.up,
             .bounds = stored.get<Box>(bounds),
             .open_outside = stored.flag(open_outside),
             .areas = blob.areas,
             .seams = stored.records<Seam>(seams),
             .joins = stored.records<StoredJoin>(joins),
             .components = numbers(stored, components),
             .component_count = stored.get<std::uint32_t>(component_count),
             // Format 1 measured from corner to corner, which is too long for a bound.
             .landmark_step = blob.format_version > 1 ? stored.get<float>(landmark_step) : 0,
             .volumes = blob.volumes,
             .zones = {numbers(stored, zones), numbers(stored, join_zones), numbers(stored, zone_starts),
                       numbers(stored, zone_marks)},
             .volume_costs = stored.records<float>(volume_costs),
             .link_costs = stored.records<float>(link_costs),
             .kind_costs = stored.records<float>(kind_costs),
             .jumps = {stored.get<double>(jump_down), stored.get<double>(jump_across), stored.get<double>(mantle)},
             .join_clearances = numbers(stored, join_clearances),
             .occluders = view(stored.table<fields::Occluders>(occluders)),
             .spacing = stored.get<float>(spacing),
             .barriers = stored.records<StoredBarrier>(barriers),
             .link_markers = stored.records<StoredJoin>(link_markers),
             .hazards = stored.records<StoredHazard>(hazards),
             .clusters = view(stored.table<fields::Clusters>(clusters))};
    const std::span<const float> costs = stored.records<float>(area_costs);
    if (layer.kind > LayerKind::graph || costs.size() > layer.areas.size()) return false;
    for (std::size_t i = 0; i < costs.size(); ++i) layer.areas[i].cost = costs[i];
    if (const auto under = stored.table<fields::Layer>(surface)) {
        const auto floor = std::make_shared<Layer>();
        const bool is_in_place = layer.kind == LayerKind::graph && under.get<LayerKind>(kind) == LayerKind::walk;
        if (!is_in_place || !view_layer(under, blob, *floor)) return false;
        layer.surface = floor;
    }
    for (std::size_t i = 0, count = stored.count(link_names); i < count; ++i)
        layer.link_names.push_back(stored.text(link_names, i));
    return view_frames(stored, layer);
}

OpenError check_header(std::span<const std::byte> source, Checks checks) {
    if (source.size() < 8 || std::memcmp(source.data() + 4, "NAVB", 4) != 0) return OpenError::not_a_blob;
    if (reinterpret_cast<std::uintptr_t>(source.data()) % 8 != 0) return OpenError::misaligned;
    const std::optional<std::size_t> offset = checksum_offset(source);
    if (!offset || source.size() >= kMostBytes) return OpenError::cut_short;

    Bytes bytes(source);
    const Table<fields::Blob> root = fields::root_of(bytes);
    if (checks == Checks::all && root.get<std::uint32_t>(fields::Blob::checksum) != checksum(source, *offset))
        return OpenError::wrong_checksum;
    if (root.get<std::uint32_t>(fields::Blob::format_version) > kFormatVersion) return OpenError::newer_format;
    return root.get<std::uint32_t>(fields::Blob::size) == source.size() ? OpenError::none : OpenError::cut_short;
}

}  // namespace

const char* describe(OpenError error) {
    switch (error) {
        case OpenError::none: return "no error";
        case OpenError::not_a_blob: return "not a navbake blob; name a .nav file that bake or merge wrote";
        case OpenError::misaligned: return "the blob's bytes are not aligned to 8; copy them to aligned memory";
        case OpenError::cut_short: return "the blob is cut short or damaged; bake it again";
        case OpenError::wrong_checksum:
            return "the blob is cut short or damaged (its checksum is wrong); bake it again";
        case OpenError::newer_format: return "the blob has a newer format than this navbake reads; upgrade navbake";
        case OpenError::malformed: break;
    }
    return "the blob is damaged (a record or an index is out of range); bake it again";
}

OpenError Blob::open(std::span<const std::byte> source, Checks checks) {
    *this = {};
    if (const OpenError error = check_header(source, checks); error != OpenError::none) return error;

    using Field = fields::Blob;
    Bytes stored(source);
    const Table<Field> root = fields::root_of(stored);
    Blob blob{.bytes = source,
              .format_version = root.get<std::uint32_t>(Field::format_version),
              .up = root.get(Field::up, Axis::y),
              .settings = root.text(Field::settings),
              .areas = view_all<fields::Area>(root, Field::areas),
              .parts = view_all<fields::Part>(root, Field::parts),
              .shapes = view_all<fields::Shape>(root, Field::shapes),
              .notes = view_all<fields::Note>(root, Field::notes),
              .volumes = view_all<fields::AreaVolume>(root, Field::volumes)};
    for (std::size_t i = 0, count = root.count(Field::layers); i < count; ++i) {
        Layer layer;
        if (!view_layer(root.table<fields::Layer>(Field::layers, i), blob, layer)) return OpenError::malformed;
        blob.layers.push_back(std::move(layer));
    }
    if (stored.is_malformed() || blob.up > Axis::z) return OpenError::malformed;
    if (checks == Checks::all && !is_valid(blob)) return OpenError::malformed;
    *this = std::move(blob);
    return OpenError::none;
}

const Layer* Blob::find_layer(std::string_view name) const {
    const auto found =
        std::find_if(layers.begin(), layers.end(), [&](const Layer& layer) { return layer.name == name; });
    return found == layers.end() ? nullptr : &*found;
}

}  // namespace navbake::format
