#include "blob/clusters.hpp"

#include "blob/finish.hpp"
#include "blob/spatial_order.hpp"

namespace navbake::blob {
namespace {

using format::ClusterId, format::kArrival, format::kOpenBorder;

/// The most regions in a cluster. More make the graph smaller, and the corridors that are searched wider.
constexpr std::uint32_t kGroupSize = 64;
/// A layer with fewer regions gets no clusters.
constexpr std::uint32_t kFewestRegions = 32768;

/// Where two boxes overlap or, along an axis on which they do not, the gap between them.
IntBox between(const IntBox& a, const IntBox& b) {
    const IntBox shared = intersection(a, b);
    return {min(shared.lo, shared.hi), max(shared.lo, shared.hi)};
}

format::StoredPoint stored_point(Int3 p) { return {std::uint16_t(p.x), std::uint16_t(p.y), std::uint16_t(p.z)}; }

class ClusterFinder {
public:
    ClusterFinder(const Layer& layer, const ZoneTable& zones)
        : layer_(layer),
          zones_(zones),
          firsts_(first_regions(layer)),
          step_(format::Clusters::step_in(layer.bounds)),
          is_removed_(firsts_.back()) {
        for (const RegionId id : layer.removed) is_removed_[id] = true;
        for (const Frame& frame : layer.frames) {
            const Piece& piece = layer.pieces[frame.piece];
            for (const IntBox& box : region_bounds(piece, layer.kind))
                bounds_.push_back(on_lattice(frame.to_layer(to_box(box))));
            areas_.insert(areas_.end(), piece.areas.begin(), piece.areas.end());
            areas_.resize(bounds_.size());
        }
    }

    ClusterTable run() {
        label();
        number_runs();
        find_borders();
        return std::move(table_);
    }

private:
    struct Border {
        ClusterId to;
        std::uint32_t join;
        IntBox bounds;
    };

    [[nodiscard]] IntBox on_lattice(const Box& box) const {
        const Box lattice{{}, Vec3::all(kLatticeMax)};
        const auto nearest = [&](Vec3 p) {
            return floor_to_int(lattice.clamp((p - layer_.bounds.lo) / step_) + Vec3::all(0.5));
        };
        return {nearest(box.lo), nearest(box.hi)};
    }

    /// Calls `visit(from, to, bounds)` for each link and seam, where `bounds()` says where it is.
    template <class Visit>
    void for_each_link(Visit&& visit) const {
        for (std::size_t f = 0; f < layer_.frames.size(); ++f) {
            const Piece& piece = layer_.pieces[layer_.frames[f].piece];
            for (std::uint32_t index = 0; index < piece.size(); ++index) {
                const RegionId from = firsts_[f] + index;
                const std::span<const RegionId> links = piece.links[index];
                for (std::size_t edge = 0; edge < links.size() && !is_removed_[from]; ++edge) {
                    const RegionId to = firsts_[f] + links[edge];
                    if (links[edge] == kNoRegion || is_removed_[to]) continue;
                    visit(from, to, [&] {
                        if (layer_.kind != LayerKind::walk) return between(bounds_[from], bounds_[to]);
                        Box ends;
                        for (const std::size_t corner : {edge, (edge + 1) % links.size()})
                            ends.add(layer_.frames[f].to_layer(to_vec(piece.vertices[piece.corners[index][corner]])));
                        return on_lattice(ends);
                    });
                }
            }
        }
        for (const Seam& seam : layer_.seams)
            visit(seam.from, seam.to, [&] { return between(bounds_[seam.from], bounds_[seam.to]); });
    }

    [[nodiscard]] static std::uint32_t zone_in(const std::vector<std::uint32_t>& zones, std::size_t index) {
        return zones.empty() ? 0 : zones[index];
    }

    void label() {
        const std::vector<std::uint32_t> rank = inverted(spatial_order(bounds_, kGroupSize));
        Components joined(bounds_.size());
        const auto join_if_alike = [&](RegionId a, RegionId b) {
            if (rank[a] / kGroupSize == rank[b] / kGroupSize && areas_[a] == areas_[b] &&
                zone_in(zones_.of_region, a) == zone_in(zones_.of_region, b))
                joined.join(a, b);
        };
        for_each_link([&](RegionId from, RegionId to, const auto&) { join_if_alike(from, to); });
        for (const Join& join : layer_.joins) {
            if (join.kind == JoinKind::portal) join_if_alike(join.from, join.to);
        }

        // A region that does not exist continues the run before it.
        cluster_of_.resize(bounds_.size());
        for (RegionId id = 0; id < bounds_.size(); ++id) {
            if (is_removed_[id]) {
                cluster_of_[id] = id > 0 ? cluster_of_[id - 1] : 0;
            } else if (joined.root(id) == id) {
                cluster_of_[id] = ClusterId(table_.regions.size());
                table_.regions.push_back(id);
            } else {
                cluster_of_[id] = cluster_of_[joined.root(id)];
            }
        }
    }

    void number_runs() {
        for (RegionId id = 0; id < cluster_of_.size(); ++id) {
            if (id % 32 == 0) {
                table_.run_starts.push_back(0);
                table_.runs_before.push_back(std::uint32_t(table_.of_run.size()));
            }
            if (id > 0 && cluster_of_[id] == cluster_of_[id - 1]) continue;
            table_.run_starts.back() |= 1U << id % 32;
            table_.of_run.push_back(cluster_of_[id]);
        }
    }

    [[nodiscard]] bool are_alike(std::uint32_t join, std::uint32_t other) const {
        if (join >= kArrival || other >= kArrival) return join == other;
        const Join &a = layer_.joins[join], &b = layer_.joins[other];
        return a.kind == b.kind && a.name == b.name && a.area == b.area &&
               zone_in(zones_.of_join, join) == zone_in(zones_.of_join, other);
    }

    void add_border(ClusterId from, const Border& border) {
        const auto known = std::ranges::find_if(borders_[from], [&](const Border& other) {
            return other.to == border.to && are_alike(other.join, border.join);
        });
        if (known == borders_[from].end()) return borders_[from].push_back(border);
        known->bounds.add(border.bounds);
    }

    void find_borders() {
        borders_.resize(table_.regions.size());
        const auto cross = [&](RegionId from, RegionId to, std::uint32_t join, const auto& bounds) {
            if (cluster_of_[from] != cluster_of_[to]) add_border(cluster_of_[from], {cluster_of_[to], join, bounds()});
        };
        for_each_link([&](RegionId from, RegionId to, const auto& bounds) { cross(from, to, kOpenBorder, bounds); });
        for (std::uint32_t index = 0; index < layer_.joins.size(); ++index) {
            const Join& join = layer_.joins[index];
            cross(join.from, join.to, join.kind == JoinKind::portal ? kOpenBorder : index, [&] {
                return on_lattice({min(join.start_a, join.start_b), max(join.start_a, join.start_b)});
            });
        }

        for (ClusterId from = 0; from < borders_.size(); ++from) {
            for (const Border& border : borders_[from]) {
                if (std::ranges::count(borders_[border.to], from, &Border::to) == 0)
                    borders_[border.to].push_back({from, kArrival, border.bounds});
            }
        }
        for (const std::vector<Border>& own : borders_) {
            for (const Border& border : own)
                table_.borders.items.push_back(
                    {{stored_point(border.bounds.lo), stored_point(border.bounds.hi)}, border.to, border.join});
            table_.borders.close();
        }
    }

    const Layer& layer_;
    const ZoneTable& zones_;
    std::vector<RegionId> firsts_;
    double step_;

    // By region.
    std::vector<bool> is_removed_;
    std::vector<IntBox> bounds_;
    std::vector<std::uint8_t> areas_;
    std::vector<ClusterId> cluster_of_;

    std::vector<std::vector<Border>> borders_;
    ClusterTable table_;
};

}  // namespace

ClusterTable find_clusters(const Layer& layer, const ZoneTable& zones) {
    if (first_regions(layer).back() < kFewestRegions + layer.removed.size()) return {};
    return ClusterFinder(layer, zones).run();
}

}  // namespace navbake::blob
