#pragma once

#include <optional>
#include <span>

#include "agents/avoidance/body.hpp"
#include "format/allocator.hpp"

namespace navbake::agents {

/// Finds the nearest bodies (Teschner and others, 2003). The cells of a row along X fall in consecutive buckets, so a
/// query reads one run of entries for each row.
class SpatialHash {
public:
    explicit SpatialHash(std::pmr::memory_resource* memory) : entries_(memory), starts_(memory), rows_(memory) {}

    /// After this, `build` allocates nothing for that many bodies.
    void reserve(std::size_t bodies);

    /// `cell` is in metres, and best about the reach of a query. With a `storey`, bodies are upright cylinders of that
    /// height; without, they are spheres. They must stay as they are until the next call.
    void build(std::span<const Body> bodies, double cell, std::optional<double> storey);

    /// Fills `nearest` with the bodies whose gap to `body` is below `reach`, narrowest first, and returns the part
    /// that it filled.
    [[nodiscard]] std::span<Neighbour> find(const Body& body, double reach, std::span<Neighbour> nearest) const;

private:
    struct Entry {
        Vec3 position;
        double radius = 0;
        std::uint32_t row = 0, body = 0;
    };

    [[nodiscard]] Int3 cell_of(Vec3 point) const;
    [[nodiscard]] std::uint32_t bucket_of(std::uint32_t row, std::int32_t x) const { return (row + x) & mask_; }

    std::span<const Body> bodies_;
    /// In order of their buckets.
    format::Storage<Entry> entries_;
    format::Storage<std::uint32_t> starts_, rows_;
    std::uint32_t mask_ = 0;
    double per_cell_ = 1, largest_radius_ = 0;
    std::optional<double> storey_;
};

}  // namespace navbake::agents
