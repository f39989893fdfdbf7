#pragma once

#include "runtime/blob.hpp"

namespace navbake::runtime {

/// Whether every index, count and transform in the blob is in range, so that queries need no checks of their own.
[[nodiscard]] bool is_valid(const Blob& blob);

}  // namespace navbake::runtime
