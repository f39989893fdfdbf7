#pragma once
// The summary that `dump` prints for people. Long lists are cut short unless `full`.

#include <string>

#include "format/blob.hpp"

namespace navbake::inspect {

[[nodiscard]] std::string blob_summary(const format::Blob& blob, bool full);
[[nodiscard]] std::string layer_summary(const format::Layer& layer, bool full);

}  // namespace navbake::inspect
