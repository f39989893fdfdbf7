#include "format/blob.hpp"

#include <navbake_generated.h>

#include <bit>
#include <cstring>

#include "format/checksum.hpp"
#include "format/validate.hpp"

namespace navbake::format {
namespace {

static_assert(std::endian::native == std::endian::little, "records are read in place");

Vec3 view(const fb::Vec3d& v) { return {v.x(), v.y(), v.z()}; }
Transform view(const fb::Transform& t) { return {view(t.x()), view(t.y()), view(t.z()), view(t.origin())}; }
std::string_view view(const flatbuffers::String* text) {
    return text != nullptr ? std::string_view(text->c_str(), text->size()) : "";
}

template <class Record, class Stored>
std::span<const Record> records(const flatbuffers::Vector<Stored>* vector) {
    static_assert(sizeof(Record) == sizeof(std::remove_pointer_t<Stored>));
    if (vector == nullptr) return {};
    return {reinterpret_cast<const Record*>(vector->Data()), vector->size()};
}

Numbers view(const fb::Numbers* numbers) {
    if (numbers == nullptr) return {};
    if (const auto* v = numbers->u8()) return {v->Data(), v->size(), 1};
    if (const auto* v = numbers->u16()) return {v->Data(), v->size(), 2};
    if (const auto* v = numbers->u32()) return {v->Data(), v->size(), 4};
    return {};
}

Piece view(const fb::Piece& piece) {
    return {.regions = piece.regions(),
            .boxes = records<StoredBox>(piece.boxes()),
            .cut_starts = view(piece.cut_starts()),
            .cuts = records<Cut>(piece.cuts()),
            .vertices = records<StoredPoint>(piece.vertices()),
            .corner_starts = view(piece.corner_starts()),
            .corners = view(piece.corners()),
            .detail_point_starts = view(piece.detail_point_starts()),
            .detail_triangle_starts = view(piece.detail_triangle_starts()),
            .detail_points = records<StoredPoint>(piece.detail_points()),
            .detail_triangles = records<DetailTriangle>(piece.detail_triangles()),
            .normals = view(piece.normals()),
            .areas = view(piece.areas()),
            .normal_palette = records<PackedNormal>(piece.normal_palette()),
            .link_offsets = view(piece.link_offsets()),
            .link_counts = view(piece.link_counts()),
            .links = view(piece.links()),
            .index = records<StoredBox>(piece.index()),
            .index_leaf = piece.index_leaf(),
            .bearings = records<LandmarkDistances>(piece.bearings())};
}

Area view(const fb::Area& area) { return {view(area.name()), area.cost()}; }
Part view(const fb::Part& part) { return {view(part.name()), part.shape(), view(*part.to_layer())}; }
Note view(const fb::Note& note) { return {view(note.text()), view(*note.position())}; }
Box view(const fb::Bounds& bounds) { return {view(bounds.lo()), view(bounds.hi())}; }
AreaVolume view(const fb::AreaVolume& volume) { return {view(volume.name()), volume.area(), view(*volume.bounds())}; }

Occluders view(const fb::Occluders* occluders) {
    if (occluders == nullptr) return {};
    return {view(*occluders->to_layer()).inverse(), records<StoredPoint>(occluders->vertices()),
            view(occluders->corners()), records<StoredBox>(occluders->groups())};
}

Clusters view(const fb::Clusters* clusters) {
    if (clusters == nullptr) return {};
    return {.run_starts = records<std::uint32_t>(clusters->run_starts()),
            .runs_before = view(clusters->runs_before()),
            .of_run = view(clusters->of_run()),
            .regions = view(clusters->regions()),
            .border_starts = view(clusters->border_starts()),
            .borders = records<StoredBorder>(clusters->borders())};
}

Shape view(const fb::Shape& shape) {
    return {view(*shape.origin()),
            records<std::array<float, 3>>(shape.vertices()),
            view(shape.corners()),
            view(shape.areas()),
            records<Volume>(shape.volumes()),
            view(shape.object_starts()),
            shape.hollow()};
}

template <class View, class Table>
void view_all(const flatbuffers::Vector<flatbuffers::Offset<Table>>* tables, std::vector<View>& views) {
    if (tables == nullptr) return;
    for (const Table* table : *tables) views.push_back(view(*table));
}

/// The verifier aligns vectors to four bytes only.
template <class Struct>
bool is_aligned(const Struct* record) {
    return reinterpret_cast<std::uintptr_t>(record) % 8 == 0;
}

bool view_layer(const fb::Layer& stored, const Blob& blob, Layer& layer) {
    if (stored.kind() > fb::Kind::MAX || !is_aligned(stored.frames()->Data())) return false;
    const fb::Agent& agent = *stored.agent();
    layer = {.name = view(stored.name()),
             .kind = LayerKind(stored.kind()),
             .agent = {.radius = agent.radius(),
                       .height = agent.height(),
                       .climb = agent.climb(),
                       .slope = agent.slope(),
                       .cell = agent.cell(),
                       .cell_height = agent.cell_height(),
                       .gap = stored.gap(),
                       .ledge_margin = stored.ledge_margin()},
             .up = blob.up,
             .bounds = view(*stored.bounds()),
             .open_outside = stored.open_outside(),
             .areas = blob.areas,
             .seams = records<Seam>(stored.seams()),
             .joins = records<StoredJoin>(stored.joins()),
             .components = view(stored.components()),
             .component_count = stored.component_count(),
             // Format 1 measured from corner to corner, which is too long for a bound.
             .landmark_step = blob.format_version > 1 ? stored.landmark_step() : 0,
             .volumes = blob.volumes,
             .zones = {view(stored.zones()), view(stored.join_zones()), view(stored.zone_starts()),
                       view(stored.zone_marks())},
             .volume_costs = records<float>(stored.volume_costs()),
             .link_costs = records<float>(stored.link_costs()),
             .kind_costs = records<float>(stored.kind_costs()),
             .jumps = {.down = stored.jump_down(), .across = stored.jump_across(), .mantle = stored.mantle()},
             .join_clearances = view(stored.join_clearances()),
             .occluders = view(stored.occluders()),
             .spacing = stored.spacing(),
             .barriers = records<StoredBarrier>(stored.barriers()),
             .link_markers = records<StoredJoin>(stored.link_markers()),
             .hazards = records<StoredHazard>(stored.hazards()),
             .clusters = view(stored.clusters())};
    const std::span<const float> area_costs = records<float>(stored.area_costs());
    if (area_costs.size() > layer.areas.size()) return false;
    for (std::size_t i = 0; i < area_costs.size(); ++i) layer.areas[i].cost = area_costs[i];
    if (const fb::Layer* under = stored.surface()) {
        const auto surface = std::make_shared<Layer>();
        const bool is_in_place = layer.kind == LayerKind::graph && under->kind() == fb::Kind::Walk;
        if (!is_in_place || !view_layer(*under, blob, *surface)) return false;
        layer.surface = surface;
    }
    if (stored.link_names() != nullptr) {
        for (const flatbuffers::String* name : *stored.link_names()) layer.link_names.push_back(view(name));
    }
    for (const fb::Frame* placed : *stored.frames()) {
        if (placed->piece() >= stored.pieces()->size() || placed->first_region() != layer.id_count) return false;
        Frame frame{.piece = view(*stored.pieces()->Get(placed->piece())),
                    .to_layer = view(placed->to_layer()),
                    .first_region = layer.id_count,
                    .first_corner = layer.corner_count,
                    .piece_index = placed->piece(),
                    .part = placed->part(),
                    .derived = placed->derived()};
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

OpenError check_bytes(std::span<const std::byte> bytes, Checks checks) {
    if (bytes.size() < 8 || !fb::BlobBufferHasIdentifier(bytes.data())) return OpenError::not_a_blob;
    if (!is_aligned(bytes.data())) return OpenError::misaligned;
    const std::optional<std::size_t> offset = checksum_offset(bytes);
    if (!offset || bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) return OpenError::cut_short;

    if (checks == Checks::all) {
        std::uint32_t stored = 0;
        std::memcpy(&stored, bytes.data() + *offset, sizeof stored);
        if (stored != checksum(bytes, *offset)) return OpenError::wrong_checksum;
        flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), 16,
                                       static_cast<flatbuffers::uoffset_t>(bytes.size()));
        if (!fb::VerifyBlobBuffer(verifier)) return OpenError::malformed;
    }
    const fb::Blob& root = *fb::GetBlob(bytes.data());
    if (root.format_version() > kFormatVersion) return OpenError::newer_format;
    return root.size() == bytes.size() ? OpenError::none : OpenError::cut_short;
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
    if (const OpenError error = check_bytes(source, checks); error != OpenError::none) return error;

    const fb::Blob& root = *fb::GetBlob(source.data());
    if (root.up() > fb::Axis::MAX) return OpenError::malformed;
    Blob blob{.bytes = source,
              .format_version = root.format_version(),
              .up = Axis(root.up()),
              .settings = view(root.settings())};
    view_all(root.areas(), blob.areas);
    view_all(root.parts(), blob.parts);
    view_all(root.shapes(), blob.shapes);
    view_all(root.notes(), blob.notes);
    view_all(root.volumes(), blob.volumes);
    for (const fb::Layer* stored : *root.layers()) {
        Layer layer;
        if (!view_layer(*stored, blob, layer)) return OpenError::malformed;
        blob.layers.push_back(std::move(layer));
    }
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
