// The lines from the middle of each polygon through its portals have the connectivity of the whole surface. A walk
// along them keeps a waypoint in sight at every step, and makes sure that the network leads from each to the next.

#include <queue>
#include <utility>

#include "geometry/components.hpp"
#include "graph/stages.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::graph {
namespace {

/// A way round counts as no way once it is longer than this many times the direct one, plus a reach.
constexpr double kLongestDetour = 2;
/// The share of the reach within which a waypoint counts as in sight: one spacing, where the grid is whole.
constexpr double kVisibleShare = 2.0 / 3;

/// A step of the walk at which the waypoint in sight changes.
struct Transition {
    NodeId from, to;
    /// Where the walk was before and after the step.
    Node before, after;
};

class PortalWalker {
public:
    explicit PortalWalker(Network& network)
        : network_(network), rules_(network.rules()), centre_waypoints_(rules_.surface.id_count) {
        rules_.surface.for_each_region([&](const format::Region& polygon) {
            centre_waypoints_[polygon.id()] = nearest_waypoint({polygon.id(), middle_of(polygon.id())});
        });
    }

    std::vector<Transition> transitions;

    /// The waypoint in sight of a polygon's middle, or `kNoNode`.
    [[nodiscard]] NodeId centre_waypoint(RegionId polygon) const {
        return centre_waypoints_[polygon] ? centre_waypoints_[polygon]->id : kNoNode;
    }

    void walk_through(Vec3 portal, RegionId from, RegionId to) {
        last_ = centre_waypoints_[from];
        walk(from, middle_of(from), portal);
        pass(nearest_waypoint({from, portal}));
        walk(to, portal, middle_of(to));
        pass(centre_waypoints_[to]);
    }

    void walk_to_middle(NodeId id) {
        last_ = {network_.node(id), id};
        const runtime::Place start = last_->spot.place;
        walk(start.region, start.point, middle_of(start.region));
        pass(centre_waypoints_[start.region]);
    }

private:
    struct Nearest {
        Node spot;
        NodeId id;
    };

    [[nodiscard]] Vec3 middle_of(RegionId id) const {
        return format::WalkPolygon(rules_.surface.region(id)).outline().centre();
    }

    /// The nearest waypoint that can be walked to. Where there is none, the spot itself becomes one.
    std::optional<Nearest> nearest_waypoint(const runtime::Place& place) {
        const std::optional<Node> spot = rules_.node_at(place);
        if (!spot) return std::nullopt;
        if (const NodeId same = network_.find(spot->place.point); same != kNoNode)
            return Nearest{network_.node(same), same};
        for (const NodeId id : network_.near(spot->place.point, network_.reach() * kVisibleShare)) {
            if (rules_.allow({*spot, network_.node(id)}, Climbing::allowed)) return Nearest{*spot, id};
        }
        const NodeId id = network_.add(*spot);
        network_.link_round(id, network_.reach());
        return Nearest{*spot, id};
    }

    /// Takes the steps between two points of a polygon, without the points themselves.
    void walk(RegionId polygon, Vec3 from, Vec3 to) {
        const double stride = std::min(rules_.spacing / 2, rules_.surface.agent.cell);
        const int steps = ceil_to_int(flat_distance(from, to) / stride);
        for (int i = 1; i < steps; ++i) pass(nearest_waypoint({polygon, lerp(from, to, double(i) / steps)}));
    }

    void pass(const std::optional<Nearest>& now) {
        if (!now) return;
        if (last_ && last_->id != now->id) transitions.push_back({last_->id, now->id, last_->spot, now->spot});
        last_ = now;
    }

    Network& network_;
    const Rules& rules_;
    /// Settled once, since what is nearest changes as waypoints are added, and the walks through a polygon must meet.
    std::vector<std::optional<Nearest>> centre_waypoints_;
    std::optional<Nearest> last_;
};

/// A* that gives up at `limit` metres.
bool leads_within(const Network& network, NodeId from, NodeId to, double limit) {
    if (from == to || std::ranges::count(network.links(from), to) > 0) return true;
    std::unordered_map<NodeId, double> costs{{from, 0}};
    std::priority_queue<std::pair<double, NodeId>> open;
    for (open.emplace(0, from); !open.empty();) {
        const NodeId at = open.top().second;
        open.pop();
        for (const NodeId next : network.links(at)) {
            if (next == kNoNode) continue;
            const double cost = costs[at] + distance(network.point(at), network.point(next));
            const double estimate = cost + distance(network.point(next), network.point(to));
            if (estimate > limit || (costs.contains(next) && costs[next] <= cost)) continue;
            if (next == to) return true;
            costs[next] = cost;
            open.emplace(-estimate, next);
        }
    }
    return false;
}

class Connector {
public:
    Connector(Network& network, Climbing climbing) : network_(network), rules_(network.rules()), climbing_(climbing) {}

    /// Tries the repairs in order of how many waypoints they add.
    bool connect(const Transition& gap) {
        if (link_nearby(gap.from, gap.to)) return true;
        if (link_through(gap.from, gap.before, gap.to) || link_through(gap.from, gap.after, gap.to)) return true;
        if (allows(network_.node(gap.from), gap.before) && allows(gap.before, gap.after) &&
            allows(gap.after, network_.node(gap.to))) {
            const NodeId before = network_.add(gap.before), after = network_.add(gap.after);
            return join(before, after) && join(gap.from, before) && join(after, gap.to);
        }
        return allows(network_.node(gap.from), network_.node(gap.to)) && join(gap.from, gap.to);
    }

private:
    [[nodiscard]] bool allows(const Node& a, const Node& b) const {
        return a.place.point == b.place.point ||
               (flat_distance(b.place.point, a.place.point) <= 2 * network_.reach() && rules_.allow({a, b}, climbing_));
    }

    /// A waypoint and its neighbours.
    [[nodiscard]] std::vector<NodeId> with_neighbours(NodeId id) const {
        std::vector<NodeId> ids{id};
        std::ranges::copy_if(network_.links(id), std::back_inserter(ids), [](NodeId next) { return next != kNoNode; });
        return ids;
    }

    /// Makes the shortest link that it can between two waypoints or their neighbours.
    bool link_nearby(NodeId a, NodeId b) {
        std::vector<std::tuple<double, NodeId, NodeId>> pairs;
        const std::vector<NodeId> others = with_neighbours(b);
        for (const NodeId from : with_neighbours(a)) {
            for (const NodeId to : others)
                pairs.emplace_back(flat_distance(network_.point(to), network_.point(from)), from, to);
        }
        std::ranges::sort(pairs);
        return std::ranges::any_of(pairs, [&](const auto& pair) {
            const auto [span, from, to] = pair;
            return from == to || (span <= 2 * network_.reach() && network_.link(from, to, climbing_));
        });
    }

    bool link_through(NodeId a, const Node& spot, NodeId b) {
        if (!allows(network_.node(a), spot) || !allows(spot, network_.node(b))) return false;
        const NodeId middle = network_.add(spot);
        return join(a, middle) && join(middle, b);
    }

    bool join(NodeId a, NodeId b) {
        return link_nearby(a, b) ||
               std::ranges::any_of(with_neighbours(a), [&](NodeId from) { return link_beside(from, b); }) ||
               std::ranges::any_of(with_neighbours(b), [&](NodeId to) { return link_beside(a, to); }) ||
               network_.link_instead(a, b, climbing_);
    }

    /// Where the sectors that a link needs are taken, a waypoint just beside each end offers fresh ones.
    bool link_beside(NodeId a, NodeId b) {
        const std::vector<Node> starts = spots_beside(a, network_.point(b)), ends = spots_beside(b, network_.point(a));
        for (const Node& start : starts) {
            for (const Node& end : ends) {
                if (!allows(start, end)) continue;
                const NodeId first = network_.add(start), last = network_.add(end);
                if ((first == a || network_.link(a, first, climbing_)) &&
                    (last == b || network_.link(b, last, climbing_)) &&
                    (first == last || network_.link(first, last, climbing_))) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Spots that `id` can be linked to, and that could then be linked onwards to `aim`.
    [[nodiscard]] std::vector<Node> spots_beside(NodeId id, Vec3 aim) const {
        const Node& node = network_.node(id);
        std::vector<Node> spots;
        if (network_.is_free(id, aim)) spots.push_back(node);
        for (const double steps : {8, 1}) {
            for (int side = 0; side < 9; ++side) {
                const Vec3 p = node.place.point + to_vec({side % 3 - 1, 0, side / 3 - 1}) * (steps * rules_.step.x);
                const std::optional<Node> spot = rules_.node_at({node.place.region, p});
                if (!spot || network_.find(spot->place.point) != kNoNode) continue;
                const Vec3 at = spot->place.point;
                const bool turns_back = Network::sector_of(node.place.point - at) == Network::sector_of(aim - at);
                if (!turns_back && network_.is_free(id, at) && allows(node, *spot)) spots.push_back(*spot);
            }
        }
        return spots;
    }

    Network& network_;
    const Rules& rules_;
    Climbing climbing_;
};

Components components_of(const Network& network) {
    Components components(network.size());
    for (NodeId id = 0; id < network.size(); ++id) {
        for (const NodeId next : network.links(id)) {
            if (next != kNoNode) components.join(id, next);
        }
    }
    return components;
}

/// Repairs long ways round without steps, then what is still apart with them.
void connect_all(Network& network, std::span<const Transition> transitions) {
    for (const Transition& gap : transitions) {
        const double direct = distance(network.point(gap.from), gap.before.place.point) +
                              distance(gap.before.place.point, network.point(gap.to));
        if (!leads_within(network, gap.from, gap.to, kLongestDetour * direct + network.reach()))
            Connector(network, Climbing::refused).connect(gap);
    }
    Components components = components_of(network);
    for (const Transition& gap : transitions) {
        if (components.root(gap.from) != components.root(gap.to) && Connector(network, Climbing::allowed).connect(gap))
            components.join(gap.from, gap.to);
    }
}

}  // namespace

void repair_connectivity(Network& network) {
    const format::Layer& surface = network.rules().surface;
    const NodeId first_added = network.size();

    PortalWalker walker(network);
    surface.for_each_region([&](const format::Region& polygon) {
        for_each_portal(surface, polygon, [&](const runtime::Edge& portal, RegionId next) {
            if (next > polygon.id()) walker.walk_through(lerp(portal.right, portal.left, 0.5), polygon.id(), next);
        });
    });
    connect_all(network, std::exchange(walker.transitions, {}));

    // A waypoint in a far corner of its polygon may not have been passed.
    Components components = components_of(network);
    for (NodeId id = 0, count = network.size(); id < count; ++id) {
        const NodeId centre = walker.centre_waypoint(network.node(id).place.region);
        if (centre != kNoNode && components.join(id, centre)) walker.walk_to_middle(id);
    }
    connect_all(network, walker.transitions);
    for (NodeId id = first_added; id < network.size(); ++id) network.link_round(id, network.reach());
}

}  // namespace navbake::graph
