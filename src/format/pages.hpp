// Where a live layer keeps what a blob's layer has in flat arrays. A `world::World` publishes such layers. Region ids
// are grouped in pages, and an edit copies only the pages that it changes.
#pragma once

#include "format/clusters.hpp"
#include "format/zones.hpp"
#include "geometry/box_treap.hpp"

namespace navbake::format {

struct Frame;

struct StoredJoin {
    RegionId from, to;
    std::array<std::array<float, 3>, 4> points;
    std::uint16_t name;
    JoinKind kind;
    std::uint8_t area;
};

constexpr std::uint32_t kPageRegions = 64;
/// A region's bit in the masks of its page.
constexpr std::uint64_t page_bit(RegionId id) { return std::uint64_t{1} << id % kPageRegions; }

/// Consecutive regions of one frame. They lie near each other, since a piece is in spatial order.
struct Page {
    explicit Page(std::pmr::memory_resource* memory)
        : zones(memory),
          seams(memory),
          joins(memory),
          exact_joins(memory),
          join_zones(memory),
          arrivals(memory),
          clusters(memory),
          borders(memory) {}

    const Frame* frame = nullptr;
    /// Differs from that of every frame that had these ids before.
    std::uint32_t stamp = 0;
    /// A bit for each region.
    std::uint64_t exists = 0;
    /// Empty where all are zero.
    std::pmr::vector<ZoneId> zones;

    /// Both are in order of `from`. Each seam and each portal has its reverse.
    std::pmr::vector<Seam> seams;
    std::pmr::vector<StoredJoin> joins;
    /// For each of `joins`. On the ground, a portal runs from its right end to its left.
    std::pmr::vector<Join> exact_joins;
    std::pmr::vector<ZoneId> join_zones;
    /// The regions of each join that ends here and is no portal.
    std::pmr::vector<Seam> arrivals;

    /// For each region that exists, an index into `clusters`.
    std::array<std::uint8_t, kPageRegions> cluster_of{};
    std::pmr::vector<PageCluster> clusters;
    std::pmr::vector<PageBorder> borders;
};

struct Pages {
    static constexpr std::uint32_t kLeafPages = 64;
    using Leaf = std::array<std::shared_ptr<const Page>, kLeafPages>;

    explicit Pages(std::pmr::memory_resource* memory) : leaves(memory), frames(memory) {}

    /// A page that belongs to no frame is null.
    std::pmr::vector<std::shared_ptr<const Leaf>> leaves;
    /// By their bounds. Each keeps its records alive.
    BoxTreap<std::shared_ptr<const Frame>> frames;
    /// The pages' clusters are up to date, as they are in every snapshot.
    bool has_clusters = false;

    /// `id` is below the layer's `id_count`.
    [[nodiscard]] const Page* find(RegionId id) const {
        return (*leaves[id / kPageRegions / kLeafPages])[id / kPageRegions % kLeafPages].get();
    }
    [[nodiscard]] const Page& of(RegionId id) const { return *find(id); }

    [[nodiscard]] bool exists(RegionId id) const {
        const Page* page = find(id);
        return page != nullptr && (page->exists >> id % kPageRegions & 1) != 0;
    }
};

}  // namespace navbake::format
