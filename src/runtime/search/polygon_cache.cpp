#include "runtime/search/polygon_cache.hpp"

#include "runtime/spatial/walls.hpp"

namespace navbake::runtime {
namespace {

constexpr std::size_t kPortalsPerPolygon = 3;

/// A vertex with more polygons round it counts as one on a wall.
constexpr int kLargestFan = 16;

bool is_same_point(Flat a, Flat b) { return dot(a - b, a - b) <= tolerance::kThinnest * tolerance::kThinnest; }

/// Two parts are rounded to different lattices, so a stored portal between them may lie beside the edge of either.
Edge on_outline(const Polygon& outline, const Edge& portal) {
    const Vec3 right = flat(portal.right), left = flat(portal.left);
    Edge nearest{right, left};
    double least = kHuge;
    for (int edge = 0; edge < outline.size(); ++edge) {
        const Vec3 a = flat(outline[edge]), b = flat(outline.after(edge));
        if (dot(b - a, left - right) <= 0) continue;
        const Edge moved{closest_on_segment(a, b, right), closest_on_segment(a, b, left)};
        const double shift = length_squared(moved.right - right) + length_squared(moved.left - left);
        if (shift >= least) continue;
        least = shift;
        nearest = moved;
    }
    return nearest;
}

}  // namespace

PolygonCache::PolygonCache(const Layer& layer, std::size_t room, std::pmr::memory_resource* memory)
    : layer_(&layer), numbers_(0, memory), polygons_(memory), portals_(memory), bearings_(memory) {
    reserve(room);
}

std::optional<PolygonCache::Bearings> PolygonCache::baked_bearings(const Frame& frame, std::uint32_t corner) {
    if (frame.piece.bearings.empty() || !frame.wholes.empty()) return std::nullopt;
    const std::optional<LandmarkDistances> baked = frame.piece.bearings_of(frame.piece.corners[corner]);
    if (!baked) return std::nullopt;
    Bearings bearings{};
    for (int i = 0; i < kLandmarks; ++i) bearings[i] = std::int16_t((*baked)[i] / 2);
    return bearings;
}

void PolygonCache::clear() {
    numbers_.clear();
    polygons_.clear();
    portals_.clear();
    bearings_.clear();
    join_count_ = 0;
}

void PolygonCache::reserve(std::size_t room) {
    numbers_.reserve(room);
    polygons_.reserve(numbers_.room());
    portals_.reserve(kPortalsPerPolygon * room);
    bearings_.reserve(portals_.capacity());
}

std::uint32_t PolygonCache::find(RegionId region) {
    const std::uint32_t number = numbers_.find({.index = region});
    if (number < numbers_.size()) return number;

    const Region found = layer_->region(region);
    const Piece& piece = found.piece();
    const std::uint32_t first = piece.corner_starts[found.index], count = piece.link_counts[found.index];
    const std::span<const StoredJoin> joins = layer_->joins_from(region);
    if (number == room() || portals_.size() + count + joins.size() > portals_.capacity()) return kNone;

    Polygon polygon{.region = region,
                    .first_portal = std::uint32_t(portals_.size()),
                    .first_join = join_count_,
                    .zone = layer_->zone_of(region),
                    .area = found.area()};
    const auto add = [&](const Edge& edge, RegionId next, Entry entry, std::uint32_t index) {
        portals_.push_back({.ends = {Flat::of(edge.right), Flat::of(edge.left)},
                            .width = flat_distance(edge.right, edge.left),
                            .next_region = next,
                            .index = index,
                            .entry = entry});
        bearings_.emplace_back();
    };
    for (std::uint32_t edge = 0, links = piece.link_offsets[found.index]; edge < count; ++edge) {
        const RegionId next = found.frame.first_region + piece.link_target(found.index, links + edge);
        if (next == region || !layer_->exists(next)) continue;
        const std::uint32_t after = edge + 1 == count ? first : first + edge + 1;
        add({corner_of(found.frame, first + edge), corner_of(found.frame, after)}, next, Entry::link, edge);
        const auto right = baked_bearings(found.frame, first + edge), left = baked_bearings(found.frame, after);
        if (!right || !left) continue;
        portals_.back().bearing_count = kMostBearings;
        bearings_.back() = {*right, *left};
    }
    // A live layer's portals already lie on its outlines.
    std::optional<navbake::Polygon> outline;
    if (layer_->pages == nullptr && !joins.empty()) outline = outline_of(found);
    for (const StoredJoin& join : joins) {
        if (join.kind == JoinKind::portal) {
            const Edge portal = portal_of(*layer_, layer_->join(join));
            add(outline ? on_outline(*outline, portal) : portal, join.to, Entry::join, index_of_join(*layer_, join));
        } else {
            polygon.has_links = true;
        }
    }
    polygon.last_portal = std::uint32_t(portals_.size());
    join_count_ += std::uint32_t(joins.size());
    polygons_.push_back(polygon);
    numbers_.add({.index = region});
    return number;
}

bool PolygonCache::link(std::uint32_t polygon, Portal& portal) {
    if (portal.next != kNone) return true;
    const std::uint32_t next = find(portal.next_region);
    if (next == kNone) return false;
    const Polygon &near = polygons_[polygon], &far = polygons_[next];
    portal.next = next;
    portal.is_plain = near.area == far.area && near.zone == far.zone;
    for (Portal& back : portals_of(next)) {
        if (back.next != kNone || back.next_region != near.region ||
            !is_same_point(back.ends[kRight], portal.ends[kLeft]) ||
            !is_same_point(back.ends[kLeft], portal.ends[kRight]))
            continue;
        back.next = polygon;
        back.is_plain = portal.is_plain;
        back.twin = std::uint32_t(&portal - portals_.data());
        portal.twin = std::uint32_t(&back - portals_.data());
        break;
    }
    return true;
}

PolygonCache::Portal* PolygonCache::next_round(const Portal& portal, int end) {
    for (Portal& other : portals_of(portal.next)) {
        if (is_same_point(other.ends[end], portal.ends[end])) return &other;
    }
    return nullptr;
}

std::optional<PolygonCache::Vertex> PolygonCache::vertex_at(std::uint32_t polygon, Portal& portal, int end) {
    Vertex vertex = Vertex::open;
    Portal* at = &portal;
    for (int step = 0; step < kLargestFan; ++step) {
        if (!link(polygon, *at)) return std::nullopt;
        if (!at->is_plain) vertex = Vertex::border;
        polygon = at->next;
        at = next_round(*at, end);
        if (at == nullptr) break;
        if (at == &portal) return vertex;
        if (polygons_[polygon].is_ready) return at->vertices[end];
    }
    return Vertex::wall;
}

bool PolygonCache::has_several_costs(const Portal& portal, int end, const Filter& filter) {
    const double cost = filter.cost_in(*layer_, portal.next_region);
    const Portal* at = &portal;
    for (int step = 0; step < kLargestFan && cost != Filter::kClosed; ++step) {
        at = at->next == kNone ? nullptr : next_round(*at, end);
        if (at == &portal) return false;
        if (at == nullptr || filter.cost_in(*layer_, at->next_region) != cost) break;
    }
    return true;
}

bool PolygonCache::make_ready(std::uint32_t polygon) {
    for (Portal& portal : portals_of(polygon)) {
        for (const int end : {kRight, kLeft}) {
            const std::optional<Vertex> vertex = vertex_at(polygon, portal, end);
            if (!vertex) return false;
            portal.vertices[end] = *vertex;
        }
    }
    polygons_[polygon].is_ready = true;
    return true;
}

}  // namespace navbake::runtime
