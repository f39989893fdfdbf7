#pragma once
// Which part of an assembly each region belongs to, and where parts meet.

#include "format/blob.hpp"
#include "inspect/regions.hpp"

namespace navbake::inspect {

/// By region id: an index into the blob's parts, or their count for the open space round them.
[[nodiscard]] std::vector<std::uint32_t> parts_of_regions(const format::Blob& blob, const Layer& layer);

/// All the links between two parts.
struct PartContact {
    /// The lower first.
    std::array<std::uint32_t, 2> parts{};
    /// Directed.
    std::size_t links = 0;
    Box bounds;
    /// Those at the ends of the links.
    std::vector<RegionId> regions;
};

[[nodiscard]] std::vector<PartContact> contacts_between_parts(const Layer& layer, std::span<const std::uint32_t> parts);

}  // namespace navbake::inspect
