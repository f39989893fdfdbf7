#pragma once
// The cost of a path on the ground, and about the least that any could have, both by brute force.

#include <map>
#include <queue>

#include "runtime/query.hpp"

namespace navbake::test {

/// Dijkstra's algorithm over evenly spaced points of every portal and link. Its answer is the cost of a real path.
class SampleGraph {
public:
    SampleGraph(const format::Layer& layer, const runtime::Filter& filter, int parts)
        : layer_(layer), filter_(filter), in_polygon_(layer.id_count) {
        layer.for_each_region([&](const format::Region& polygon) {
            for_each_portal(layer, polygon, [&](const runtime::Edge& portal, RegionId next) {
                for (int i = 0; i <= parts && next > polygon.id(); ++i)
                    add(lerp(portal.right, portal.left, double(i) / parts), {polygon.id(), next});
            });
            for (const format::StoredJoin& stored : layer.joins_from(polygon.id())) {
                const Join link = layer.join(stored);
                for (int i = 0; i <= parts && link.kind != JoinKind::portal; ++i) {
                    const Vec3 start = lerp(link.start_a, link.start_b, double(i) / parts);
                    const Vec3 end = lerp(link.end_a, link.end_b, double(i) / parts);
                    add(start, {link.from});
                    points_.back().toll = distance(start, end) * filter.cost_on(layer, stored);
                    add(end, {link.to});
                }
            }
        });
    }

    [[nodiscard]] double cheapest(const runtime::Place& from, const runtime::Place& to) const {
        std::vector<double> costs(points_.size(), kHuge);
        std::priority_queue<std::pair<double, std::size_t>> open;
        double best = kHuge;
        const auto offer = [&](std::size_t point, double cost) {
            if (cost < costs[point]) open.emplace(-(costs[point] = cost), point);
        };
        const auto cross = [&](RegionId polygon, Vec3 p, double cost) {
            const double price = filter_.cost_in(layer_, polygon);
            if (price == runtime::Filter::kClosed) return;
            if (polygon == to.region) best = std::min(best, cost + flat_distance(p, to.point) * price);
            for (const std::size_t other : in_polygon_[polygon])
                offer(other, cost + flat_distance(p, points_[other].at) * price);
        };
        for (cross(from.region, from.point, 0); !open.empty() && -open.top().first < best;) {
            const auto [negated, index] = open.top();
            open.pop();
            if (-negated > costs[index]) continue;
            const Point& point = points_[index];
            for (const RegionId polygon : point.polygons) cross(polygon, point.at, -negated);
            if (point.toll) offer(index + 1, *point.toll - negated);
        }
        return best;
    }

private:
    struct Point {
        Vec3 at;
        std::vector<RegionId> polygons;
        /// Of the link to the next point.
        std::optional<double> toll;
    };

    void add(Vec3 at, const std::vector<RegionId>& polygons) {
        for (const RegionId polygon : polygons) in_polygon_[polygon].push_back(points_.size());
        points_.push_back({at, polygons});
    }

    const format::Layer& layer_;
    const runtime::Filter& filter_;
    std::vector<Point> points_;
    std::vector<std::vector<std::size_t>> in_polygon_;
};

/// Of a straight walk. A border counts as its cheaper side, and a stretch off the mesh is beyond all cost.
inline double cost_of_walk(const runtime::Query& query, Vec3 a, Vec3 b) {
    const format::Layer& layer = query.layer();
    std::vector<std::pair<Interval, double>> stretches;
    std::vector<double> cuts{0, 1};
    layer.for_each_near(Box{min(a, b), max(a, b)}.grown(0.5), [&](const format::Region& polygon) {
        const Polygon outline = outline_of(polygon);
        Interval inside;
        for (int edge = 0; edge < outline.size(); ++edge) {
            const Vec3 p = outline[edge], q = outline.after(edge);
            inside.keep_below(-turn(p, q, a) - 1e-5 * flat_distance(p, q), turn(p, q, a) - turn(p, q, b));
        }
        if (inside.empty()) return;
        stretches.emplace_back(inside, query.filter.cost_in(layer, polygon));
        cuts.insert(cuts.end(), {inside.enter, inside.leave});
    });
    std::ranges::sort(cuts);
    double cost = 0;
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        double price = kHuge;
        for (const auto& [inside, own] : stretches) {
            if (inside.enter <= cuts[i - 1] && inside.leave >= cuts[i]) price = std::min(price, own);
        }
        cost += (cuts[i] - cuts[i - 1]) * flat_distance(a, b) * price;
    }
    return cost;
}

/// Of the query's latest path.
inline double cost_of(const runtime::Query& query, const runtime::Path& path) {
    const format::Layer& layer = query.layer();
    const std::span<const runtime::Step> steps = query.corridor();
    std::map<std::pair<Vec3, Vec3>, double> tolls;
    for (std::size_t i = 1; i < steps.size(); ++i) {
        if (steps[i].entry != runtime::Entry::join) continue;
        const format::StoredJoin& join = runtime::join_into(layer, steps[i - 1], steps[i]);
        if (join.kind != JoinKind::portal)
            tolls[{steps[i].point, runtime::arrival(layer.join(join), steps[i].point)}] =
                query.filter.cost_on(layer, join);
    }
    double cost = 0;
    for (std::size_t i = 1; i < path.points.size(); ++i) {
        const Vec3 a = path.points[i - 1], b = path.points[i];
        const auto toll = tolls.find({a, b});
        cost += toll != tolls.end() ? distance(a, b) * toll->second : cost_of_walk(query, a, b);
    }
    return cost;
}

}  // namespace navbake::test
