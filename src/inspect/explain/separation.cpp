#include <fmt/core.h>

#include <queue>

#include "blob/read.hpp"
#include "inspect/explain/reasons.hpp"
#include "inspect/regions.hpp"

namespace navbake::inspect {
namespace {

/// Against a bake's: for the whole layer, and for the edge of the component of each end.
constexpr double kLayerEffort = 8, kEndEffort = 16;
/// The severity of turning a link round: where a setting does it, and where it takes an edit of the scene.
constexpr double kReversalSeverity = 0.5, kEditSeverity = 10;
/// The severity of a detour as long as the layer. It only tells equal chains apart.
constexpr double kDetourSeverity = 0.05;
/// How often the nearest points of two sides are each moved to the other.
constexpr int kProjections = 4;

}  // namespace

SeparationFinder::SeparationFinder(const format::Blob& blob, const Layer& layer, const SourceGeometry& source)
    : layer_(layer), strong_(strong_components(layer)) {
    add_joins();
    std::vector<Barrier> barriers;
    for (const format::StoredBarrier& stored : layer.barriers) barriers.push_back(layer.barrier(stored));
    add_crossings(barriers, recorded_);
    // A graph of format 1 has no surface, and so no edges to search from.
    if (layer.kind != LayerKind::graph) add_source(blob, source);
}

void SeparationFinder::add_source(const format::Blob& blob, const SourceGeometry& source) {
    std::vector<format::Part> parts = blob.parts;
    if (source.triangles.empty() && source.voxels.empty()) {
        for (const format::Shape& shape : blob.shapes) shapes_.push_back(blob::read(shape));
    } else {
        shapes_.push_back({.triangles = visible_triangles(source), .volumes = {{source.blocked}}});
        parts = {{.shape = 0}};
    }
    for (const format::Part& part : parts) {
        if (part.shape < 0) continue;
        source_.push_back({shapes_[part.shape].triangles, part.to_layer});
        for (const blob::Volume& volume : shapes_[part.shape].volumes) {
            if (volume.area < 0) source_.push_back({volume.triangles, part.to_layer, true});
        }
    }
}

void SeparationFinder::add_joins() {
    for (const format::StoredJoin& join : layer_.joins) {
        const std::uint32_t from = strong_.of[join.from], to = strong_.of[join.to];
        if (from == to) continue;
        const Reason reason = reason_against(layer_.join(join), layer_);
        const double height = reason.measure.value_or(0) / std::max(layer_.agent.height, layer_.agent.cell);
        joins_.push_back({from, to});
        joins_.push_back({to, from, reason.command.empty() ? kEditSeverity : kReversalSeverity + height, {}, &join});
    }
}

void SeparationFinder::add_crossings(std::span<const Barrier> barriers, std::vector<Hop>& hops) const {
    for (auto first = barriers.begin(); first != barriers.end();) {
        const auto is_elsewhere = [&](const Barrier& other) { return other.a != first->a || other.b != first->b; };
        annotate::Crossing crossing(first, std::find_if(first, barriers.end(), is_elsewhere));
        first += std::ssize(crossing);
        const RegionId a = nearest_region(layer_, crossing[0].a, layer_.agent.cell),
                       b = nearest_region(layer_, crossing[0].b, layer_.agent.cell);
        if (a == kNoRegion || b == kNoRegion) continue;
        const double severity = annotate::severity_of(crossing, layer_.agent);
        for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
            const Reasons reasons = reasons_for(crossing, layer_);
            const bool takes_edit = std::ranges::any_of(reasons, [](const Reason& r) { return r.command.empty(); });
            hops.push_back({strong_.of[from], strong_.of[to], severity + (takes_edit ? kEditSeverity : 0), crossing});
            for (Barrier& barrier : crossing) std::swap(barrier.a, barrier.b);
        }
    }
}

const std::vector<SeparationFinder::Hop>& SeparationFinder::crossings_round(std::optional<std::uint32_t> component) {
    const auto [entry, is_new] = searched_.try_emplace(component);
    const annotate::BarrierSettings settings{component ? kEndEffort : kLayerEffort, component};
    if (is_new) add_crossings(annotate::find_barriers(layer_, source_, settings), entry->second);
    return entry->second;
}

/// Dijkstra's algorithm over the strong components.
std::optional<Reasons> SeparationFinder::cheapest_chain(std::span<const Hop* const> hops, const runtime::Place& from,
                                                        const runtime::Place& to) const {
    std::vector<std::pair<std::uint32_t, const Hop*>> starts;
    starts.reserve(hops.size());
    for (const Hop* hop : hops) starts.emplace_back(hop->from, hop);
    const auto leaving = Lists<const Hop*>::grouped(strong_.count, starts);
    const auto cost_of = [&](const Hop& hop) {
        if (hop.severity == 0) return 0.0;
        const Vec3 at = hop.crossing.empty() ? layer_.join(*hop.reversed_join).end_a : hop.crossing[0].at;
        const double detour = distance(from.point, at) + distance(at, to.point) - distance(from.point, to.point);
        return hop.severity + kDetourSeverity * detour / (length(layer_.bounds.size()) + layer_.agent.cell);
    };

    const std::uint32_t start = strong_.of[from.region], goal = strong_.of[to.region];
    std::vector<double> costs(strong_.count, kHuge);
    std::vector<const Hop*> arrivals(strong_.count);
    using Entry = std::pair<double, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    costs[start] = 0;
    open.emplace(0, start);
    while (!open.empty()) {
        const auto [cost, node] = open.top();
        open.pop();
        if (cost > costs[node]) continue;
        for (const Hop* hop : leaving[node]) {
            const double onward = cost + cost_of(*hop);
            if (!(onward < costs[hop->to])) continue;
            costs[hop->to] = onward;
            arrivals[hop->to] = hop;
            open.emplace(onward, hop->to);
        }
    }
    if (costs[goal] == kHuge) return std::nullopt;

    Reasons reasons;
    for (const Hop* hop = arrivals[goal]; hop != nullptr; hop = arrivals[hop->from]) {
        const Reasons own = hop->reversed_join != nullptr
                                ? Reasons{reason_against(layer_.join(*hop->reversed_join), layer_)}
                                : reasons_for(hop->crossing, layer_);
        reasons.insert(reasons.begin(), own.begin(), own.end());
    }
    return reasons;
}

/// Where what the start leads to comes nearest to what leads to the goal, by alternating projections from each end.
Reasons SeparationFinder::nearest_approach(const runtime::Place& from, const runtime::Place& to) const {
    const std::array sides{reached_from(layer_, strong_, std::array{strong_.of[from.region]}, Direction::onward),
                           reached_from(layer_, strong_, std::array{strong_.of[to.region]}, Direction::back)};
    const auto nearest_on = [&](std::size_t side, Vec3 p) {
        std::pair best{kHuge, p};
        layer_.for_each_region([&](const Region& region) {
            if (!sides[side][strong_.of[region.id()]]) return;
            const Vec3 point = inspect::closest_point(layer_, region, p);
            best = std::min(best, {distance(point, p), point});
        });
        return best.second;
    };
    std::array nearest{from.point, to.point};
    for (std::size_t first = 0; first < 2; ++first) {
        std::array points{from.point, to.point};
        for (std::size_t i = first; i < first + kProjections; ++i) points[i % 2] = nearest_on(i % 2, points[1 - i % 2]);
        if (first == 0 || distance(points[0], points[1]) < distance(nearest[0], nearest[1])) nearest = points;
    }

    const auto [a, b] = nearest;
    annotate::Crossing crossing;
    if (!source_.empty()) crossing = annotate::barriers_between(layer_, source_, a, b);
    for (Barrier& barrier : crossing) {
        barrier.a = a;
        barrier.b = b;
    }
    if (!crossing.empty()) return reasons_for(crossing, layer_);
    return {
        {.cause = "apart",
         .place = lerp(a, b, 0.5),
         .finding = fmt::format("the two sides come within {} of each other", in_metres(distance(a, b))),
         .measure = distance(a, b),
         .sides = {a, b},
         .advice = source_.empty() ? "give --source to see what parts them" : "add floor or a nav_link between them"}};
}

Reasons SeparationFinder::reasons(const runtime::Place& from, const runtime::Place& to) {
    std::vector<const Hop*> hops;
    const auto add = [&](const std::vector<Hop>& some) {
        for (const Hop& hop : some) hops.push_back(&hop);
    };
    add(joins_);
    if (!layer_.connected(from.region, to.region)) {
        add(recorded_);
        if (!source_.empty()) {
            add(crossings_round(std::nullopt));
            add(crossings_round(layer_.components[from.region]));
            add(crossings_round(layer_.components[to.region]));
        }
    }
    std::optional<Reasons> chain = cheapest_chain(hops, from, to);
    return chain ? std::move(*chain) : nearest_approach(from, to);
}

}  // namespace navbake::inspect
