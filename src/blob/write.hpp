#pragma once

#include "blob/model.hpp"

namespace navbake::blob {

/// Orders the regions, labels components, packs the links, builds the index and returns the sealed blob's bytes.
/// Every layer needs a frame, and every piece a region.
[[nodiscard]] std::string write(const Model& model);

/// Sooner done, for a blob that no long path is searched in.
[[nodiscard]] std::string write_without_landmarks(const Model& model);

}  // namespace navbake::blob
