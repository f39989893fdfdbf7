#pragma once

#include "runtime/filter.hpp"
#include "runtime/query_memory.hpp"
#include "runtime/search/open_list.hpp"

namespace navbake::runtime {

/// Visits the clusters that are connected to one, whichever way their links lead, and those near an aim first.
class NAVBAKE_API ClusterFlood {
public:
    ClusterFlood(std::size_t room, const QueryMemory& memory) : open_(room, memory.most_nodes, memory.resource) {}

    /// With a filter, it visits only the open clusters from which `from` can be reached. The layer must have clusters.
    void begin(const Layer& layer, RegionId from, Vec3 aim, const Filter* filter = nullptr);
    /// The next cluster. Nothing once all have been visited.
    std::optional<ClusterId> next();

    [[nodiscard]] bool has_seen(ClusterId cluster) const { return open_.find({.index = cluster}).node < open_.seen(); }
    /// It ran out of room, and so may have missed some.
    [[nodiscard]] bool overflowed() const { return open_.overflowed(); }

private:
    [[nodiscard]] bool leads_to(ClusterId from, ClusterId to) const;

    const Layer* layer_ = nullptr;
    const Filter* filter_ = nullptr;
    Vec3 aim_;
    OpenList open_;
};

/// Tells whether two places are connected, whichever way links lead. A baked layer has labels for that. In a live one,
/// where an edit cannot afford to renew them, it floods clusters from both ends until they meet or one side is done.
class NAVBAKE_API Connectivity {
public:
    Connectivity(const Layer& layer, const QueryMemory& memory);

    /// Both places must be in regions. True also if it runs out of room.
    [[nodiscard]] bool connected(const Layer& layer, const Place& a, const Place& b);

private:
    std::array<ClusterFlood, 2> floods_;
};

}  // namespace navbake::runtime
