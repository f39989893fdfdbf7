#pragma once

#include <functional>
#include <string>

#include "format/blob.hpp"

namespace navbake::inspect {

struct DumpSettings {
    bool json = false;
    /// Adds every region's record, and lists every component, part and warning.
    bool full = false;
    /// Null for all layers.
    const format::Layer* layer = nullptr;
};

/// Takes the output a little at a time, so that a full dump of any size needs little memory.
using Printer = std::function<void(std::string_view)>;

void dump(const format::Blob& blob, const DumpSettings& settings, const Printer& print);

/// One region's record. Throws `Exit::bad_settings` if the layer has no such region.
[[nodiscard]] std::string dump_region(const format::Layer& layer, RegionId id, bool json);

/// The record of the region nearest to `point`, which is in the input's axes, and how far away it is.
[[nodiscard]] std::string dump_near(const format::Layer& layer, Vec3 point, bool json);

}  // namespace navbake::inspect
