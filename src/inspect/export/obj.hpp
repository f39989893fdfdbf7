#pragma once

#include <filesystem>

#include "inspect/export/drawing.hpp"

namespace navbake::inspect {

/// Wavefront OBJ with shared vertices, whose numbers read back exactly. `library` names the file of `mtl_text`;
/// without one, there are no materials.
[[nodiscard]] std::string obj_text(const Drawing& drawing, std::string_view library);

/// A material for each batch.
[[nodiscard]] std::string mtl_text(const Drawing& drawing);

/// Writes both, with `.mtl` added to the path of the materials. Throws `Exit::cannot_write`.
void write_obj(const std::filesystem::path& path, const Drawing& drawing);

}  // namespace navbake::inspect
