#include "world/page_clusters.hpp"

#include "format/walk_polygon.hpp"

namespace navbake::world {
namespace {

using namespace format;

Box box_round(Vec3 a, Vec3 b) { return {min(a, b), max(a, b)}; }

/// Round the face that two cells on one lattice share, or round two waypoints.
Box between(LayerKind kind, const Region& from, const Region& to) {
    if (kind == LayerKind::graph) return box_round(waypoint(from), waypoint(to));
    return from.frame.to_layer(
        to_box(intersection(from.piece().boxes[from.index].value(), to.piece().boxes[to.index].value())));
}

class ClusterFinder {
public:
    ClusterFinder(const Layer& layer, RegionId first, Page& page)
        : layer_(layer), frame_(*page.frame), first_(first), page_(page) {}

    void run() {
        page_.clusters.clear();
        page_.borders.clear();
        for (std::uint64_t left = page_.exists; left != 0; left &= ~page_.clusters.back().regions) {
            cluster_ = {.first_border = std::uint32_t(page_.borders.size())};
            flood(first_ + std::countr_zero(left), left);
            for (const Seam& arrival : page_.arrivals) {
                if ((cluster_.regions & format::page_bit(arrival.to)) == 0) continue;
                const std::span<const StoredJoin> joins = layer_.joins_from(arrival.from);
                const Join join = layer_.join(*std::ranges::find(joins, arrival.to, &StoredJoin::to));
                add_border(arrival.from, kArrival, box_round(join.end_a, join.end_b));
            }
            cluster_.border_count = std::uint32_t(page_.borders.size()) - cluster_.first_border;
            page_.clusters.push_back(cluster_);
        }
    }

private:
    [[nodiscard]] std::pair<ZoneId, std::uint32_t> type_of(RegionId id) const {
        return {page_.zones.empty() ? 0 : page_.zones[id - first_], frame_.piece.areas[id - frame_.first_region]};
    }

    /// Takes into the cluster those of the `vacant` regions that are connected to `seed` and like it.
    void flood(RegionId seed, std::uint64_t vacant) {
        const auto type = type_of(seed);
        std::uint64_t open = cluster_.regions = format::page_bit(seed);
        while (open != 0) {
            const RegionId id = first_ + std::countr_zero(open);
            open &= open - 1;
            page_.cluster_of[id - first_] = std::uint8_t(page_.clusters.size());
            for_each_exit(id, [&](RegionId to, std::uint32_t join, const auto& bounds) {
                const bool is_in_page = to - first_ < kPageRegions;
                if (is_in_page && ((cluster_.regions | ~page_.exists) & format::page_bit(to)) != 0) return;
                if (!is_in_page || join != kOpenBorder || (vacant & format::page_bit(to)) == 0 || type_of(to) != type)
                    return add_border(to, join, bounds());
                cluster_.regions |= format::page_bit(to);
                open |= format::page_bit(to);
            });
        }
    }

    /// Calls `visit(to, join, bounds)`, where `join` is as in a border and `bounds()` says where the exit is.
    template <class Visit>
    void for_each_exit(RegionId id, Visit&& visit) const {
        const Piece& piece = frame_.piece;
        const Region region{frame_, id - frame_.first_region};
        const std::uint32_t first_link = piece.link_offsets[region.index], count = piece.link_counts[region.index];
        for (std::uint32_t link = 0; link < count; ++link) {
            const Region next{frame_, piece.link_target(region.index, first_link + link)};
            visit(next.id(), kOpenBorder, [&] {
                if (layer_.kind != LayerKind::walk) return between(layer_.kind, region, next);
                const std::uint32_t corner = piece.corner_starts[region.index];
                return box_round(corner_of(frame_, corner + link), corner_of(frame_, corner + (link + 1) % count));
            });
        }
        for (const Seam& seam : layer_.seams_from(id))
            visit(seam.to, kOpenBorder, [&] { return between(layer_.kind, region, layer_.region(seam.to)); });
        for (const StoredJoin& stored : layer_.joins_from(id)) {
            const auto index = std::uint32_t(&stored - page_.joins.data());
            const Join& join = page_.exact_joins[index];
            visit(join.to, join.kind == JoinKind::portal ? kOpenBorder : index,
                  [&] { return box_round(join.start_a, join.start_b); });
        }
    }

    [[nodiscard]] bool are_alike(std::uint32_t join, std::uint32_t other) const {
        if (join >= kArrival || other >= kArrival) return join == other;
        const StoredJoin &a = page_.joins[join], &b = page_.joins[other];
        return a.kind == b.kind && a.name == b.name && a.area == b.area &&
               page_.join_zones[join] == page_.join_zones[other];
    }

    void add_border(RegionId to, std::uint32_t join, const Box& bounds) {
        const std::uint32_t page = to / kPageRegions;
        auto border =
            std::find_if(page_.borders.begin() + cluster_.first_border, page_.borders.end(),
                         [&](const PageBorder& known) { return known.page == page && are_alike(known.join, join); });
        if (border == page_.borders.end()) border = page_.borders.insert(border, {.page = page, .join = join});
        border->bounds.add(bounds);
        border->regions |= format::page_bit(to);
    }

    const Layer& layer_;
    const Frame& frame_;
    RegionId first_;
    Page& page_;
    PageCluster cluster_;
};

}  // namespace

void find_clusters(const Layer& layer, RegionId first, Page& page) { ClusterFinder(layer, first, page).run(); }

}  // namespace navbake::world
