#include "merge/bridges.hpp"

#include <map>
#include <memory>
#include <nanoflann.hpp>
#include <set>

#include "blob/finish.hpp"

namespace navbake::merge {
namespace {

/// How many of its nearest components each one tries, how many of its ends, and how many partners for each end.
constexpr std::size_t kNeighbours = 12, kEnds = 256, kPartners = 4;

/// The loose ends of one component, as nanoflann wants to see them.
struct Rim {
    using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Rim>, Rim, 3, std::uint32_t>;

    std::vector<LooseEnd> ends;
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

struct Span {
    double length;
    const LooseEnd *from, *to;
};

/// Pairs of ends across a seam.
std::vector<Span> candidates(const Rim& small, const Rim& large) {
    std::vector<const LooseEnd*> facing;
    facing.reserve(small.ends.size());
    for (const LooseEnd& end : small.ends) facing.push_back(&end);
    std::stable_sort(facing.begin(), facing.end(), [&](const LooseEnd* a, const LooseEnd* b) {
        return distance_squared(large.bounds, a->point) < distance_squared(large.bounds, b->point);
    });
    facing.resize(std::min(facing.size(), kEnds));

    std::vector<Span> spans;
    for (const LooseEnd* end : facing) {
        const std::array point{end->point.x, end->point.y, end->point.z};
        std::array<std::uint32_t, kPartners> found{};
        std::array<double, kPartners> squares{};
        const std::size_t count = large.tree->knnSearch(point.data(), kPartners, found.data(), squares.data());
        for (std::size_t i = 0; i < count; ++i) spans.push_back({std::sqrt(squares[i]), end, &large.ends[found[i]]});
    }
    return spans;
}

/// The shortest clear span, then each time the one furthest from those chosen, among spans not much longer.
std::vector<Span> choose(std::vector<Span> spans, const Collision& collision, const Agent& agent, int most) {
    std::stable_sort(spans.begin(), spans.end(), [](const Span& a, const Span& b) { return a.length < b.length; });
    std::vector<Span> clear, chosen;
    for (const Span& span : spans) {
        if (!clear.empty() && span.length > clear[0].length * 1.5 + 8 * agent.cell) break;
        if (collision.is_clear(span.from->point, span.to->point, agent.radius + agent.cell / 50)) clear.push_back(span);
    }
    const auto room = [&](const Span& span) {
        double nearest = kHuge;
        for (const Span& other : chosen) nearest = std::min(nearest, distance(span.from->point, other.from->point));
        return nearest;
    };
    while (!clear.empty() && std::ssize(chosen) < most) {
        const Span best = *std::max_element(clear.begin(), clear.end(),
                                            [&](const Span& a, const Span& b) { return room(a) < room(b); });
        if (room(best) < agent.cell) break;
        chosen.push_back(best);
    }
    return chosen;
}

void add_bridge(blob::Layer& layer, const Span& span) {
    const LooseEnd &from = *span.from, &to = *span.to;
    layer.joins.push_back({from.region, to.region, from.point, from.point, to.point, to.point, JoinKind::bridge});
    layer.joins.push_back(layer.joins.back().reversed());
}

}  // namespace

void open_mouths(blob::Layer& layer, std::span<const Mouth> mouths, const Collision& collision, int most) {
    if (mouths.empty()) return;
    const Components::Labels labels = blob::label_components(layer);
    for (const Mouth& mouth : mouths) {
        std::map<std::uint32_t, std::vector<Span>> by_component;
        for (const auto& [from, to] : mouth)
            by_component[labels.of[from.region]].push_back({distance(from.point, to.point), &from, &to});
        for (const auto& [label, spans] : by_component) {
            for (const Span& span : choose(spans, collision, layer.agent, most)) add_bridge(layer, span);
        }
    }
}

void build_bridges(blob::Layer& layer, std::span<const LooseEnd> loose_ends, const Collision& collision, int most) {
    if (loose_ends.empty() || most <= 0) return;
    const Components::Labels labels = blob::label_components(layer);
    std::map<std::uint32_t, Rim> by_label;
    for (const LooseEnd& end : loose_ends) {
        Rim& rim = by_label[labels.of[end.region]];
        rim.ends.push_back(end);
        rim.bounds.add(end.point);
    }
    if (by_label.size() < 2) return;
    std::vector<Rim*> rims;
    for (auto& [label, rim] : by_label) {
        rim.build_tree();
        rims.push_back(&rim);
    }

    // Each round pairs every component with its nearest outside the group that it has joined so far.
    Components groups(rims.size());
    std::set<std::pair<std::uint32_t, std::uint32_t>> tried;
    for (bool joined_any = true; joined_any;) {
        joined_any = false;
        std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> seams, own;
        for (std::uint32_t a = 0; a < rims.size(); ++a) {
            own.clear();
            for (std::uint32_t b = 0; b < rims.size(); ++b) {
                if (groups.root(a) == groups.root(b)) continue;
                const Box overlap = intersection(rims[a]->bounds, rims[b]->bounds);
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
            if (rims[a]->ends.size() > rims[b]->ends.size()) std::swap(a, b);
            for (const Span& span : choose(candidates(*rims[a], *rims[b]), collision, layer.agent, most)) {
                add_bridge(layer, span);
                joined_any = groups.join(a, b) || joined_any;
            }
        }
    }
}

}  // namespace navbake::merge
