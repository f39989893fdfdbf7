#pragma once
// A view of one layer of a blob. Everything here is in layer space, where Y is up.

#include <memory>
#include <string_view>
#include <vector>

#include <optional>
#include "format/hazards.hpp"
#include "format/occluders.hpp"
#include "format/pages.hpp"
#include "format/piece.hpp"
#include "format/zones.hpp"
#include "geometry/transform.hpp"

namespace navbake::format {

struct Frame;

/// A polygon of the blob that an overlay has split.
struct SourcePolygon {
    const Frame* frame;
    std::uint32_t index;
};

/// A piece, placed.
struct Frame {
    Piece piece;
    Transform to_layer, to_lattice;
    Box bounds;
    RegionId first_region = 0;
    /// Numbers the polygon edges of all frames in one sequence.
    std::uint32_t first_corner = 0;
    /// Frames with the same `piece_index` share their records.
    std::uint32_t piece_index = 0, part = 0;
    bool derived = false;

    /// Only for polygons that an overlay made: their corners, which are off the lattice, and whose heights they follow.
    std::span<const Vec3> exact_corners;
    std::span<const SourcePolygon> wholes;
    /// Only in a live layer: those of the blob that the piece is from, placed.
    const Occluders* occluders = nullptr;
};

/// A region, by its frame and its index in that frame's piece.
struct Region {
    const Frame& frame;
    std::uint32_t index;

    [[nodiscard]] const Piece& piece() const { return frame.piece; }
    [[nodiscard]] RegionId id() const { return frame.first_region + index; }
    [[nodiscard]] std::uint8_t area() const { return std::uint8_t(piece().areas[index]); }
    [[nodiscard]] SourcePolygon whole() const {
        return frame.wholes.empty() ? SourcePolygon{&frame, index} : frame.wholes[index];
    }
};

/// Points are relative to the lowest corner of the layer's bounds.
struct StoredBarrier {
    std::array<float, 3> a, b, at;
    float measure;
    BarrierCause cause;
};

struct Area {
    std::string_view name;
    float cost = 1;
};

/// Immutable, so any number of threads may query it. It points into the blob's bytes.
struct Layer {
    std::string_view name;
    LayerKind kind = LayerKind::walk;
    Agent agent;
    /// The up axis of the input, and so of the points that `Query` takes and gives.
    Axis up = Axis::y;
    Box bounds;
    bool open_outside = false;
    std::vector<Area> areas;

    std::vector<Frame> frames;
    std::span<const Seam> seams;
    std::span<const StoredJoin> joins;
    std::vector<std::string_view> link_names;

    /// One more than the highest region id. Some ids below it may not exist.
    std::uint32_t id_count = 0;
    std::uint32_t corner_count = 0;
    Numbers components;
    std::uint32_t component_count = 0;
    /// Metres; zero where there are no landmarks.
    double landmark_step = 0;

    /// Only for an overlay: the blob's own layer, and `joins` at full precision.
    const Layer* base = nullptr;
    std::span<const Join> exact_joins;

    /// The rest is empty in a blob of format 1.
    std::vector<AreaVolume> volumes;
    Zones zones;
    /// Each is empty, or has an entry for each volume, link name or kind of join. See `runtime::Filter`.
    std::span<const float> volume_costs, link_costs, kind_costs;
    Jumps jumps;
    /// By index into `joins`.
    Numbers join_clearances;
    Occluders occluders;
    /// Only for a graph: the walk layer under its waypoints, and their distance on open ground.
    std::shared_ptr<const Layer> surface;
    double spacing = 0;
    std::span<const StoredBarrier> barriers;
    /// Only for a merge. Their points are relative to the lowest corner of the bounds.
    std::span<const StoredJoin> link_markers;
    std::span<const StoredHazard> hazards;
    /// An overlay has those of its base, which do not hold for it.
    Clusters clusters;

    /// Only for a live layer, which has these in place of `frames`, `seams`, `joins`, `components` and the lists that
    /// go by region or by join. The functions below serve both kinds.
    const Pages* pages = nullptr;
    /// Only for a live layer whose parts are tilted: the rotation that stands them upright.
    std::optional<Transform> upright;

    /// From and to the input's axes, for points and for directions.
    [[nodiscard]] Vec3 from_input(Vec3 p) const {
        return upright ? upright->direction(to_y_up(p, up)) : to_y_up(p, up);
    }
    [[nodiscard]] Vec3 to_input(Vec3 p) const {
        return from_y_up(upright ? Vec3{dot(upright->x, p), dot(upright->y, p), dot(upright->z, p)} : p, up);
    }

    [[nodiscard]] Barrier barrier(const StoredBarrier& stored) const {
        return {from_corner(stored.a), from_corner(stored.b), from_corner(stored.at), stored.measure, stored.cause};
    }
    [[nodiscard]] Hazard hazard(const StoredHazard& stored) const { return stored.value(from_corner({}), agent.cell); }

    [[nodiscard]] Region region(RegionId id) const {
        if (pages != nullptr) {
            const Frame& frame = *pages->of(id).frame;
            return {frame, id - frame.first_region};
        }
        const auto after =
            std::upper_bound(frames.begin() + 1, frames.end(), id,
                             [](RegionId value, const Frame& frame) { return value < frame.first_region; });
        return {after[-1], id - after[-1].first_region};
    }

    /// False for a region of a shared piece that was carved away in this placement.
    [[nodiscard]] bool exists(RegionId id) const {
        return pages != nullptr ? pages->exists(id) : components[id] < component_count;
    }

    /// False means that no path leads from one to the other, either way. Constant time. A live layer always
    /// answers true; `runtime::Query::connected` serves both kinds.
    [[nodiscard]] bool connected(RegionId a, RegionId b) const { return components[a] == components[b]; }

    [[nodiscard]] std::span<const Seam> seams_from(RegionId id) const {
        return leaving<Seam>(pages != nullptr ? pages->of(id).seams : seams, id);
    }
    [[nodiscard]] std::span<const StoredJoin> joins_from(RegionId id) const {
        return leaving<StoredJoin>(pages != nullptr ? pages->of(id).joins : joins, id);
    }
    /// `stored` must be an element of `joins` or of `joins_from`, not a copy.
    [[nodiscard]] Join join(const StoredJoin& stored) const;

    /// The same holds here.
    [[nodiscard]] ZoneId zone_of(const StoredJoin& stored) const {
        if (pages == nullptr) return zones.of_join[&stored - joins.data()];
        const Page& page = pages->of(stored.from);
        return page.join_zones[&stored - page.joins.data()];
    }
    [[nodiscard]] ZoneId zone_of(RegionId id) const {
        if (pages == nullptr) return zones.of_region[id];
        const Page& page = pages->of(id);
        return page.zones.empty() ? 0 : page.zones[id % kPageRegions];
    }

    /// Calls `visit(Frame)` for each frame whose bounds touch `box`.
    template <class Visit>
    void for_each_frame(const Box& box, Visit&& visit) const {
        if (pages != nullptr) return pages->frames.for_each(box, [&](const auto& frame) { visit(*frame); });
        for (const Frame& frame : frames) {
            if (frame.bounds.touches(box)) visit(frame);
        }
    }

    /// Calls `visit(Region)` for each region that shares a face, an edge or a waypoint link with `from`.
    /// Joins are not included.
    template <class Visit>
    void for_each_neighbour(const Region& from, Visit&& visit) const {
        from.piece().for_each_neighbour(from.index, [&](std::uint32_t index) {
            if (exists(from.frame.first_region + index)) visit(Region{from.frame, index});
        });
        for (const Seam& seam : seams_from(from.id())) visit(region(seam.to));
    }

    /// Calls `visit(Region)` for each region that touches `box`, and for some that are merely near it.
    template <class Visit>
    void for_each_near(const Box& box, Visit&& visit) const {
        for_each_frame(box, [&](const Frame& frame) {
            const Box local = frame.to_lattice(box);
            const IntBox query{ceil_to_int(local.lo), floor_to_int(local.hi)};
            frame.piece.search_index([&](const IntBox& node) { return node.touches(query); },
                                     [&](std::uint32_t index) {
                                         if (exists(frame.first_region + index)) visit(Region{frame, index});
                                     });
        });
    }

    /// Calls `visit(Region)` for each region that exists; in order of id, unless the layer is live.
    template <class Visit>
    void for_each_region(Visit&& visit) const {
        const auto visit_frame = [&](const Frame& frame) {
            for (std::uint32_t index = 0; index < frame.piece.regions; ++index) {
                if (exists(frame.first_region + index)) visit(Region{frame, index});
            }
        };
        if (pages != nullptr) return for_each_frame(pages->frames.bounds(), visit_frame);
        for (const Frame& frame : frames) visit_frame(frame);
    }

private:
    [[nodiscard]] Vec3 from_corner(std::array<float, 3> p) const {
        return (base != nullptr ? base : this)->bounds.lo + Vec3{p[0], p[1], p[2]};
    }

    template <class Link>
    static std::span<const Link> leaving(std::span<const Link> links, RegionId id) {
        const auto first =
            std::partition_point(links.begin(), links.end(), [&](const Link& link) { return link.from < id; });
        return {first, std::find_if(first, links.end(), [&](const Link& link) { return link.from != id; })};
    }
};

inline Join Layer::join(const StoredJoin& stored) const {
    if (pages != nullptr) {
        const Page& page = pages->of(stored.from);
        return page.exact_joins[&stored - page.joins.data()];
    }
    if (!exact_joins.empty()) return exact_joins[&stored - joins.data()];
    const Vec3 origin = region(stored.from).frame.to_layer.origin;
    const auto point = [&](int i) {
        return origin + Vec3{stored.points[i][0], stored.points[i][1], stored.points[i][2]};
    };
    return {stored.from, stored.to, point(0), point(1), point(2), point(3), stored.kind, stored.area, stored.name};
}

// The name in format 1.
using Whole = SourcePolygon;

}  // namespace navbake::format
