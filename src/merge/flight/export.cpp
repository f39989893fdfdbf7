#include "merge/flight/export.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "fly/boxes.hpp"
#include "merge/live_layer.hpp"
#include "support/parallel.hpp"
#include "world/contents.hpp"

namespace navbake::merge {
namespace {

using format::Frame, format::Region;
using Frames = std::vector<const Frame*>;

constexpr std::uint32_t kOpenSpace = world::slot_of(world::Id::none);

class FlightExporter {
public:
    FlightExporter(const format::Layer& live, blob::Layer& layer)
        : live_(live), layer_(layer), new_ids_(live.id_count) {}

    std::size_t run() {
        const std::size_t shared_count = layer_.frames.size();
        group_frames();
        RegionId next = 0;
        for (const Frames& group : groups_) {
            firsts_.push_back(next);
            for (const Frame* frame : group) {
                for (std::uint32_t i = 0; i < frame->piece.regions; ++i) new_ids_[frame->first_region + i] = next++;
            }
        }
        firsts_.push_back(next);

        const std::size_t first_piece = layer_.pieces.size();
        layer_.pieces.resize(first_piece + groups_.size() - shared_count);
        parallel_for(groups_.size() - shared_count,
                     [&](std::size_t i) { layer_.pieces[first_piece + i] = piece_of(shared_count + i); });
        std::size_t part_frames = shared_count;
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            const Frame& head = *groups_[group][0];
            for_each_cell(group, [&](const Region& cell) { add_relations(cell, group); });
            if (group < shared_count) continue;
            const auto piece = std::uint32_t(first_piece + group - shared_count);
            layer_.frames.push_back({head.to_layer, piece, head.part == kOpenSpace ? 0 : head.part, true});
            if (head.part != kOpenSpace) ++part_frames;
            if (head.part == kOpenSpace && !has_seams(group)) move_origin_to_cells(layer_.frames.back());
        }
        layer_.bounds = live_.bounds;
        return part_frames;
    }

private:
    void group_frames() {
        // Where nothing was ever removed, ids follow the order in which frames were made.

        std::map<std::tuple<std::uint32_t, Vec3, Vec3, Vec3>, Frames> derived;
        for (const Frame* frame : frames_of(live_)) {
            const Transform& lattice = frame->to_layer;
            if (frame->derived) {
                derived[{frame->part, lattice.origin, lattice.x, lattice.y}].push_back(frame);
            } else {
                groups_.push_back({frame});
            }
        }
        for (auto& [lattice, group] : derived) groups_.push_back(std::move(group));
    }

    template <class Visit>
    void for_each_cell(std::size_t group, Visit&& visit) const {
        for (const Frame* frame : groups_[group]) {
            for (std::uint32_t i = 0; i < frame->piece.regions; ++i) visit(Region{*frame, i});
        }
    }

    [[nodiscard]] bool is_in(std::size_t group, RegionId new_id) const {
        return new_id >= firsts_[group] && new_id < firsts_[group + 1];
    }

    [[nodiscard]] blob::Piece piece_of(std::size_t group) const {
        blob::Piece piece;
        for_each_cell(group, [&](const Region& cell) {
            piece.boxes.push_back(cell.piece().boxes[cell.index].value());
            piece.cuts.add(cell.piece().cuts_of(cell.index));
            piece.areas.push_back(cell.area());
            live_.for_each_neighbour(cell, [&](const Region& next) {
                if (const RegionId id = new_ids_[next.id()]; is_in(group, id))
                    piece.links.items.push_back(id - firsts_[group]);
            });
            piece.links.close();
        });
        return piece;
    }

    void add_relations(const Region& cell, std::size_t group) {
        const RegionId id = new_ids_[cell.id()];
        if (!live_.exists(cell.id())) return layer_.removed.push_back(id);
        if (const format::ZoneId zone = live_.zone_of(cell.id()); zone != 0)
            live_.zones.for_each_mark(zone, [&](VolumeMark mark) { layer_.marks[id].push_back(mark); });
        for (const Seam& seam : live_.seams_from(cell.id())) {
            if (!is_in(group, new_ids_[seam.to])) layer_.seams.push_back({id, new_ids_[seam.to]});
        }
        const std::size_t first = layer_.joins.size();
        for (const format::StoredJoin& stored : live_.joins_from(cell.id())) {
            if (stored.kind == JoinKind::authored) continue;
            Join& join = layer_.joins.emplace_back(live_.join(stored));
            join.from = id;
            join.to = new_ids_[join.to];
        }
        std::ranges::stable_sort(std::span(layer_.joins).subspan(first), {},
                                 [](const Join& join) { return std::tuple(join.start_a, join.end_b, join.to); });
    }

    [[nodiscard]] bool has_seams(std::size_t group) const {
        return !layer_.seams.empty() && is_in(group, layer_.seams.back().from);
    }

    /// Joins are stored in single precision from the origin of their frame.
    void move_origin_to_cells(blob::Frame& frame) {
        std::vector<IntBox>& boxes = layer_.pieces[frame.piece].boxes;
        const Int3 corner = fly::bounds_of_boxes(boxes).lo;
        for (IntBox& box : boxes) box = box.moved(-corner);
        frame.to_layer.origin = frame.to_layer(to_vec(corner));
    }

    const format::Layer& live_;
    blob::Layer& layer_;
    /// The live frames that make each frame of the result, and that frame's first id.
    std::vector<Frames> groups_;
    std::vector<RegionId> firsts_;
    /// By live id.
    std::vector<RegionId> new_ids_;
};

}  // namespace

std::size_t export_flight(const format::Layer& live, blob::Layer& layer) { return FlightExporter(live, layer).run(); }

}  // namespace navbake::merge
