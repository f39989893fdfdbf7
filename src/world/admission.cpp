#include "world/admission.hpp"

namespace navbake::world {
namespace {

/// In metres, along each axis.
constexpr double kFarthest = 1e8;
/// In cells: by how much rounding may make two parts that abut overlap.
constexpr double kAbutting = 0.1;

bool is_in_reach(Vec3 p) { return Box{{}, {}}.grown(kFarthest).contains(p); }

/// In the part's own space: where the agent's position can be, and on the ground the room above that.
Box room_of(const Part& part) {
    const Layer& layer = part.layer().surface ? *part.layer().surface : part.layer();
    Box room = layer.bounds;
    if (layer.kind == LayerKind::fly) return room;
    room = {};
    for (const format::Frame& frame : layer.frames) room.add(frame.bounds);
    room.hi.y += layer.agent.height;
    return room;
}

/// Whether `other` enters the room of `bare`, which has no collision geometry.
bool intrudes(const Part& other, const Part& bare) {
    const Agent& agent = bare.layer().agent;
    const Transform to_bare = bare.to_world.inverse();
    const Box room = room_of(bare);
    if (intersection(room, (to_bare * other.to_world)(room_of(other))).grown(-kAbutting * agent.cell).has_volume())
        return true;

    Box body = room.grown(agent.radius);
    if (bare.layer().kind != LayerKind::fly) {
        body.lo.y = room.lo.y + agent.climb;
        body.hi.y = room.hi.y;
    }
    bool is_touched = false;
    other.for_each_triangle(body, to_bare,
                            [&](const Triangle&, const CollisionShape&, std::uint32_t) { is_touched = true; });
    return is_touched;
}

}  // namespace

const char* describe(Refusal refusal) {
    switch (refusal) {
        case Refusal::none: return "no error";
        case Refusal::unknown_id: return "nothing in the world has that id";
        case Refusal::no_such_layer:
            return "the blob has no layer of the world's name and kind, or only waypoints of format 1; bake it with "
                   "the same --mode and agents";
        case Refusal::other_agent: return "the layer was baked for another agent; bake all parts for the same one";
        case Refusal::other_up_axis: return "the blob has another up axis; bake all parts with the same --up";
        case Refusal::bad_pose: return "a pose must only turn and move, by at most 100,000 km";
        case Refusal::bad_obstacle: return "an obstacle needs 1 to 256 finite points, within 100,000 km";
        case Refusal::needs_geometry:
            return "it overlaps another part, and one of the two holds no collision geometry; bake both with --part";
        case Refusal::too_many_names: return "a world can have 256 area types and 65,535 link names; use fewer";
        case Refusal::too_many_regions: break;
    }
    return "a world can have 268 million regions; remove some parts";
}

Refusal check_layer(const Layer* layer, const Layer& world) {
    if (layer == nullptr || layer->kind != world.kind) return Refusal::no_such_layer;
    if (layer->kind == LayerKind::graph && !layer->surface) return Refusal::no_such_layer;
    if (layer->up != world.up) return Refusal::other_up_axis;

    const auto traits = [&](const Agent& a) {
        return world.kind == LayerKind::fly
                   ? std::array<double, 6>{a.radius}
                   : std::array{a.radius, a.height, a.climb, a.slope, gap_of(a), ledge_margin_of(a)};
    };
    const auto is_same = [](double a, double b) { return std::abs(a - b) <= 10 * tolerance::kLooseRatio * a; };
    return std::ranges::equal(traits(layer->agent), traits(world.agent), is_same) ? Refusal::none
                                                                                  : Refusal::other_agent;
}

std::optional<Transform> in_world_space(const Transform& pose, Axis up) {
    const auto turned = [&](Vec3 axis) { return to_y_up(pose.direction(from_y_up(axis, up)), up); };
    const Transform given{turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1}), to_y_up(pose.origin, up)};

    // An engine's rotations are in single precision. Those of the world are orthonormal in double.
    Transform rigid = given;
    rigid.y = normalized(given.y);
    rigid.z = normalized(cross(given.x, rigid.y));
    rigid.x = cross(rigid.y, rigid.z);
    const double error = distance(rigid.x, given.x) + distance(rigid.y, given.y) + distance(rigid.z, given.z);
    const bool is_rigid = error <= tolerance::kSingle && rigid.determinant() > 0.5;
    return is_rigid && is_in_reach(given.origin) ? std::optional(rigid) : std::nullopt;
}

bool is_sound(const Obstacle& obstacle) {
    const std::vector<Vec3>& points = obstacle.points;
    return !points.empty() && points.size() <= Obstacle::kMostPoints && std::ranges::all_of(points, is_in_reach);
}

bool needs_geometry(const Part& part, const Contents& contents) {
    const Agent& agent = part.layer().agent;
    const Box near = part.bounds.grown(agent.radius + agent.height);
    const auto is_bare = [](const Part& some) { return some.asset->blob->shapes.empty(); };
    return contents.parts.any_of([&](const Box& box) { return box.touches(near); },
                                 [&](const std::shared_ptr<const Part>& other) {
                                     if (other->id == part.id || part.is_baked_with(*other)) return false;
                                     return (is_bare(part) && intrudes(*other, part)) ||
                                            (is_bare(*other) && intrudes(part, *other));
                                 });
}

}  // namespace navbake::world
