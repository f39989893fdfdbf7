#include "annotate/barriers.hpp"

#include <map>

#include <utility>
#include "annotate/barriers/stages.hpp"
#include "format/cell.hpp"
#include "format/walk_polygon.hpp"
#include "geometry/elementary.hpp"
#include "support/parallel.hpp"

namespace navbake::annotate {
namespace {

using format::Layer;

/// What the search may spend. Each amount grows with the layer, as the time and the bytes of its bake do.
struct Budget {
    Budget(const Layer& layer, double effort) {
        constexpr double kLeastBarriers = 8, kBarriersPerRegion = 1.0 / 64;
        constexpr double kLeastGroundSamples = 512, kLeastFlightSamples = 8192, kSamplesPerRegion = 0.25;
        const double least_samples = layer.kind == LayerKind::fly ? kLeastFlightSamples : kLeastGroundSamples;
        barriers = std::size_t(effort * std::max(kLeastBarriers, kBarriersPerRegion * layer.id_count));
        samples = effort * std::max(least_samples, kSamplesPerRegion * layer.id_count);
    }

    std::size_t barriers;
    /// Points on the edges of components.
    double samples;
};

/// How many triangles may be tested against a line, for each sample of the budget.
constexpr double kTestsPerSample = 128;
/// The longest line: in cells, and as a multiple of the size of the component that it starts from.
constexpr double kMostReachInCells = 256, kMostReachInSizes = 4;

/// Severities. Any barrier counts for `kLeastSeverity`, so that one large change wins over many small ones.
constexpr double kLeastSeverity = 0.25, kBlockedSeverity = 100, kWallSeverity = 1000;

struct Component {
    std::vector<RegionId> regions;
    /// The side of a square of its area, or of a cube of its volume, in metres.
    double size = 0;
};

std::vector<Component> components_of(const Layer& layer) {
    const bool is_flight = layer.kind == LayerKind::fly;
    std::vector<Component> components(layer.component_count);
    layer.for_each_region([&](const format::Region& region) {
        Component& component = components[layer.components[region.id()]];
        component.regions.push_back(region.id());
        component.size += is_flight ? format::Cell(region).box().volume() * region.frame.to_layer.determinant()
                                    : outline_of(region).area_normal().y / 2;
    });
    for (Component& component : components)
        component.size = is_flight ? elementary::cbrt(component.size) : std::sqrt(std::max(component.size, 0.0));
    return components;
}

/// The search from the edge of one component.
struct Task {
    std::uint32_t component;
    double samples = 0;
    std::vector<Site> sites;
    /// One for each site.
    std::span<const Nearby> nearby;
};

/// The largest components, with shares of the samples by their size. The very largest counts as the second, since
/// most of what it is near is found from the other side too.
std::vector<Task> share_out(std::span<const Component> components, const Budget& budget) {
    std::vector<Task> tasks;
    for (std::uint32_t id = 0; id < components.size(); ++id) {
        if (components[id].size > 0) tasks.push_back({id});
    }
    if (tasks.size() < 2) return {};
    const auto size_of = [&](const Task& task) { return components[task.component].size; };
    std::ranges::stable_sort(tasks, std::greater(), size_of);
    tasks.resize(std::min(tasks.size(), budget.barriers + 1));
    const auto weight_of = [&](const Task& task) { return std::min(size_of(task), size_of(tasks[1])); };
    double total = 0;
    for (const Task& task : tasks) total += weight_of(task);
    for (Task& task : tasks) task.samples = budget.samples * weight_of(task) / total;
    return tasks;
}

/// Holds all that classifying a line looks at.
Box surroundings_of(const Layer& layer, const Approach& line) {
    const Agent& agent = layer.agent;
    Box box = Box{min(line.a, line.b), max(line.a, line.b)}.grown(open_width(agent));
    box.lo.y -= agent.climb;
    box.hi.y += agent.height;
    return box;
}

Crossing classify(const Layer& layer, const Nearby& nearby, const Approach& line, double enough) {
    const Agent& agent = layer.agent;
    Crossing crossing = layer.kind == LayerKind::fly ? classify_in_flight(agent, nearby, line.a, line.b)
                                                     : classify_on_ground(agent, nearby, line.a, line.b, enough);
    std::ranges::stable_sort(crossing, std::greater(), [&](const Barrier& barrier) {
        return severity_of({&barrier, 1}, agent);
    });
    return crossing;
}

/// The best crossing so far for each pair of components, the lower id first.
class BestCrossings {
public:
    using Pair = std::pair<std::uint32_t, std::uint32_t>;

    struct Entry {
        double severity = kHuge;
        Crossing crossing;
    };

    /// A crossing must be below this to be kept.
    [[nodiscard]] double severity_to_beat(Pair pair) const {
        const auto found = entries_.find(pair);
        return found == entries_.end() ? kHuge : found->second.severity - tolerance::kNegligible;
    }

    void offer(Pair pair, Entry entry) {
        if (entry.severity < severity_to_beat(pair)) entries_[pair] = std::move(entry);
    }

    [[nodiscard]] const std::map<Pair, Entry>& entries() const { return entries_; }

private:
    std::map<Pair, Entry> entries_;
};

/// One for each site of each task.
std::vector<Box> site_boxes(const Layer& layer, std::span<const Task> tasks) {
    std::vector<Box> boxes;
    for (const Task& task : tasks) {
        for (const Site& site : task.sites) {
            Box& box = boxes.emplace_back();
            for (const Approach& line : site) box.add(surroundings_of(layer, line));
        }
    }
    return boxes;
}

/// Where the triangles are too many for a task's share, it keeps only every few lines.
void thin_lines(std::span<Task> tasks, std::span<const double> triangle_counts) {
    auto triangles = triangle_counts.begin();
    for (Task& task : tasks) {
        double tests = 0;
        for (const Site& site : task.sites) tests += double(site.size()) * *triangles++;
        const int stride = std::max(ceil_to_int(tests / (kTestsPerSample * task.samples)), 1);
        int count = 0;
        for (Site& site : task.sites) {
            for (const Approach& line : std::exchange(site, {})) {
                if (count++ % stride == 0) site.push_back(line);
            }
        }
        std::erase_if(task.sites, [](const Site& site) { return site.empty(); });
    }
}

BestCrossings classify_lines(const Layer& layer, const Task& task) {
    BestCrossings best;
    for (std::size_t i = 0; i < task.sites.size(); ++i) {
        for (const Approach& line : task.sites[i]) {
            const BestCrossings::Pair pair = std::minmax(task.component, line.other);
            Crossing crossing = classify(layer, task.nearby[i], line, best.severity_to_beat(pair));
            if (!crossing.empty()) best.offer(pair, {severity_of(crossing, layer.agent), std::move(crossing)});
        }
    }
    return best;
}

/// A pair is worth the size of its smaller component, less for each less severe way off that component.
std::vector<Barrier> most_useful(const BestCrossings& best, std::span<const Component> components, std::size_t most) {
    struct Candidate {
        const BestCrossings::Entry* entry;
        std::uint32_t smaller;
        double worth = 0;
    };
    std::vector<Candidate> candidates;
    for (const auto& [pair, entry] : best.entries()) {
        const bool is_first_smaller = components[pair.first].size < components[pair.second].size;
        candidates.push_back({&entry, is_first_smaller ? pair.first : pair.second});
    }
    std::ranges::stable_sort(candidates, {}, [](const Candidate& candidate) { return candidate.entry->severity; });
    std::vector<int> ways_off(components.size());
    for (Candidate& candidate : candidates)
        candidate.worth = components[candidate.smaller].size / ++ways_off[candidate.smaller];
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::worth);

    std::vector<Barrier> barriers;
    for (const Candidate& candidate : candidates) {
        const Crossing& crossing = candidate.entry->crossing;
        if (barriers.size() + crossing.size() <= most)
            barriers.insert(barriers.end(), crossing.begin(), crossing.end());
    }
    return barriers;
}

}  // namespace

double severity_of(std::span<const Barrier> crossing, const Agent& agent) {
    constexpr double kRightAngle = 90;
    double severity = 0;
    for (const Barrier& barrier : crossing) {
        const double measure = barrier.measure;
        severity += kLeastSeverity;
        switch (barrier.cause) {
            // Their measure is the length of the line, so that the shortest wins.
            case BarrierCause::wall: severity += kWallSeverity + measure / open_width(agent); break;
            case BarrierCause::blocked: severity += kBlockedSeverity + measure / open_width(agent); break;
            case BarrierCause::width:
            case BarrierCause::ledge:
            case BarrierCause::beam: severity += std::max(1 - measure / open_width(agent), 0.0); break;
            case BarrierCause::step: severity += std::max(measure - agent.climb, 0.0) / agent.height; break;
            case BarrierCause::slope: severity += std::max(measure - agent.slope, 0.0) / kRightAngle; break;
            case BarrierCause::headroom: severity += std::max(1 - measure / agent.height, 0.0); break;
            case BarrierCause::gap: severity += std::abs(measure) / agent.height; break;
        }
    }
    return severity;
}

Crossing barriers_between(const Layer& layer, std::span<const SourceMesh> source, Vec3 a, Vec3 b) {
    const Box box = surroundings_of(layer, {a, b});
    return classify(layer, triangles_in({&box, 1}, source).front(), {a, b}, kHuge);
}

std::vector<Barrier> find_barriers(const Layer& layer, std::span<const SourceMesh> source,
                                   const BarrierSettings& settings) {
    const auto is_empty = [](const SourceMesh& mesh) { return mesh.triangles.empty(); };
    if (layer.component_count < 2 || std::ranges::all_of(source, is_empty)) return {};
    const Budget budget(layer, settings.effort);
    const std::vector<Component> components = components_of(layer);
    std::vector<Task> tasks =
        settings.component ? std::vector<Task>{{*settings.component, budget.samples}} : share_out(components, budget);
    std::vector<bool> is_wanted(components.size(), settings.component.has_value());
    for (const Task& task : tasks) is_wanted[task.component] = true;

    parallel_for(tasks.size(), [&](std::size_t i) {
        const Component& component = components[tasks[i].component];
        const double reach = std::min(kMostReachInCells * layer.agent.cell, kMostReachInSizes * component.size);
        tasks[i].sites = find_approaches(layer, component.regions, {tasks[i].samples, reach, is_wanted});
    });

    thin_lines(tasks, estimate_triangles_in(site_boxes(layer, tasks), source));
    const std::vector<Nearby> nearby = triangles_in(site_boxes(layer, tasks), source);
    std::size_t first = 0;
    for (Task& task : tasks) {
        task.nearby = std::span(nearby).subspan(first, task.sites.size());
        first += task.sites.size();
    }

    BestCrossings best;
    for (const auto& found :
         parallel_map(tasks.size(), [&](std::size_t i) { return classify_lines(layer, tasks[i]); })) {
        for (const auto& [pair, entry] : found.entries()) best.offer(pair, entry);
    }
    return most_useful(best, components, budget.barriers);
}

}  // namespace navbake::annotate
