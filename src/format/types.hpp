#pragma once
// The vocabulary that the baker and the runtime share.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "geometry/normal_codec.hpp"
#include "geometry/polygon.hpp"

#include "geometry/push_macros.h"

namespace navbake {

constexpr std::uint32_t kFormatVersion = 2;

/// A polygon, a flight cell or a waypoint, by its index in the layer.
using RegionId = std::uint32_t;
constexpr RegionId kNoRegion = UINT32_MAX;
/// The most regions, or polygon corners, in a layer.
constexpr std::uint32_t kMaxRegions = 1U << 28;

/// The largest coordinate in a piece. Above it, the x of a detail point names a polygon edge.
constexpr std::int32_t kLatticeMax = 0xFEFF;
constexpr std::int32_t kOnEdge = 0xFF00;
constexpr int kMaxCorners = 32;
constexpr int kMaxCuts = 8;
constexpr int kLandmarks = 4;
/// How far a vertex is from each landmark.
using LandmarkDistances = std::array<std::uint16_t, kLandmarks>;
/// Children of each inner box of the spatial index.
constexpr std::uint32_t kIndexFanOut = 4;

enum class LayerKind : std::uint8_t { walk, fly, graph };

constexpr const char* name_of(LayerKind kind) {
    return kind == LayerKind::walk ? "walk" : kind == LayerKind::fly ? "fly" : "graph";
}

/// Who a layer was baked for, and how finely. Metres and degrees.
struct Agent {
    double radius = 0.6;
    double height = 2;
    double climb = 0.9;
    double slope = 45;
    double cell = 0.3;
    double cell_height = 0.2;
    /// Unset where the default holds. `gap_of` and `ledge_margin_of` give the values.
    std::optional<double> gap = std::nullopt, ledge_margin = std::nullopt;

    friend bool operator==(const Agent&, const Agent&) = default;
};

/// The factor for allowances on the ground that are stated in metres. It is 1, except for a miniature: an agent whose
/// radius and cell are both under a sixth of the default agent's.
[[nodiscard]] constexpr double scale_of(const Agent& agent) {
    const double size = std::max(agent.radius / Agent{}.radius, agent.cell / Agent{}.cell);
    return size < 1.0 / 6 ? size : 1;
}

/// The widest gap in a floor that counts as floor.
[[nodiscard]] constexpr double gap_of(const Agent& agent) { return agent.gap.value_or(0.02 * scale_of(agent)); }

/// The distance that the agent's centre keeps from a ledge.
[[nodiscard]] constexpr double ledge_margin_of(const Agent& agent) { return agent.ledge_margin.value_or(agent.radius); }

/// The deepest drop, the widest gap and the highest ledge that get a link, in metres. Zero makes none.
struct Jumps {
    double down = 0, across = 0, mantle = 0;

    [[nodiscard]] constexpr bool any() const { return down > 0 || across > 0 || mantle > 0; }

    friend constexpr Jumps max(const Jumps& a, const Jumps& b) {
        return {.down = std::max(a.down, b.down),
                .across = std::max(a.across, b.across),
                .mantle = std::max(a.mantle, b.mantle)};
    }
};

/// A plane that cuts a flight cell's box.
struct Cut {
    std::int32_t offset = 0;
    PackedNormal normal = 0;

    /// The half-space that is kept, in the lattice of the cell `box`. Its normal does not have unit length.
    [[nodiscard]] Plane plane(const IntBox& box) const {
        const Vec3 direction = to_vec(normal_direction(normal));
        return {direction, offset + dot(direction, to_vec(box.lo))};
    }
};

/// Indices into a polygon's corners followed by its detail points.
using DetailTriangle = std::array<std::uint8_t, 3>;

/// Two flight cells in different frames on one lattice, which share a face.
struct Seam {
    RegionId from = 0, to = 0;

    friend auto operator<=>(const Seam&, const Seam&) = default;
};

enum class JoinKind : std::uint8_t {
    portal,  ///< The regions touch or overlap, and the two ends are the same stretch.
    bridge,  ///< A clear straight run between parts of an assembly.
    jump_down,
    jump_across,
    mantle,
    authored,
};

constexpr std::size_t kJoinKinds = std::size_t(JoinKind::authored) + 1;

constexpr const char* name_of(JoinKind kind) {
    constexpr const char* kNames[kJoinKinds] = {"portal", "bridge", "jump_down", "jump_across", "mantle", "authored"};
    return kNames[std::size_t(kind)];
}

/// Says that an agent in a region, or on a join, may be within its radius of an area volume.
struct VolumeMark {
    /// An index into the layer's volumes.
    std::uint32_t volume = 0;
    /// Its position is in the volume too, so the volume's cost applies.
    bool is_inside = false;

    friend auto operator<=>(const VolumeMark&, const VolumeMark&) = default;

    [[nodiscard]] constexpr std::uint32_t code() const { return volume * 2 + (is_inside ? 1 : 0); }
    static constexpr VolumeMark of_code(std::uint32_t code) { return {code / 2, code % 2 == 1}; }
};

/// `width` is between two walls, `ledge` between a wall and a drop, and `beam` between two drops.
enum class BarrierCause : std::uint8_t { wall, width, ledge, beam, step, slope, headroom, gap, blocked };

/// What parts two components where they come near each other, in layer space.
struct Barrier {
    /// On the two components.
    Vec3 a, b;
    /// Where the cause is.
    Vec3 at;
    /// The width, step, headroom or gap in metres, or the slope in degrees.
    double measure = 0;
    BarrierCause cause = BarrierCause::wall;
};

/// Triangles in each group of a layer's occluders.
constexpr std::uint32_t kOccluderGroup = 32;

/// A directed link with geometry of its own, in layer space. An agent leaves `from` at some fraction along the start,
/// and arrives in `to` at the same fraction along the end.
struct Join {
    RegionId from = 0, to = 0;
    Vec3 start_a, start_b, end_a, end_b;
    JoinKind kind = JoinKind::portal;
    std::uint8_t area = 0;
    /// One more than an index into the layer's link names; zero for none.
    std::uint16_t name = 0;

    [[nodiscard]] Join reversed() const { return {to, from, end_a, end_b, start_a, start_b, kind, area, name}; }
};

// The name in format 1.
using Bearings = LandmarkDistances;

}  // namespace navbake

#include "geometry/pop_macros.h"
