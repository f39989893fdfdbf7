#pragma once

#include <functional>
#include <string_view>

#include "geometry/triangle.hpp"

namespace navbake {

/// What a stage has made, to be looked at: groups of triangles that each get a colour.
using StageMesh = std::vector<std::vector<Triangle>>;

/// Takes each stage's mesh. It is empty when nobody looks, and a stage then builds none.
using ShowStage = std::function<void(std::string_view stage, StageMesh mesh)>;

}  // namespace navbake
