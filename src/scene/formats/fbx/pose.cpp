#include "scene/formats/fbx/pose.hpp"

#include <array>

namespace navbake::scene::fbx {
namespace {

// The values of `InheritType`. Capitals are the parent's rotation and scale, and small letters the child's.
constexpr double kRrSs = 0, kRSrs = 1;

/// The inverse of a rotation.
Transform transposed(const Transform& m) {
    return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

Transform euler_rotation(Vec3 degrees, double order) {
    constexpr std::array<std::string_view, 6> kOrders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    // The seventh order, spheric, only changes how an animation is interpolated.
    const bool is_listed = order >= 0 && order < kOrders.size();
    Transform rotation;
    for (const char axis : kOrders[is_listed ? static_cast<std::size_t>(order) : 0]) {
        Vec3 turn;
        turn[axis - 'x'] = degrees[axis - 'x'];
        rotation = Transform::rotation(turn) * rotation;
    }
    return rotation;
}

}  // namespace

Pose pose_of(const Properties& model, const Pose& parent) {
    const Transform rotation = Transform::rotation(model.vector("PreRotation")) *
                               euler_rotation(model.vector("Lcl Rotation"), model.number("RotationOrder", 0)) *
                               transposed(Transform::rotation(model.vector("PostRotation")));
    const Transform scale = Transform::scaling(model.vector("Lcl Scaling", Vec3::all(1)));
    const Vec3 rotation_pivot = model.vector("RotationPivot"), scaling_pivot = model.vector("ScalingPivot");
    const Vec3 scaled_origin = model.vector("ScalingOffset") + scaling_pivot - scale(scaling_pivot);
    const Vec3 origin = model.vector("Lcl Translation") + model.vector("RotationOffset") + rotation_pivot +
                        rotation(scaled_origin - rotation_pivot);

    const double inherit_type = model.number("InheritType", kRrSs);
    Pose pose{.rotation = parent.rotation * rotation};
    pose.inherited_scale = inherit_type == kRrSs   ? parent.scale
                           : inherit_type == kRSrs ? transposed(rotation) * parent.scale * rotation
                                                   : parent.inherited_scale;
    pose.scale = pose.inherited_scale * scale;
    pose.world = pose.rotation * pose.scale;
    pose.world.origin = parent.world(origin);
    return pose;
}

Transform geometric_transform(const Properties& model) {
    return Transform::translation(model.vector("GeometricTranslation")) *
           Transform::rotation(model.vector("GeometricRotation")) *
           Transform::scaling(model.vector("GeometricScaling", Vec3::all(1)));
}

}  // namespace navbake::scene::fbx
