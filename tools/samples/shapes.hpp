#pragma once
// Just enough modelling for the samples. Every shape is closed and faces outwards.

#include <string>

#include "geometry/transform.hpp"

namespace navbake::samples {

using Shape = std::vector<Triangle>;
using Outline = std::vector<Vec3>;

/// A point of a profile that is turned about the Z axis.
struct ProfilePoint {
    double radius, z;
};

/// The skin over convex outlines with equally many corners, capped at both ends.
[[nodiscard]] Shape loft(const std::vector<Outline>& outlines);
/// The same, but the last outline joins the first.
[[nodiscard]] Shape loft_loop(const std::vector<Outline>& outlines);

/// A regular polygon about the Z axis for each point of the profile.
[[nodiscard]] std::vector<Outline> turned(const std::vector<ProfilePoint>& profile, int sides);

[[nodiscard]] Shape moved(Shape shape, const Transform& transform);

/// An OBJ file in the making. Coordinates are rounded to the millimetre, which hides how sines differ among systems.
class ObjFile {
public:
    explicit ObjFile(std::string_view title);

    void add(std::string_view name, Shape shape);
    void add_box(std::string_view name, Vec3 lo, Vec3 hi) { add(name, box_triangles({lo, hi})); }
    /// OBJ has no empty nodes, so a small cube marks a point.
    void add_marker(std::string_view name, Vec3 at) { add(name, box_triangles(Box{at, at}.grown(0.1))); }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
    std::size_t vertices_ = 0;
};

}  // namespace navbake::samples
