#include <fmt/format.h>

#include <set>

#include "blob/read.hpp"
#include "blob/zones.hpp"
#include "format/joins.hpp"
#include "merge/ground/outline.hpp"
#include "merge/ground/stages.hpp"
#include "merge/live_layer.hpp"
#include "runtime/overlay/holes.hpp"
#include "runtime/spatial/locate.hpp"
#include "support/parallel.hpp"

namespace navbake::merge {
namespace {

using format::Frame, format::Region;

class GroundExporter {
public:
    GroundExporter(const format::Layer& live, blob::Layer& layer) : live_(live), layer_(layer) {}

    std::size_t run() {
        layer_.marks.clear();
        layer_.joins.clear();

        // Remnants are grouped by the first id of the frame that they were cut from.
        std::map<RegionId, std::vector<Region>> remnants;
        std::vector<const Frame*> windows;
        std::uint32_t shared = 0;
        for (const Frame* frame : frames_of(live_)) {
            if (!frame->derived) add_polygons(*frame, shared++);
            if (frame->derived && frame->wholes.empty()) windows.push_back(frame);
            for (std::uint32_t i = 0; i < frame->wholes.size(); ++i)
                remnants[frame->wholes[i].frame->first_region].push_back({*frame, i});
        }

        add_remnants(remnants);
        const std::size_t part_frames = layer_.frames.size();
        for (const Frame* window : windows)
            add_polygons(*window, add_frame(window->to_layer, blob::read(window->piece), window->part));

        // Rounding has moved the edges of remnants.
        join_floors(layer_);
        for (const auto& [id, polygons] : exported_) {
            for (const format::StoredJoin& link : live_.joins_from(id)) {
                if (link.kind != JoinKind::portal) add_link(live_.join(link));
            }
        }
        return part_frames;
    }

private:
    struct Exported {
        RegionId id;
        std::uint32_t frame, index;
    };

    std::uint32_t add_frame(const Transform& to_layer, blob::Piece piece, std::uint32_t part) {
        layer_.frames.push_back({to_layer, std::uint32_t(layer_.pieces.size()), part, true});
        layer_.pieces.push_back(std::move(piece));
        return std::uint32_t(layer_.frames.size() - 1);
    }

    /// Gives the next id to a polygon that stands for a live region.
    void add_polygon(RegionId origin, std::uint32_t frame, std::uint32_t index) {
        const RegionId id = next_id_++;
        if (!live_.exists(origin)) return layer_.removed.push_back(id);
        if (live_.zone_of(origin) != 0) layer_.marks[id] = blob::marks_of(live_.zones, live_.zone_of(origin));
        exported_[origin].push_back({id, frame, index});
    }

    void add_polygons(const Frame& live, std::uint32_t frame) {
        for (std::uint32_t index = 0; index < live.piece.regions; ++index)
            add_polygon(live.first_region + index, frame, index);
    }

    void add_remnants(const std::map<RegionId, std::vector<Region>>& by_frame) {
        std::vector<std::span<const Region>> groups;
        groups.reserve(by_frame.size());
        for (const auto& [first, remnants] : by_frame) groups.emplace_back(remnants);

        auto quantized = parallel_map(groups.size(), [&](std::size_t i) { return quantize(groups[i]); });
        for (std::size_t i = 0; i < groups.size(); ++i) {
            for (QuantizedPiece& made : quantized[i]) {
                const std::uint32_t frame = add_frame(made.to_layer, std::move(made.piece), groups[i][0].frame.part);
                for (std::uint32_t index = 0; index < made.origins.size(); ++index)
                    add_polygon(made.origins[index], frame, index);
            }
        }
    }

    /// The fractions of a stretch that one of a live region's polygons holds.
    [[nodiscard]] Interval held(const Exported& polygon, RegionId origin, Vec3 a, Vec3 b) const {
        if (exported_.at(origin).size() == 1) return {};
        const blob::Frame& frame = layer_.frames[polygon.frame];
        const Polygon outline = outline_of(layer_.pieces[frame.piece], frame, polygon.index);
        const bool holds_point = a == b && footprint_distance(outline, a) < layer_.agent.cell / 20;
        return holds_point ? Interval{} : runtime::clip(outline, a, b);
    }

    void add_link(const Join& link) {
        if (!exported_.contains(link.to)) return;
        for (const Exported& from : exported_.at(link.from)) {
            const Interval start = held(from, link.from, link.start_a, link.start_b);
            for (const Exported& to : exported_.at(link.to)) {
                const Interval end = held(to, link.to, link.end_a, link.end_b);
                const Interval both{std::max(start.enter, end.enter), std::min(start.leave, end.leave)};
                if (both.empty()) continue;
                Join& join = layer_.joins.emplace_back(format::part_of(link, both));
                join.from = from.id;
                join.to = to.id;
                for (Vec3* point : {&join.start_a, &join.start_b}) *point = on_floor(from, *point);
                for (Vec3* point : {&join.end_a, &join.end_b}) *point = on_floor(to, *point);
            }
        }
    }

    [[nodiscard]] Vec3 on_floor(const Exported& polygon, Vec3 point) const {
        const blob::Frame& frame = layer_.frames[polygon.frame];
        return closest_from_above(surface_of(layer_.pieces[frame.piece], frame, polygon.index), point);
    }

    const format::Layer& live_;
    blob::Layer& layer_;
    RegionId next_id_ = 0;
    /// By live id.
    std::map<RegionId, std::vector<Exported>> exported_;
};

}  // namespace

std::size_t export_ground(const format::Layer& live, blob::Layer& layer) { return GroundExporter(live, layer).run(); }

void warn_of_dropped_links(const format::Layer& live, const blob::Layer& layer, Warnings& warnings) {
    const double reach = 2 * layer.agent.height + layer.agent.radius;
    std::multimap<std::uint16_t, const Join*> kept;
    for (const Join& join : layer.joins) {
        if (join.kind == JoinKind::authored) kept.emplace(join.name, &join);
    }

    std::set<std::uint16_t> reported{0};
    for (const Join& markers : layer.link_markers) {
        const auto [first, end] = kept.equal_range(markers.name);
        const bool has_landed = std::any_of(first, end, [&](const auto& entry) {
            return std::max(distance(entry.second->start_a, markers.start_a),
                            distance(entry.second->end_a, markers.end_a)) <= 2 * reach;
        });
        if (has_landed || !reported.insert(markers.name).second) continue;
        warnings.push_back(
            {fmt::format("the link '{}' is dropped, since an end is off the walk surface or another part covers it; "
                         "move one of them",
                         layer.link_names[markers.name - 1]),
             runtime::locate(live, markers.start_a, layer.agent.height) ? markers.end_a : markers.start_a});
    }
}

}  // namespace navbake::merge
