#pragma once

#include <optional>

#include "blob/model.hpp"
#include "scene/scene.hpp"
#include "support/progress.hpp"
#include "support/stage_mesh.hpp"

namespace navbake {
class StepCache;
}

namespace navbake::walk {

struct Settings {
    Agent agent;

    /// The deepest drop, the widest gap and the highest ledge that get a link, in metres. Zero makes none.
    double jump_down = 0, jump_across = 0, mantle = 0;

    /// Where there are any, only ground that an agent can reach from one of them is kept.
    std::vector<Vec3> seeds;
    /// Keeps tiny and unreached islands too.
    bool keep_islands = false;
    /// Keeps floors that lie inside closed solids.
    bool hollow = false;

    /// The surface is cut off at the sides of this box, to the nearest sixth of a cell. A cut is no ledge, so the
    /// surface runs right up to it. Geometry outside still counts as an obstacle.
    std::optional<Box> bounds;

    Progress progress;
    /// Shown `voxels` and `slabs`.
    ShowStage show_stage;
    /// A link may end on another part, so one that ends on nothing gets no warning.
    bool is_part = false;
    /// Spares the bake the steps whose inputs it has seen before, and changes no result. May be null.
    StepCache* cache = nullptr;
};

/// The convex polygons on which the agent's centre may stand. `source` has Y up and its cutters applied.
///
/// There is floor under every point, and no triangle enters the agent's cylinder above climbing height. A passage
/// wider than twice the radius plus half a cell stays open. The grid is anchored at multiples of the cell, and the
/// result depends neither on the thread count nor on the order of the triangles.
///
/// Throws `Exit::nothing_navigable`, naming the setting that removed the last floor.
[[nodiscard]] blob::Layer bake_surface(const scene::Scene& source, const Settings& settings, Warnings& warnings);

}  // namespace navbake::walk
