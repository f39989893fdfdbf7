#pragma once

#include "inspect/export/drawing.hpp"

namespace navbake::inspect {

/// Binary glTF: one node called `name`, with a material for each batch.
[[nodiscard]] std::string glb_bytes(const Drawing& drawing, std::string_view name);

}  // namespace navbake::inspect
