#pragma once

#include "runtime/filter.hpp"

namespace navbake::runtime {

/// Turns a corridor of cells into a taut line. It pulls the line tight through the corridor's portals, then looks
/// for straight runs that leave the corridor, and repeats while that pays.
class NAVBAKE_API FlightPath {
public:
    /// `room` is the longest corridor, in cells.
    FlightPath(const Layer& layer, std::size_t room, std::pmr::memory_resource* memory = nullptr);

    /// Turns to another layer of the same kind.
    void use(const Layer& layer) { layer_ = &layer; }

    /// Appends the bends from the corridor's first point to `goal`, and leaves the improved corridor in place.
    /// Returns false if it runs out of room.
    bool pull(Corridor& corridor, Vec3 goal, const Filter& filter, Buffer<Vec3>& points);

private:
    /// A convex polygon, segment or point that the line must touch, or the overlap of two cells.
    struct Crossing {
        std::uint32_t first_corner, corners;
        Vec3 normal;
        /// The step whose region lies between this crossing and the next.
        std::uint32_t step;
        /// Where the line touches it now.
        Vec3 point;
        bool bends = false;
        /// The cells of an overlap. Its corners are the two ends of each of its edges.
        RegionId from = kNoRegion, to = kNoRegion;
        /// For a rectangle that is square to the axes, the one that it faces along; else -1. Its two corners are then
        /// the lowest and the highest.
        int axis = -1;
    };

    void add_crossing(std::span<const Vec3> corners, Vec3 normal, std::uint32_t step);
    void add_overlap(const Join& portal, std::uint32_t step);
    bool add_rectangle(const Region& from, const Region& to, std::uint32_t step);
    void add_face(const Region& from, const Step& step, std::uint32_t index);
    void find_crossings(const Corridor& corridor, Vec3 goal);
    [[nodiscard]] std::span<const Vec3> corners_of(const Crossing& crossing) const {
        return corners_.all().subspan(crossing.first_corner, crossing.corners);
    }
    [[nodiscard]] Vec3 best_point(const Crossing& crossing, Vec3 a, Vec3 b) const;
    double aim(Crossing& crossing, Vec3 a, Vec3 b) const;
    void straighten(std::uint32_t from, std::uint32_t to);
    [[nodiscard]] std::uint32_t next_bend(std::uint32_t crossing) const;
    double tighten();
    bool cut_corners(Corridor& corridor, const Filter& filter);

    const Layer* layer_;
    Buffer<Crossing> crossings_, saved_;
    Buffer<Vec3> corners_;
    Corridor better_;
    /// Once this many corners are in use, a portal is no more than its stretch, so that a long corridor still fits.
    std::size_t spare_corners_;
};

}  // namespace navbake::runtime
