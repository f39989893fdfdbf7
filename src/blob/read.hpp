#pragma once

#include "blob/model.hpp"
#include "format/blob.hpp"

namespace navbake::blob {

/// A blob's content as plain data again, with the same region ids.
[[nodiscard]] Model read(const format::Blob& blob);
[[nodiscard]] Layer read(const format::Layer& stored);
[[nodiscard]] Piece read(const format::Piece& stored);
[[nodiscard]] Shape read(const format::Shape& stored);

}  // namespace navbake::blob
