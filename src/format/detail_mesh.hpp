#pragma once

#include "format/buffer.hpp"
#include "format/layer.hpp"

namespace navbake::format {

/// A height along a line, at a fraction of its length.
struct HeightSample {
    double along, height;
};

/// The triangles that follow the floor of one polygon: its height detail, or else a fan from its first corner. A part
/// that an overlay split off has those of the whole polygon. It works on the lattice, and places only what it must.
class NAVBAKE_API DetailMesh {
public:
    explicit DetailMesh(const Region& polygon);

    /// They index the corners and then the detail points.
    [[nodiscard]] std::span<const DetailTriangle> triangles() const { return triangles_; }
    [[nodiscard]] Triangle triangle(DetailTriangle points) const;

    /// The height of a polygon without detail whose corners are all as high.
    [[nodiscard]] std::optional<double> level() const;
    /// The height straight above or below `p`, which should be inside the outline.
    [[nodiscard]] double height_at(Vec3 p) const;
    /// Appends, in no order, the heights where the line enters a triangle. Its ends must be apart, seen from above.
    void cross(Vec3 from, Vec3 to, Buffer<HeightSample>& samples) const;

private:
    static constexpr std::size_t kMostPoints = 256;

    [[nodiscard]] Vec3 corner(std::uint32_t index) const;
    /// On the lattice.
    [[nodiscard]] Vec3 point(std::uint32_t index) const;
    /// Visits each triangle that a line on the lattice touches, together with how far left of the line each point
    /// lies, and on which hand: `kLeft`, `kRight`, or zero on the line.
    template <class Visit>
    void along_line(Vec3 from, Vec3 heading, Visit&& visit) const;

    const Frame* frame_;
    std::uint32_t first_corner_, corners_;
    std::span<const StoredPoint> points_;
    std::span<const DetailTriangle> triangles_;
};

// The names in format 1.
using Sample = HeightSample;
using Surface = DetailMesh;

}  // namespace navbake::format
