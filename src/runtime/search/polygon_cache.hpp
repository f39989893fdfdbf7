#pragma once

#include "runtime/filter.hpp"
#include "runtime/search/key_table.hpp"

namespace navbake::runtime {

/// A point or a direction, seen from above.
struct Flat {
    double x = 0, z = 0;

    static constexpr Flat of(Vec3 v) { return {v.x, v.z}; }
    [[nodiscard]] constexpr Vec3 level() const { return {x, 0, z}; }

    friend constexpr bool operator==(Flat, Flat) = default;
    friend constexpr Flat operator+(Flat a, Flat b) { return {a.x + b.x, a.z + b.z}; }
    friend constexpr Flat operator-(Flat a, Flat b) { return {a.x - b.x, a.z - b.z}; }
    friend constexpr Flat operator*(Flat a, double s) { return {a.x * s, a.z * s}; }
    friend constexpr Flat lerp(Flat a, Flat b, double t) { return a + (b - a) * t; }
    friend constexpr double dot(Flat a, Flat b) { return a.x * b.x + a.z * b.z; }
    /// Positive if `b` points to the left of `a`.
    friend constexpr double cross(Flat a, Flat b) { return a.z * b.x - a.x * b.z; }
    friend double length(Flat a) { return std::sqrt(dot(a, a)); }
};

/// The polygons that searches on the ground have come to, unpacked and linked by index. Shared edges and portal joins
/// look alike here, and walls are left out. Nothing that it keeps from one search changes the answer of the next.
class NAVBAKE_API PolygonCache {
public:
    static constexpr std::uint32_t kNone = UINT32_MAX;
    /// The ends of a portal, as seen from inside its polygon.
    static constexpr int kRight = 0, kLeft = 1;

    static constexpr std::uint8_t kMostBearings = 8;
    /// How far a point is from each landmark, in steps.
    using Bearings = std::array<std::int16_t, kMostBearings>;

    /// What lies round the end of a portal.
    enum class Vertex : std::uint8_t {
        /// Ground of one area type and zone, where no shortest path bends.
        open,
        /// Ground of several.
        border,
        wall,
    };

    struct Portal {
        std::array<Flat, 2> ends;
        double width = 0;
        RegionId next_region = kNoRegion;
        /// As in `Step`.
        std::uint32_t index = 0;
        Entry entry = Entry::link;
        /// Its `bearings` hold only if it has them all.
        std::uint8_t bearing_count = 0;

        // These are known once its polygon is ready.
        /// The polygon beyond has the same area type and zone, so every filter treats the two alike.
        bool is_plain = false;
        std::array<Vertex, 2> vertices{};
        /// The polygon beyond, and the same portal from that side. It has no twin where the edges of two parts do
        /// not quite meet.
        std::uint32_t next = kNone, twin = kNone;

        // Searches keep these.
        /// Above zero if all that lies beyond is plain and has no other way out: the most polygons in a row there.
        std::uint8_t dead_end_depth = 0;
        /// The search whose goal lies in that dead end.
        std::uint32_t needed_by = 0;
        std::uint32_t latest_node = kNone;
        /// Twins share these three, in the first of them: the search that they hold for, the least cost so far of each
        /// end, and a bit for each way that the search has gone on from an end at that cost.
        std::uint32_t search = 0;
        std::array<std::uint8_t, 2> taken{};
        std::array<double, 2> costs{};
        /// The metres that the landmarks say are left from each end.
        std::array<float, 2> to_go{};
    };

    struct Polygon {
        RegionId region = kNoRegion;
        std::uint32_t first_portal = 0, last_portal = 0;
        /// Its joins have the numbers from this one on.
        std::uint32_t first_join = 0;
        ZoneId zone = 0;
        std::uint8_t area = 0;
        /// One of its joins is no portal.
        bool has_links = false;
        bool is_ready = false;
    };

    /// `room` counts polygons. The layer must outlive it.
    PolygonCache(const Layer& layer, std::size_t room, std::pmr::memory_resource* memory);

    void use(const Layer& layer) {
        layer_ = &layer;
        clear();
    }
    void clear();
    void reserve(std::size_t room);
    [[nodiscard]] std::size_t room() const { return numbers_.room(); }
    [[nodiscard]] bool empty() const { return polygons_.empty(); }
    [[nodiscard]] std::size_t portal_count() const { return portals_.size(); }

    /// Those of a corner of a frame's polygons, in steps of twice `Layer::landmark_step`.
    [[nodiscard]] static std::optional<Bearings> baked_bearings(const Frame& frame, std::uint32_t corner);

    /// The number of a region's polygon, which is unpacked if it is new. `kNone` if there is no room for that.
    [[nodiscard]] std::uint32_t find(RegionId region);
    /// Links a polygon's portals to what lies beyond them. False if there is no room for that.
    [[nodiscard]] bool make_ready(std::uint32_t polygon);

    [[nodiscard]] const Polygon& polygon(std::uint32_t number) const { return polygons_[number]; }
    [[nodiscard]] Portal& portal(std::uint32_t number) { return portals_[number]; }
    [[nodiscard]] const Portal& portal(std::uint32_t number) const { return portals_[number]; }

    /// Whether a shortest path may bend at an end of a portal of a polygon that is ready.
    [[nodiscard]] bool is_corner(const Portal& portal, int end, const Filter& filter) {
        return portal.vertices[end] == Vertex::border ? has_several_costs(portal, end, filter)
                                                      : portal.vertices[end] == Vertex::wall;
    }
    /// Those of the ends of a portal.
    [[nodiscard]] std::array<Bearings, 2>& bearings(std::uint32_t portal) { return bearings_[portal]; }

private:
    [[nodiscard]] std::span<Portal> portals_of(std::uint32_t polygon) {
        return {portals_.data() + polygons_[polygon].first_portal, portals_.data() + polygons_[polygon].last_portal};
    }
    [[nodiscard]] bool link(std::uint32_t polygon, Portal& portal);
    /// The next portal round an end of one that is linked. Null at a wall.
    [[nodiscard]] Portal* next_round(const Portal& portal, int end);
    /// Nothing if there is no room to find out.
    [[nodiscard]] std::optional<Vertex> vertex_at(std::uint32_t polygon, Portal& portal, int end);

    [[nodiscard]] bool has_several_costs(const Portal& portal, int end, const Filter& filter);

    const Layer* layer_;
    KeyTable numbers_;
    Storage<Polygon> polygons_;
    Storage<Portal> portals_;
    Storage<std::array<Bearings, 2>> bearings_;
    std::uint32_t join_count_ = 0;
};

}  // namespace navbake::runtime
