#include "runtime/overlay/submesh.hpp"

#include "geometry/components.hpp"

namespace navbake::runtime {
namespace {

Numbers view(const std::vector<std::uint32_t>& values) { return {values.data(), std::uint32_t(values.size()), 4}; }

}  // namespace

std::vector<StoredBox> index_over(std::vector<IntBox> level) {
    std::vector<StoredBox> index;
    do {
        std::vector<IntBox> above((level.size() + kIndexFanOut - 1) / kIndexFanOut);
        for (std::size_t i = 0; i < level.size(); ++i) above[i / kIndexFanOut].add(level[i]);
        for (const IntBox& box : above) index.push_back(stored(box));
        level = std::move(above);
    } while (level.size() > 1);
    return index;
}

Submesh::Submesh(const Layer& base_layer)
    : base(base_layer), layer(base_layer), zones(base.id_count), parts_(base.id_count), components_(base.id_count, 1) {
    layer.base = base.base != nullptr ? base.base : &base;

    base.for_each_region([&](const Region& region) {
        parts_[region.id()] = {region.id(), region.id() + 1};
        components_[region.id()] = 0;
        zones[region.id()] = base.zones.of_region[region.id()];
    });
}

ZoneId Submesh::near_volume(ZoneId zone, std::uint32_t volume) {
    if (layer.zones.any_mark(zone, [&](VolumeMark mark) { return mark.volume == volume; })) return zone;
    std::vector<std::uint32_t> codes{VolumeMark{volume}.code()};
    layer.zones.for_each_mark(zone, [&](VolumeMark mark) { codes.push_back(mark.code()); });
    std::ranges::sort(codes);

    if (zone_starts_.empty()) {
        for (std::uint32_t i = 0; i < std::max(base.zones.starts.size, 2U); ++i)
            zone_starts_.push_back(base.zones.starts[i]);
        for (std::uint32_t i = 0; i < zone_starts_.back(); ++i) zone_marks_.push_back(base.zones.marks[i]);
    }
    const auto [entry, is_new] = new_zones_.try_emplace(codes, ZoneId(zone_starts_.size() - 1));
    if (is_new) {
        zone_marks_.insert(zone_marks_.end(), codes.begin(), codes.end());
        zone_starts_.push_back(std::uint32_t(zone_marks_.size()));
        layer.zones.starts = view(zone_starts_);
        layer.zones.marks = view(zone_marks_);
    }
    return entry->second;
}

ZoneId Submesh::near_zone(ZoneId zone, ZoneId other) {
    base.zones.for_each_mark(other, [&](VolumeMark mark) { zone = near_volume(zone, mark.volume); });
    return zone;
}

void Submesh::extend(const Transform& to_layer) {
    pieces_.push_back({{.to_layer = to_layer, .to_lattice = to_layer.inverse(), .first_region = layer.id_count}});
    split_frame_ = nullptr;
    replacing_ = kNoRegion;
}

void Submesh::replace(const Region& whole) {
    if (split_frame_ != &whole.frame) extend(whole.frame.to_layer);
    split_frame_ = &whole.frame;
    pieces_.back().frame.part = whole.frame.part;
    replacing_ = whole.id();
    parts_[replacing_] = {layer.id_count, layer.id_count};
    components_[replacing_] = 1;
}

OverlayPiece& Submesh::add_part(const IntBox& bounds, std::uint8_t area, PackedNormal normal) {
    ++layer.id_count;
    zones.push_back(replacing_ != kNoRegion ? zones[replacing_] : 0);
    if (replacing_ != kNoRegion) parts_[replacing_].end = layer.id_count;
    OverlayPiece& piece = pieces_.back();
    piece.bounds.push_back(bounds);
    piece.areas.push_back(area);
    piece.normals.push_back(normal);
    return piece;
}

void Submesh::place_pieces() {
    layer.frames.resize(base.frames.size());
    layer.corner_count = base.corner_count;
    for (OverlayPiece& piece : pieces_) {
        if (piece.bounds.empty()) continue;
        if (piece.index.empty()) piece.index = index_over(piece.bounds);
        Frame frame = piece.frame;
        frame.piece = {.regions = std::uint32_t(piece.bounds.size()),
                       .boxes = piece.boxes,
                       .cut_starts = piece.cuts.empty() ? Numbers{} : view(piece.cut_starts),
                       .cuts = piece.cuts,
                       .vertices = piece.vertices,
                       .corner_starts = view(piece.corner_starts),
                       .normals = view(piece.normals),
                       .areas = view(piece.areas),
                       .index = piece.index,
                       .index_leaf = kIndexFanOut};
        frame.exact_corners = piece.corners;
        if (!piece.links.empty()) {
            frame.piece.corners = view(piece.corner_vertices);
            frame.piece.link_offsets = view(piece.corner_starts);
            frame.piece.link_counts = view(piece.link_counts);
            frame.piece.links = view(piece.links);
            frame.piece.bearings = piece.bearings;
        }
        frame.wholes = piece.wholes;
        frame.bounds = frame.to_layer(to_box(piece.index.back().value()));
        frame.first_corner = layer.corner_count;
        layer.corner_count += std::uint32_t(piece.corners.size());
        layer.frames.push_back(frame);
    }
    components_.resize(layer.id_count);
    layer.components = view(components_);
    if (base.zones.of_region.size > 0) layer.zones.of_region = view(zones);
    layer.component_count = 1;
}

void Submesh::finish() {
    std::sort(seams.begin(), seams.end());
    std::stable_sort(joins.begin(), joins.end(), [](const Join& a, const Join& b) { return a.from < b.from; });
    if (layer.kind == LayerKind::walk) {
        for (OverlayPiece& piece : pieces_) link_edges(piece, joins);
        std::erase_if(joins, [](const Join& join) { return join.to == kNoRegion; });
        place_pieces();
    }
    for (const MarkedJoin& join : joins) {
        stored_joins_.push_back({join.from, join.to, {}, join.name, join.kind, join.area});
        exact_joins_.push_back(join);
        join_zones_.push_back(join.zone);
        join_clearances_.push_back(join.clearance);
    }
    layer.zones.of_join = view(join_zones_);
    layer.join_clearances = view(join_clearances_);
    layer.seams = seams;
    layer.joins = stored_joins_;
    layer.exact_joins = exact_joins_;

    Components joined(layer.id_count);
    layer.for_each_region([&](const Region& region) {
        layer.for_each_neighbour(region, [&](const Region& next) { joined.join(region.id(), next.id()); });
    });
    for (const Join& join : joins) joined.join(join.from, join.to);
    const Components::Labels labels = joined.labels();
    for (RegionId id = 0; id < layer.id_count; ++id)
        components_[id] = components_[id] == 0 ? labels.of[id] : labels.count;
    layer.component_count = labels.count;

    // Point location passes over a frame that has no region left.
    for (Frame& frame : layer.frames) {
        const auto own = std::span(components_).subspan(frame.first_region, frame.piece.regions);
        if (std::ranges::count(own, labels.count) == std::ssize(own)) frame.bounds = {};
    }
}

Box kept_clear(const Layer& layer, const Box& obstacle) {
    Box clear = obstacle.grown(layer.agent.radius + kObstacleGap);
    if (layer.kind == LayerKind::fly) return clear;
    // A path may run a little above or below the surface, and the surface a little above the floor.
    clear.lo.y = obstacle.lo.y - layer.agent.height;
    clear.hi.y = obstacle.hi.y + layer.agent.cell_height;
    return clear;
}

}  // namespace navbake::runtime
