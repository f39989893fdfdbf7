#pragma once

#include <unordered_map>

#include "graph/graph.hpp"

namespace navbake::graph {

using NodeId = std::uint32_t;
constexpr NodeId kNoNode = UINT32_MAX;

/// Whether a link may be steeper than the slope limit, if it is no higher than a step.
enum class Climbing : std::uint8_t { refused, allowed };

/// Where waypoints may stand, and which may be linked: the built-in filters and the studio's together.
class Rules {
public:
    Rules(const format::Layer& walk_layer, const Settings& settings);

    const format::Layer& surface;
    const double spacing;
    /// The blob's lattice, in metres. It divides the spacing.
    const Vec3 step;

    /// A waypoint on the lattice next to `place`, if one is on the surface and passes the filters.
    [[nodiscard]] std::optional<Node> node_at(const runtime::Place& place) const;
    [[nodiscard]] bool allow(const Link& link, Climbing climbing) const;

private:
    std::vector<NodeFilter> node_filters_;
    std::vector<LinkFilter> link_filters_;
    LinkFilter within_slope_;
};

/// Waypoints with two-way links, at most one in each sector.
class Network {
public:
    using Sectors = std::array<NodeId, 8>;

    /// `reach` is how far apart neighbours may be, seen from above.
    Network(const Rules& rules, double reach);

    [[nodiscard]] const Rules& rules() const { return *rules_; }
    [[nodiscard]] double reach() const { return reach_; }
    [[nodiscard]] NodeId size() const { return NodeId(nodes_.size()); }
    [[nodiscard]] const Node& node(NodeId id) const { return nodes_[id]; }
    [[nodiscard]] Vec3 point(NodeId id) const { return nodes_[id].place.point; }
    /// `kNoNode` marks a free sector.
    [[nodiscard]] const Sectors& links(NodeId id) const { return links_[id]; }

    /// Returns the waypoint that already stands there, if there is one.
    NodeId add(const Node& node);
    /// The waypoint at this position, or `kNoNode`.
    [[nodiscard]] NodeId find(Vec3 p) const;
    /// The waypoints within `radius` of `p` seen from above, nearest first. The radius may not pass `reach`.
    /// Those on storeys that no link could lead to are left out.
    [[nodiscard]] std::vector<NodeId> near(Vec3 p, double radius) const;

    /// Whether `id` has no link yet in the direction of `p`.
    [[nodiscard]] bool is_free(NodeId id, Vec3 p) const { return links_[id][sector_of(p - point(id))] == kNoNode; }
    [[nodiscard]] bool have_common_neighbour(NodeId a, NodeId b) const;
    /// Links the two if their sectors are free and the rules allow it. Returns whether they are linked now.
    bool link(NodeId a, NodeId b, Climbing climbing);
    /// The same, but where a sector is taken it removes the link there, if a third waypoint links that link's ends.
    bool link_instead(NodeId a, NodeId b, Climbing climbing);
    /// Fills the free sectors of a waypoint, each with the nearest within `radius` that it can be linked to.
    void link_round(NodeId id, double radius);

    /// Sectors are centred on the axes and the diagonals. Opposite ones are four apart.
    [[nodiscard]] static int sector_of(Vec3 direction);

private:
    [[nodiscard]] std::uint64_t bucket(Vec3 p, int dx = 0, int dz = 0) const;
    [[nodiscard]] std::span<const NodeId> within_height(std::uint64_t key, double y, double rise) const;

    const Rules* rules_;
    double reach_, rise_;
    std::vector<Node> nodes_;
    std::vector<Sectors> links_;
    /// Each from the lowest up.
    std::unordered_map<std::uint64_t, std::vector<NodeId>> buckets_;
};

}  // namespace navbake::graph
