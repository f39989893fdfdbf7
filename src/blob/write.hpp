#pragma once

#include "blob/model.hpp"

namespace navbake::blob {

/// Orders the regions, labels components, packs the links, builds the index and returns the sealed blob's bytes.
/// Every layer needs a frame, and every piece a region.
[[nodiscard]] std::string write(const Model& model);

}  // namespace navbake::blob
