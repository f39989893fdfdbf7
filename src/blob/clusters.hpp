#pragma once

#include "blob/model.hpp"
#include "blob/zones.hpp"
#include "format/clusters.hpp"

namespace navbake::blob {

/// The fields of `format::Clusters`.
struct ClusterTable {
    std::vector<std::uint32_t> run_starts, runs_before, of_run, regions;
    Lists<format::StoredBorder> borders;
};

/// The layer must be in its final order. The table is empty for a layer that is searched as quickly without one.
[[nodiscard]] ClusterTable find_clusters(const Layer& layer, const ZoneTable& zones);

}  // namespace navbake::blob
