#pragma once

#include "inspect/export/drawing.hpp"

namespace navbake::inspect {

/// Wavefront OBJ with shared vertices, whose numbers read back exactly. `library` names the file of `mtl_text`.
[[nodiscard]] std::string obj_text(const Drawing& drawing, std::string_view library);

/// A material for each batch.
[[nodiscard]] std::string mtl_text(const Drawing& drawing);

}  // namespace navbake::inspect
