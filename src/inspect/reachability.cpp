#include "inspect/reachability.hpp"

#include "geometry/components.hpp"
#include "support/lists.hpp"

namespace navbake::inspect {
namespace {

using Graph = Lists<std::uint32_t>;

/// The joins, as edges between the sets that `set_of` puts regions in.
Graph join_graph(const format::Layer& layer, std::span<const std::uint32_t> set_of, std::size_t sets,
                 Direction direction) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (const format::StoredJoin& join : layer.joins) {
        edges.emplace_back(set_of[join.from], set_of[join.to]);
        if (direction == Direction::back) std::swap(edges.back().first, edges.back().second);
    }
    return Graph::grouped(sets, edges);
}

/// Calls `finish(node)` in depth-first post-order for what `start` leads to and is not yet `seen`.
template <class Finish>
void search(const Graph& graph, std::uint32_t start, std::vector<bool>& seen, Finish&& finish) {
    if (seen[start]) return;
    seen[start] = true;
    std::vector<std::pair<std::uint32_t, std::size_t>> stack{{start, 0}};
    while (!stack.empty()) {
        const std::uint32_t node = stack.back().first;
        const std::size_t edge = stack.back().second++;
        if (edge == graph[node].size()) {
            finish(node);
            stack.pop_back();
        } else if (const std::uint32_t next = graph[node][edge]; !seen[next]) {
            seen[next] = true;
            stack.emplace_back(next, 0);
        }
    }
}

}  // namespace

StrongComponents strong_components(const format::Layer& layer) {
    Components linked(layer.id_count);
    layer.for_each_region([&](const format::Region& region) {
        layer.for_each_neighbour(region, [&](const format::Region& next) { linked.join(region.id(), next.id()); });
    });
    const Components::Labels sets = linked.labels();

    const Graph onward = join_graph(layer, sets.of, sets.count, Direction::onward);
    std::vector<std::uint32_t> finished;
    std::vector<bool> seen(sets.count);
    layer.for_each_region([&](const format::Region& region) {
        search(onward, sets.of[region.id()], seen, [&](std::uint32_t set) { finished.push_back(set); });
    });

    const Graph back = join_graph(layer, sets.of, sets.count, Direction::back);
    StrongComponents strong;
    std::vector<std::uint32_t> of_set(sets.count);
    seen.assign(sets.count, false);
    for (auto last = finished.rbegin(); last != finished.rend(); ++last) {
        if (seen[*last]) continue;
        search(back, *last, seen, [&](std::uint32_t set) { of_set[set] = strong.count; });
        ++strong.count;
    }
    for (const std::uint32_t set : sets.of) strong.of.push_back(of_set[set]);
    return strong;
}

std::vector<bool> reached_from(const format::Layer& layer, const StrongComponents& strong,
                               std::span<const std::uint32_t> starts, Direction direction) {
    const Graph graph = join_graph(layer, strong.of, strong.count, direction);
    std::vector<bool> seen(strong.count);
    for (const std::uint32_t start : starts) search(graph, start, seen, [](std::uint32_t) {});
    return seen;
}

}  // namespace navbake::inspect
