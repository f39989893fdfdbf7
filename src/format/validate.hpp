#pragma once

#include "format/blob.hpp"

namespace navbake::format {

/// Whether every index, count and transform in the blob is in range, so that queries need no checks of their own.
[[nodiscard]] NAVBAKE_API bool is_valid(const Blob& blob);

}  // namespace navbake::format
