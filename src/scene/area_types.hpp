#pragma once
// A scene's list of area types, which its triangles, volumes and links refer to by index.

#include <string_view>

#include "scene/scene.hpp"

namespace navbake::scene {

/// `door` for `door_01`, `door.001` and `door1`. A type that has no number, or nothing else, is its own family.
[[nodiscard]] std::string_view family_of(std::string_view type);

/// The type that a name stands for where none is stated: its first word.
[[nodiscard]] std::string type_named_by(std::string_view volume);

/// The index of a type that the scene has.
[[nodiscard]] AreaId area_id(const Scene& scene, std::string_view type);

/// Adds the types that the scene lacks. Throws `Exit::limit_passed` for too many.
void add_area_types(Scene& scene, std::vector<std::string> types);

/// Gives each volume of a numbered type the type's family, and the numbered type as its name.
void fold_numbered_types(Scene& scene);

/// Whether two scenes must be folded before they are joined: they have too many types, or one has numbered types of a
/// family that the other has folded.
[[nodiscard]] bool needs_folding(const Scene& a, const Scene& b);

}  // namespace navbake::scene
