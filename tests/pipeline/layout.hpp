// Levels of boxes, ramps, volumes and links, as the parts of an assembly that may stand at any angle.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "blob/file.hpp"
#include "kit/folders.hpp"
#include "pipeline/bake.hpp"
#include "runtime/query.hpp"

namespace navbake::test {

/// All coordinates are the level's own, unless a comment says that they are the world's.
class Layout {
public:
    /// The agent has a radius of 0.4, a height of 1.8 and a climb of 0.4, and a layer for each mode.
    explicit Layout(std::vector<LayerKind> modes, double degrees = 0, Vec3 shift = {});

    pipeline::Settings settings;

    [[nodiscard]] pipeline::AgentSettings& agent() { return settings.agents.front(); }

    /// What follows belongs to the part of this name. The first is called `level`.
    void begin_part(std::string name) { part_ = std::move(name); }
    void add_solid(const Box& box) { add_object("solid", box_triangles(box)); }
    /// A sheet that rises along x from `lo.y` to `hi.y`.
    void add_ramp(Vec3 lo, Vec3 hi);
    void add_volume(const std::string& name, const Box& box) { add_object("nav_area_" + name, box_triangles(box)); }
    void add_link(const std::string& name, Vec3 from, Vec3 to, bool one_way = false);
    /// A solid that is square to the world's axes, and in the world's coordinates.
    void add_crate(const Box& box);

    [[nodiscard]] pipeline::Baked bake(bool merge) const;
    [[nodiscard]] blob::File whole() const { return blob::File::of(bake(false).blob); }
    [[nodiscard]] blob::File merged() const { return blob::File::of(bake(true).blob); }
    /// What `bake --part` makes of one part.
    [[nodiscard]] pipeline::Baked bake_part(const std::string& name) const;

    [[nodiscard]] Vec3 to_world(Vec3 p) const { return to_world_(p); }
    [[nodiscard]] Vec3 to_level(Vec3 p) const { return to_world_.inverse()(p); }

    /// The length of a path, or `kNoPath`.
    [[nodiscard]] double length(runtime::Query& query, Vec3 from, Vec3 to) const;

    /// How near a line through the world's `points` comes to a box. On the ground it is seen from above, and counts
    /// only where the agent's body is level with the box.
    [[nodiscard]] double clearance(const format::Layer& layer, std::span<const Vec3> points, const Box& box) const;

private:
    void add_object(const std::string& name, std::span<const Triangle> triangles);

    double degrees_;
    Transform to_world_;
    std::string part_ = "level";
    /// By part.
    std::map<std::string, std::string> obj_texts_;
};

constexpr double kNoPath = -1;

/// A query on which the named volumes are closed.
[[nodiscard]] runtime::Query closing(const format::Layer& layer, const std::vector<std::string>& volumes);

}  // namespace navbake::test
