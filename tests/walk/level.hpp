#pragma once
// Builds small levels, bakes them and asks the result questions.

#include <random>

#include "audit.hpp"
#include "blob/file.hpp"
#include "walk/surface.hpp"

namespace navbake::test {

constexpr std::string_view kNoFault;

struct Level {
    scene::Scene scene;
    walk::Settings settings;

    void add(std::span<const Triangle> triangles, scene::AreaId area = 0);
    void add_box(Vec3 lo, Vec3 hi) { add(box_triangles({lo, hi})); }
    /// Counter-clockwise from above.
    void add_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d, scene::AreaId area = 0);
    /// A sheet that faces up, and rises along x from `lo.y` to `hi.y`.
    void add_sheet(Vec3 lo, Vec3 hi, scene::AreaId area = 0);
    /// Solid steps up along x that fill the box.
    void add_stairs(Vec3 lo, Vec3 hi, int steps);

    void move(const Transform& by);
};

/// Turns about Y, and then shifts.
[[nodiscard]] Transform placement(double degrees, Vec3 shift);

/// Seeded random numbers that are the same on every platform.
class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}

    double between(double lo, double hi) { return lo + (hi - lo) * double(engine_()) / 4294967296.0; }
    /// Anywhere on the grid, and along its axes or diagonals one time in three.
    Transform place();

private:
    std::mt19937 engine_;
};

/// Boxes, ramps and decks thrown over a floor at random.
[[nodiscard]] Level clutter(unsigned seed);

class Baked {
public:
    explicit Baked(const Level& level);

    Warnings warnings;
    std::string bytes;

    [[nodiscard]] const format::Layer& layer() const { return file_.layer(); }
    [[nodiscard]] std::uint32_t polygons() const { return layer().id_count; }
    [[nodiscard]] double area(int type = -1) const;

    /// The heights of all polygons at a place seen from above, in ascending order.
    [[nodiscard]] std::vector<double> floors_at(double x, double z) const;
    /// Empty if there is none. Ends snap by at most 0.3 m.
    [[nodiscard]] std::vector<Vec3> path(Vec3 from, Vec3 to) const;
    [[nodiscard]] bool connects(Vec3 from, Vec3 to) const { return !path(from, to).empty(); }
    [[nodiscard]] std::vector<Join> joins(JoinKind kind) const;

    /// Fails the test unless the surface is well formed, has floor and leaves room for the agent.
    Audit require_safe(std::size_t samples = 1500) const;
    /// The first fault that `verify --against` finds, or nothing.
    [[nodiscard]] std::string fault() const { return fault_against(source_); }
    [[nodiscard]] std::string fault_against(std::span<const Triangle> source) const;

private:
    std::vector<Triangle> source_;
    blob::File file_;
};

[[nodiscard]] double length_of(std::span<const Vec3> path);

}  // namespace navbake::test
