#pragma once
// A blob's content as JSON. Positions are in the input's axes. docs/inspecting.md lists the keys.

#include "format/blob.hpp"
#include "inspect/regions.hpp"
#include "support/json.hpp"

namespace navbake::inspect {

/// The blob without its layers.
[[nodiscard]] Json blob_record(const format::Blob& blob);
/// A layer's totals, without its regions.
[[nodiscard]] Json layer_record(const Layer& layer);
[[nodiscard]] Json region_record(const Layer& layer, const Region& region);

}  // namespace navbake::inspect
