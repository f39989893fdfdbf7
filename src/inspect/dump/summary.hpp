#pragma once
// The summary that `dump` prints for people. Long lists are cut short unless `full`.

#include <string>

#include "runtime/blob.hpp"

namespace navbake::inspect {

[[nodiscard]] std::string blob_summary(const runtime::Blob& blob, bool full);
[[nodiscard]] std::string layer_summary(const runtime::Layer& layer, bool full);

}  // namespace navbake::inspect
