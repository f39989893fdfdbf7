#include "graph/network.hpp"

#include <numbers>

#include "format/walk_polygon.hpp"
#include "runtime/spatial/trace.hpp"

namespace navbake::graph {
namespace {

/// Fine enough for a waypoint to fit into the narrowest passage that the surface keeps.
Vec3 lattice_step(const Agent& agent, double spacing) {
    double step = spacing / 8;
    while (step > agent.cell / 32) step /= 2;
    return {step, agent.cell_height / 16, step};
}

}  // namespace

Rules::Rules(const format::Layer& walk_layer, const Settings& settings)
    : surface(walk_layer),
      spacing(settings.spacing),
      step(lattice_step(surface.agent, spacing)),
      node_filters_(settings.node_filters),
      link_filters_{within_slope(surface.agent.slope, surface.agent.climb + surface.agent.cell_height),
                    stays_on(surface, std::max(surface.agent.climb / 2, surface.agent.cell_height))},
      within_slope_(within_slope(surface.agent.slope)) {
    link_filters_.insert(link_filters_.end(), settings.link_filters.begin(), settings.link_filters.end());
}

std::optional<Node> Rules::node_at(const runtime::Place& place) const {
    const auto rounded = [](double value, double unit) { return std::round(value / unit) * unit; };
    for (const int dx : {0, -1, 1}) {
        for (const int dz : {0, -1, 1}) {
            const Vec3 p{rounded(place.point.x + dx * step.x, step.x), 0, rounded(place.point.z + dz * step.z, step.z)};
            const runtime::TraceResult traced = runtime::trace(surface, place, p);
            const format::Region region = surface.region(traced.region);
            const format::WalkPolygon floor(region);
            if (!traced.is_clear() || !floor.contains(p)) continue;
            const Node node{
                {region.id(), {p.x, rounded(floor.drop(p).y, step.y), p.z}}, normal_of(region), region.area()};
            const bool passes =
                std::ranges::all_of(node_filters_, [&](const NodeFilter& keeps) { return keeps(node); });
            return passes ? std::optional(node) : std::nullopt;
        }
    }
    return std::nullopt;
}

bool Rules::allow(const Link& link, Climbing climbing) const {
    if (!link.jump && flat(link.from.place.point) == flat(link.to.place.point)) return false;
    return (climbing == Climbing::allowed || within_slope_(link)) &&
           std::ranges::all_of(link_filters_, [&](const LinkFilter& keeps) { return keeps(link); });
}

Network::Network(const Rules& rules, double reach) : rules_(&rules), reach_(reach) {
    const Agent& agent = rules.surface.agent;
    const Vec3 uphill = Transform::rotation({0, 0, std::min(agent.slope, 89.0)}).x;
    rise_ = reach * uphill.y / uphill.x + agent.climb + agent.height;
}

int Network::sector_of(Vec3 direction) {
    constexpr double kHalfSector = std::numbers::sqrt2 - 1;  // the tangent of 22.5 degrees
    const double x = direction.x, z = direction.z;
    if (std::abs(z) <= std::abs(x) * kHalfSector) return x > 0 ? 0 : 4;
    if (std::abs(x) <= std::abs(z) * kHalfSector) return z > 0 ? 2 : 6;
    return z > 0 ? (x > 0 ? 1 : 3) : (x > 0 ? 7 : 5);
}

std::uint64_t Network::bucket(Vec3 p, int dx, int dz) const {
    return std::uint64_t{std::uint32_t(floor_to_int(p.x / reach_) + dx)} << 32 |
           std::uint32_t(floor_to_int(p.z / reach_) + dz);
}

std::span<const NodeId> Network::within_height(std::uint64_t key, double y, double rise) const {
    const auto found = buckets_.find(key);
    if (found == buckets_.end()) return {};
    const auto height = [&](NodeId id) { return point(id).y; };
    return {std::ranges::lower_bound(found->second, y - rise, {}, height),
            std::ranges::upper_bound(found->second, y + rise, {}, height)};
}

NodeId Network::find(Vec3 p) const {
    // Two polygons may disagree a little about the height of the edge between them.
    const std::span<const NodeId> level = within_height(bucket(p), p.y, rules_->surface.agent.cell_height);
    const auto same = std::ranges::find(level, flat(p), [&](NodeId id) { return flat(point(id)); });
    return same == level.end() ? kNoNode : *same;
}

NodeId Network::add(const Node& node) {
    if (const NodeId known = find(node.place.point); known != kNoNode) return known;
    std::vector<NodeId>& ids = buckets_[bucket(node.place.point)];
    ids.insert(std::ranges::upper_bound(ids, node.place.point.y, {}, [&](NodeId id) { return point(id).y; }), size());
    nodes_.push_back(node);
    links_.emplace_back().fill(kNoNode);
    return size() - 1;
}

std::vector<NodeId> Network::near(Vec3 p, double radius) const {
    std::vector<NodeId> ids;
    for (int cell = 0; cell < 9; ++cell) {
        std::ranges::copy_if(within_height(bucket(p, cell % 3 - 1, cell / 3 - 1), p.y, rise_), std::back_inserter(ids),
                             [&](NodeId id) { return length_squared(flat(point(id) - p)) <= radius * radius; });
    }
    std::ranges::sort(ids, {}, [&](NodeId id) { return std::pair(length_squared(point(id) - p), id); });
    return ids;
}

bool Network::link(NodeId a, NodeId b, Climbing climbing) {
    const int sector = sector_of(point(b) - point(a));
    NodeId &forth = links_[a][sector], &back = links_[b][(sector + 4) % 8];
    if (forth == kNoNode && back == kNoNode && rules_->allow({nodes_[a], nodes_[b]}, climbing)) {
        forth = b;
        back = a;
    }
    return forth == b;
}

bool Network::have_common_neighbour(NodeId a, NodeId b) const {
    return std::ranges::any_of(links_[a],
                               [&](NodeId next) { return next != kNoNode && std::ranges::count(links_[b], next) > 0; });
}

bool Network::link_instead(NodeId a, NodeId b, Climbing climbing) {
    if (link(a, b, climbing)) return true;
    std::vector<std::pair<NodeId, Sectors>> before;
    const auto make_room = [&](NodeId id, int sector) {
        const NodeId other = links_[id][sector];
        if (other == kNoNode) return true;
        if (!have_common_neighbour(id, other)) return false;
        before.insert(before.begin(), {{id, links_[id]}, {other, links_[other]}});
        links_[id][sector] = links_[other][(sector + 4) % 8] = kNoNode;
        return true;
    };
    const int sector = sector_of(point(b) - point(a));
    if (make_room(a, sector) && make_room(b, (sector + 4) % 8) && link(a, b, climbing)) return true;
    for (const auto& [id, sectors] : before) links_[id] = sectors;
    return false;
}

void Network::link_round(NodeId id, double radius) {
    for (const NodeId other : near(point(id), radius)) link(id, other, Climbing::refused);
}

}  // namespace navbake::graph
