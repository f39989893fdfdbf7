// The `<controller>`s of Collada: morphs and skins, in the pose that the file was saved in.
#pragma once

#include <functional>
#include <optional>

#include "scene/formats/collada/documents.hpp"
#include "scene/formats/skin.hpp"

namespace navbake::scene::collada {

struct MorphedGeometry {
    Element geometry;
    std::vector<Vec3> positions;
};

/// The geometry at the end of a chain of controllers, with their morphs applied.
[[nodiscard]] MorphedGeometry morphed_geometry(Documents& documents, Element controller);

/// Where the joint with this name is in the file's space, if the scene has it.
using JointFinder = std::function<std::optional<Transform>(std::string_view)>;

/// What a `<skin>` states. A joint that is not found stays where it was bound.
[[nodiscard]] Skin read_skin(Documents& documents, Element skin, const JointFinder& find_joint);

}  // namespace navbake::scene::collada
