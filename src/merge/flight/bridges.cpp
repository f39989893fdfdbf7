#include "merge/flight/stages.hpp"

#include <map>
#include <memory>
#include <nanoflann.hpp>
#include <set>

#include "blob/finish.hpp"

namespace navbake::merge {
namespace {

/// How many of its nearest components each one tries, how many of its ends, and how many partners for each end.
constexpr std::size_t kNeighbours = 12, kEnds = 256, kPartners = 4;

/// The boundary samples of one component, as nanoflann wants to see them.
struct Boundary {
    using Tree =
        nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Boundary>, Boundary, 3, std::uint32_t>;

    std::vector<BoundarySample> ends;
    Box bounds;
    std::unique_ptr<Tree> tree;

    [[nodiscard]] std::size_t kdtree_get_point_count() const { return ends.size(); }
    [[nodiscard]] double kdtree_get_pt(std::size_t i, std::size_t axis) const { return ends[i].point[int(axis)]; }
    template <class Bounds>
    bool kdtree_get_bbox(Bounds& /*unused*/) const {
        return false;
    }

    void build_tree() {
        tree = std::make_unique<Tree>(3, *this);
        tree->buildIndex();
    }
};

struct Bridge {
    double length;
    const BoundarySample *from, *to;
};

/// Pairs of ends across a seam.
std::vector<Bridge> candidates(const Boundary& small, const Boundary& large) {
    std::vector<const BoundarySample*> facing;
    facing.reserve(small.ends.size());
    for (const BoundarySample& end : small.ends) facing.push_back(&end);
    std::stable_sort(facing.begin(), facing.end(), [&](const BoundarySample* a, const BoundarySample* b) {
        return distance_squared(large.bounds, a->point) < distance_squared(large.bounds, b->point);
    });
    facing.resize(std::min(facing.size(), kEnds));

    std::vector<Bridge> bridges;
    for (const BoundarySample* end : facing) {
        const std::array point{end->point.x, end->point.y, end->point.z};
        std::array<std::uint32_t, kPartners> found{};
        std::array<double, kPartners> squares{};
        const std::size_t count = large.tree->knnSearch(point.data(), kPartners, found.data(), squares.data());
        for (std::size_t i = 0; i < count; ++i) bridges.push_back({std::sqrt(squares[i]), end, &large.ends[found[i]]});
    }
    return bridges;
}

/// The shortest clear bridge, then each time the one furthest from those chosen, among those not much longer.
std::vector<Bridge> choose(std::vector<Bridge> bridges, const Collision& collision, const Agent& agent, int most) {
    std::stable_sort(bridges.begin(), bridges.end(),
                     [](const Bridge& a, const Bridge& b) { return a.length < b.length; });
    std::vector<Bridge> clear, chosen;
    for (const Bridge& bridge : bridges) {
        if (!clear.empty() && bridge.length > clear[0].length * 1.5 + 8 * agent.cell) break;
        if (collision.is_clear(bridge.from->point, bridge.to->point, agent.radius + agent.cell / 50))
            clear.push_back(bridge);
    }
    const auto room = [&](const Bridge& bridge) {
        double nearest = kHuge;
        for (const Bridge& other : chosen) nearest = std::min(nearest, distance(bridge.from->point, other.from->point));
        return nearest;
    };
    while (!clear.empty() && std::ssize(chosen) < most) {
        const Bridge best = *std::max_element(clear.begin(), clear.end(),
                                              [&](const Bridge& a, const Bridge& b) { return room(a) < room(b); });
        if (room(best) < agent.cell) break;
        chosen.push_back(best);
    }
    return chosen;
}

void add_bridge(blob::Layer& layer, const Bridge& bridge) {
    const BoundarySample &from = *bridge.from, &to = *bridge.to;
    layer.joins.push_back({from.region, to.region, from.point, from.point, to.point, to.point, JoinKind::bridge});
    layer.joins.push_back(layer.joins.back().reversed());
}

}  // namespace

void bridge_openings(blob::Layer& layer, std::span<const Opening> openings, const Collision& collision, int most) {
    if (openings.empty()) return;
    const Components::Labels labels = blob::label_components(layer);
    for (const Opening& opening : openings) {
        std::map<std::uint32_t, std::vector<Bridge>> by_component;
        for (const auto& [from, to] : opening)
            by_component[labels.of[from.region]].push_back({distance(from.point, to.point), &from, &to});
        for (const auto& [label, bridges] : by_component) {
            for (const Bridge& bridge : choose(bridges, collision, layer.agent, most)) add_bridge(layer, bridge);
        }
    }
}

void build_bridges(blob::Layer& layer, std::span<const BoundarySample> samples, const Collision& collision, int most) {
    if (samples.empty() || most <= 0) return;
    const Components::Labels labels = blob::label_components(layer);
    std::map<std::uint32_t, Boundary> by_label;
    for (const BoundarySample& end : samples) {
        Boundary& boundary = by_label[labels.of[end.region]];
        boundary.ends.push_back(end);
        boundary.bounds.add(end.point);
    }
    if (by_label.size() < 2) return;
    std::vector<Boundary*> boundaries;
    for (auto& [label, boundary] : by_label) {
        boundary.build_tree();
        boundaries.push_back(&boundary);
    }

    // Each round pairs every component with its nearest outside the group that it has joined so far.
    Components groups(boundaries.size());
    std::set<std::pair<std::uint32_t, std::uint32_t>> tried;
    for (bool joined_any = true; joined_any;) {
        joined_any = false;
        std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> seams, own;
        for (std::uint32_t a = 0; a < boundaries.size(); ++a) {
            own.clear();
            for (std::uint32_t b = 0; b < boundaries.size(); ++b) {
                if (groups.root(a) == groups.root(b)) continue;
                const Box overlap = intersection(boundaries[a]->bounds, boundaries[b]->bounds);
                own.emplace_back(length(max(overlap.lo - overlap.hi, {})), std::min(a, b), std::max(a, b));
            }
            const auto nearest = own.begin() + std::min(own.size(), kNeighbours);
            std::partial_sort(own.begin(), nearest, own.end());
            seams.insert(seams.end(), own.begin(), nearest);
        }
        std::sort(seams.begin(), seams.end());

        for (auto [gap, a, b] : seams) {
            // Volumes that abut are bridged even when they are joined already, so that loops stay loops.
            const bool abut = gap <= 2 * (layer.agent.radius + layer.agent.cell);
            if ((!abut && groups.root(a) == groups.root(b)) || !tried.emplace(a, b).second) continue;
            if (boundaries[a]->ends.size() > boundaries[b]->ends.size()) std::swap(a, b);
            for (const Bridge& bridge :
                 choose(candidates(*boundaries[a], *boundaries[b]), collision, layer.agent, most)) {
                add_bridge(layer, bridge);
                joined_any = groups.join(a, b) || joined_any;
            }
        }
    }
}

}  // namespace navbake::merge
