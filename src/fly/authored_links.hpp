#pragma once

#include <functional>

#include "blob/model.hpp"

namespace navbake::fly {

/// Whether a ball of that radius, swept between two points, touches no obstacle.
using IsClear = std::function<bool(Vec3 from, Vec3 to, double radius)>;

/// How far from its marker the end of a link may lie, in metres.
[[nodiscard]] double link_reach(double radius, double cell);

/// Whether no obstacle lies between a marker and a point. The marker may be on a floor or on a wall.
[[nodiscard]] bool is_in_sight(Vec3 marker, Vec3 point, const IsClear& is_clear);

/// Adds authored links to the layer, with each end moved to the nearest cell that is in sight of it. It leaves out,
/// with a warning, a link that has no such cell. It also leaves out a ladder or a drop that a ship can fly beside,
/// since the straight line would cut its corner.
void place_links(blob::Layer& layer, std::span<const Join> links, const IsClear& is_clear, Warnings& warnings);

}  // namespace navbake::fly
