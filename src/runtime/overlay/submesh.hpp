#pragma once
// The records behind an overlay. To a query they look like more frames of a merged layer.

#include <deque>

#include <map>
#include "format/joins.hpp"
#include "runtime/blob.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::runtime {

/// In metres: what an agent keeps from an obstacle beyond its radius, so that rounding never makes them touch.
constexpr double kObstacleGap = tolerance::kNegligible;

/// New regions on one lattice. Each has an entry in `bounds`, `areas` and `normals`, and in the vectors of its kind.
struct OverlayPiece {
    Frame frame;
    std::vector<IntBox> bounds;
    std::vector<std::uint32_t> areas, normals;

    std::vector<StoredBox> boxes;
    std::vector<std::uint32_t> cut_starts{0};
    std::vector<Cut> cuts;

    std::vector<std::uint32_t> corner_starts{0};
    std::vector<Vec3> corners;
    std::vector<SourcePolygon> wholes;
    /// Set by `link_edges`: each corner's vertex and each edge's link, as a blob stores them.
    std::vector<std::uint32_t> corner_vertices, link_counts, links;
    std::vector<LandmarkDistances> bearings;

    std::vector<StoredPoint> vertices;
    std::vector<StoredBox> index;
};

/// Built in three steps: replace regions in order of id and `place_pieces`; add seams and joins; `finish`.
class Submesh {
public:
    /// Consecutive region ids.
    struct Parts {
        RegionId first = 0, end = 0;
    };

    explicit Submesh(const Layer& base_layer);

    const Layer& base;
    Layer layer;
    std::vector<Seam> seams;
    /// A join, with what the layer keeps beside it.
    struct MarkedJoin : Join {
        ZoneId zone = 0;
        std::uint32_t clearance = 0;
    };
    std::vector<MarkedJoin> joins;
    /// By region id. A part starts with the zone of the region that it stands for.
    std::vector<ZoneId> zones;

    /// How much wider the agent is than that of the base, in metres.
    [[nodiscard]] double extra_radius() const { return layer.agent.radius - base.agent.radius; }

    /// The zone that has the marks of `zone`, and is near a volume, or near each volume of another zone, too.
    ZoneId near_volume(ZoneId zone, std::uint32_t volume);
    ZoneId near_zone(ZoneId zone, ZoneId other);

    /// Removes a region of the base. The parts that are added next stand for it.
    void replace(const Region& whole);
    /// Starts a piece of regions that stand for none of the base.
    void extend(const Transform& to_layer);
    /// Returns the piece, for the caller to add the part's shape to. `bounds` is in the piece's lattice.
    OverlayPiece& add_part(const IntBox& bounds, std::uint8_t area, PackedNormal normal = 0);
    /// Makes the new regions readable through `layer`.
    void place_pieces();

    /// Takes back a part that has been placed. The caller removes its joins.
    void remove_part(RegionId id) { components_[id] = 1; }

    [[nodiscard]] bool is_replaced(RegionId id) const { return components_[id] != 0; }
    /// A region that was not replaced is its own only part.
    [[nodiscard]] Parts parts(RegionId id) const { return parts_[id]; }

    /// Sorts the links and labels the components.
    void finish();

    /// One of the base's joins.
    [[nodiscard]] MarkedJoin base_join(const StoredJoin& stored) const {
        return {base.join(stored), base.zone_of(stored), base.join_clearances[&stored - base.joins.data()]};
    }

    /// Calls `visit(MarkedJoin)` for each of the base's portal joins.
    template <class Visit>
    void for_each_base_portal(Visit&& visit) const {
        for (const StoredJoin& stored : base.joins) {
            if (stored.kind == JoinKind::portal) visit(base_join(stored));
        }
    }

    /// Adds the stretch of a join of the base that still leads from one part to another, for each pair of parts.
    /// `clip(part, a, b)` gives the fractions of a segment that a part holds.
    template <class Clip>
    void carry_over(const MarkedJoin& join, double shortest, Clip&& clip) {
        const auto held = [&](RegionId whole, RegionId part, Vec3 a, Vec3 b) {
            return whole == part ? Interval{} : clip(part, a, b);
        };
        for (RegionId from = parts(join.from).first; from < parts(join.from).end; ++from) {
            const Interval start = held(join.from, from, join.start_a, join.start_b);
            for (RegionId to = parts(join.to).first; to < parts(join.to).end && !start.empty(); ++to) {
                const Interval end = held(join.to, to, join.end_a, join.end_b);
                const Interval both{std::max(start.enter, end.enter), std::min(start.leave, end.leave)};
                if (both.empty() || (both.leave - both.enter) * distance(join.start_a, join.start_b) < shortest)
                    continue;
                joins.push_back({format::part_of(join, both), join.zone, join.clearance});
                joins.back().from = from;
                joins.back().to = to;
            }
        }
    }

private:
    std::deque<OverlayPiece> pieces_;
    const Frame* split_frame_ = nullptr;
    RegionId replacing_ = kNoRegion;
    std::vector<Parts> parts_;
    /// Until `finish`, 0 for a region that exists and 1 for any other.
    std::vector<std::uint32_t> components_;
    std::vector<StoredJoin> stored_joins_;
    std::vector<Join> exact_joins_;
    std::vector<std::uint32_t> join_zones_, join_clearances_;
    /// The base's zones and then the new ones, once there is a new one.
    std::vector<std::uint32_t> zone_starts_, zone_marks_;
    std::map<std::vector<std::uint32_t>, ZoneId> new_zones_;
};

constexpr StoredPoint stored(Int3 p) { return {std::uint16_t(p.x), std::uint16_t(p.y), std::uint16_t(p.z)}; }
constexpr StoredBox stored(const IntBox& box) { return {stored(box.lo), stored(box.hi)}; }

/// The spatial index over regions with these bounds, which come in spatial order. A leaf has `kIndexFanOut` regions.
[[nodiscard]] std::vector<StoredBox> index_over(std::vector<IntBox> level);

/// Where the agent's position may not be because of an obstacle. On the ground that position is its feet.
[[nodiscard]] Box kept_clear(const Layer& layer, const Box& obstacle);

/// Whether an agent on a jump or a bridge might touch an obstacle.
[[nodiscard]] bool is_blocked(const Layer& layer, const Join& join, std::span<const Box> obstacles);

/// Adds what remains of the base's jumps, bridges and authored links, once the pieces are placed. `carry_over` adds a
/// join whose ends stay where they are, for the parts of its two regions that hold them.
void carry_links(Submesh& submesh, std::span<const Box> obstacles, Callback<const Submesh::MarkedJoin&> carry_over);

/// Removes thin parts along the walls of a widened walk layer, where that parts nothing. Its joins are all portals yet.
void remove_slivers(Submesh& submesh);

/// Turns the portal joins within a piece of polygons into links, so that a search takes them as fast as a blob's. An
/// edge gets a corner wherever its neighbour changes. `joins` are sorted; each that became a link then leads to
/// `kNoRegion`.
void link_edges(OverlayPiece& piece, std::vector<Submesh::MarkedJoin>& joins);

// One for each kind of layer. Obstacles are in layer space.
void split_floors(Submesh& submesh, std::span<const Box> obstacles);
void split_cells(Submesh& submesh, std::span<const Box> obstacles);
void split_waypoints(Submesh& submesh, std::span<const Box> obstacles);

}  // namespace navbake::runtime
