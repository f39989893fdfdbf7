#pragma once
// A game names the blob's views through `runtime`, as in `runtime::Blob` and `runtime::Layer`.

#include "format/blob.hpp"

namespace navbake::runtime {
using namespace format;
}  // namespace navbake::runtime
