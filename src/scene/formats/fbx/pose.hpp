// Where a model is, as in "Computing transformation matrices" of the FBX SDK's manual.
#pragma once

#include "geometry/transform.hpp"
#include "scene/formats/fbx/objects.hpp"

namespace navbake::scene::fbx {

/// A model's place in the file's space. Rotation and scale are also kept apart, because a child chooses how it
/// inherits them.
struct Pose {
    Transform world;
    Transform rotation;
    /// In the model's own axes: all of its scale, and the part that comes from its ancestors.
    Transform scale, inherited_scale;
};

[[nodiscard]] Pose pose_of(const Properties& model, const Pose& parent);

/// From a model's geometry to the model. Children do not inherit it.
[[nodiscard]] Transform geometric_transform(const Properties& model);

}  // namespace navbake::scene::fbx
