#pragma once
// The sections of a dump. Each is in the file of its name.

#include <string>
#include "format/blob.hpp"
#include "inspect/places.hpp"
#include "inspect/statistics.hpp"
#include "support/json.hpp"

namespace navbake::inspect {

// The summary that `dump` prints for people. Long lists are cut short unless `full`.

[[nodiscard]] std::string blob_summary(const format::Blob& blob, bool full);
[[nodiscard]] std::string layer_summary(const format::Blob& blob, const format::Layer& layer, bool full);

// Where a blob's bytes go.

struct Section {
    const char* name;
    std::size_t bytes;
};

[[nodiscard]] std::size_t total_of(std::span<const Section> sections);

/// Frames that place the same piece count it once.
struct LayerStorage {
    /// Empty ones are left out.
    std::vector<Section> sections;
    std::size_t pieces = 0;

    /// The entries that the regions' link runs add up to, and those that the shared array holds.
    std::size_t link_entries = 0, stored_link_entries = 0;
    /// Against storing every run apart, at the same width.
    std::size_t link_bytes_saved = 0;

    std::size_t normals = 0, palette_entries = 0;
    /// Against 16 bits a normal.
    std::size_t palette_bytes_saved = 0;
};

/// A graph's surface counts here unless it is a layer of the blob too.
[[nodiscard]] LayerStorage storage_of(const format::Blob& blob, const format::Layer& layer);

/// Adds up to the size of the file.
[[nodiscard]] std::vector<Section> sections_of(const format::Blob& blob);

// A blob's content as JSON. Positions are in the input's axes. docs/inspecting.md lists the keys.

/// The blob without its layers.
[[nodiscard]] Json blob_record(const format::Blob& blob);
/// A layer's totals, without its regions.
[[nodiscard]] Json layer_record(const format::Blob& blob, const Layer& layer);
/// What a layer records about its source: barriers, hazards and occluders.
[[nodiscard]] Json annotations_record(const Layer& layer);
[[nodiscard]] Json region_record(const Layer& layer, const Region& region);

}  // namespace navbake::inspect
