#pragma once
// A blob's content as trees that print as JSON. Positions are in the input's axes. docs/inspecting.md lists the keys.

#include "format/blob.hpp"
#include "inspect/regions.hpp"
#include "pipeline/value.hpp"

namespace navbake::inspect {

/// The blob without its layers.
[[nodiscard]] pipeline::Value blob_record(const format::Blob& blob);
/// A layer's totals, without its regions.
[[nodiscard]] pipeline::Value layer_record(const Layer& layer);
[[nodiscard]] pipeline::Value region_record(const Layer& layer, const Region& region);

}  // namespace navbake::inspect
