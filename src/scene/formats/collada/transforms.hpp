#pragma once

#include "scene/formats/collada/documents.hpp"

namespace navbake::scene::collada {

/// The first 12 of 16 numbers, row by row.
[[nodiscard]] Transform from_rows(const double* matrix);

/// What a `<matrix>`, `<translate>`, `<rotate>`, `<scale>`, `<lookat>`, `<skew>` or `<bind_shape_matrix>` states.
/// The identity for any other element.
[[nodiscard]] Transform transform_in(Element element);

}  // namespace navbake::scene::collada
