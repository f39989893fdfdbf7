#pragma once

#include "blob/marks.hpp"
#include "format/zones.hpp"

namespace navbake::blob {

/// A layer's marks as the blob stores them: each set of marks once.
struct ZoneTable {
    std::vector<std::uint32_t> of_region, of_join;
    /// The codes of each zone's marks.
    Lists<std::uint32_t> marks;
};

/// Leaves out the marks of volumes that the model does not list.
[[nodiscard]] ZoneTable number_zones(const Layer& layer, std::size_t volume_count);

[[nodiscard]] Marks marks_of(const format::Zones& zones, format::ZoneId zone);

}  // namespace navbake::blob
