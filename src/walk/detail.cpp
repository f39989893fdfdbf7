// Greedy insertion, after Garland and Heckbert, "Fast polygonal approximation of terrains and height fields" (1995).

#include <numeric>

#include "support/parallel.hpp"
#include "walk/mesh.hpp"
#include "walk/relief.hpp"
#include "walk/triangulation.hpp"

namespace navbake::walk {
namespace {

/// Square metres of a triangle, and metres of an edge, that may be off. The face of a step can never be matched.
constexpr double kAllowedArea = 0.06, kAllowedLength = 0.16;
constexpr std::size_t kMostPoints = 255;

/// The points that an edge needs between its ends, by Douglas and Peucker's method on its heights.
class EdgeProfile {
public:
    EdgeProfile(Vec3 from, Vec3 to, FloorReader floor, const Gait& gait) {
        const double size = flat_distance(from, to);
        const int steps = std::clamp(ceil_to_int(size / 3), 1, 8192);
        spacing_ = size * gait.dot / steps;
        samples_.reserve(steps + 1);
        samples_.push_back({from.y, false});
        for (int step = 1; step < steps; ++step) samples_.push_back(floor.at(lerp(from, to, double(step) / steps)));
        samples_.push_back({to.y, false});
        refine(0, steps);
    }

    /// 65535ths of the way along, in ascending order, and the height there.
    std::vector<std::pair<std::uint16_t, double>> points;

private:
    void refine(int first, int last) {
        const double rise = (samples_[last].y - samples_[first].y) / (last - first);
        double off = 0, worst_error = 0;
        int worst = first;
        for (int i = first + 1; i < last; ++i) {
            const double error = std::abs(samples_[first].y + rise * (i - first) - samples_[i].y);
            off += spacing_ * (error > kTolerance                                ? 1
                               : samples_[i].is_level && error > kLevelTolerance ? 4 * kLevelWeight
                                                                                 : 0);
            if (error > worst_error) {
                worst_error = error;
                worst = i;
            }
        }
        if (off <= kAllowedLength) return;
        const double before = ramp_height(samples_[worst], samples_[worst - 1]);
        samples_[worst].y = before != samples_[worst].y ? before : ramp_height(samples_[worst], samples_[worst + 1]);
        refine(first, worst);
        points.emplace_back(round_to_int(65535.0 * worst / double(samples_.size() - 1)), samples_[worst].y);
        refine(worst, last);
    }

    std::vector<FloorMap::Sample> samples_;
    double spacing_;
};

/// Both facets of an edge read the same slab in the same direction, and so come to the same points.
std::vector<DetailPoint> edge_points(const Mesh& mesh, const Facet& facet, const Ground& ground, const Gait& gait) {
    std::vector<DetailPoint> points;
    for (int edge = 0; edge < int(facet.corners.size()); ++edge) {
        const std::uint32_t beyond = facet.neighbours[edge];
        const FloorReader floor(ground, beyond == kNone ? facet.slab : std::min(facet.slab, mesh.facets[beyond].slab));
        const Vec3 from = mesh.vertices[facet.corners[edge]], to = mesh.vertices[facet.corner_after(edge)];
        auto profile = EdgeProfile(std::min(from, to), std::max(from, to), floor, gait).points;
        if (to < from) std::reverse(profile.begin(), profile.end());
        for (auto [fraction, y] : profile) {
            if (to < from) fraction = 65535 - fraction;
            const Vec3 at = lerp(from, to, fraction / 65535.0);
            points.push_back({{at.x, y, at.z}, edge, fraction});
        }
    }
    return points;
}

/// Inserts the worst point of the worst triangle until all fit. Returns false if the points run out first.
bool refine(Triangulation& triangles, Relief& relief) {
    std::vector<std::pair<std::array<std::uint32_t, 3>, Relief::Misfit>> known;
    for (;;) {
        known.resize(triangles.side_count() / 3);
        const Relief::Misfit* worst = nullptr;
        for (std::uint32_t index = 0; index < known.size(); ++index) {
            const std::array face{triangles.start(3 * index), triangles.start(3 * index + 1),
                                  triangles.start(3 * index + 2)};
            auto& [measured, misfit] = known[index];
            const std::span<const Vec3> points = triangles.points();
            if (std::exchange(measured, face) != face)
                misfit = relief.misfit({points[face[0]], points[face[1]], points[face[2]]});
            if (worst == nullptr || misfit.area > worst->area) worst = &misfit;
        }
        if (worst->area <= kAllowedArea) return true;
        if (triangles.points().size() == kMostPoints) return false;
        triangles.insert(relief.settle(worst->worst));
    }
}

/// Whether the corners, and all the slab's floor in the tiles round them, are at one height.
bool is_level(const Polygon& outline, const Slab& slab, const Ground& ground) {
    const Box box = outline.bounds();
    const Point lo = tile_of({int(box.lo.x) - 1, int(box.lo.z) - 1}), hi = tile_of({int(box.hi.x), int(box.hi.z)});
    Heights heights{box.lo.y, box.hi.y};
    for (int x = lo.x; x <= hi.x && heights.size() <= kLevelTolerance; ++x) {
        for (const auto* patches : {&slab.patches, &slab.fringe}) {
            for (const std::uint32_t patch : ground.in_tiles(*patches, {x, lo.z}, {x, hi.z}))
                heights.add(ground.patches[patch].heights);
        }
    }
    return heights.size() <= kLevelTolerance;
}

/// Returns false if the facet needs more points than it can hold. It then keeps as many as fit.
bool fit_to_floor(const Mesh& mesh, Facet& facet, const Ground& ground, const Gait& gait) {
    facet.detail_points.clear();
    facet.detail_triangles.clear();
    const Polygon outline = mesh.outline(facet);
    if (is_level(outline, ground.slabs[facet.slab], ground)) return true;
    std::vector<DetailPoint> points = edge_points(mesh, facet, ground, gait);
    if (outline.size() + points.size() > kMostPoints) return false;

    Relief relief(outline, FloorReader(ground, facet.slab), gait);
    if (points.empty()) {
        const std::vector<Triangle> fan = mesh.surface(facet);
        if (std::all_of(fan.begin(), fan.end(),
                        [&](const Triangle& t) { return relief.misfit(t).area <= kAllowedArea; })) {
            return true;
        }
    }

    Triangulation triangles(outline.corners());
    for (std::size_t i = 0; i < points.size(); ++i) {
        const int edge = points[i].edge;
        const auto from = std::uint32_t(i > 0 && points[i - 1].edge == edge ? outline.size() + i - 1 : edge);
        triangles.insert_on_rim(from, (edge + 1) % outline.size(), points[i].at);
    }
    const bool fits = refine(triangles, relief);

    for (const Vec3& inner : triangles.points().subspan(outline.size() + points.size())) points.push_back({inner});
    facet.detail_points = std::move(points);
    for (std::uint32_t side = 0; side < triangles.side_count(); side += 3) {
        facet.detail_triangles.push_back({std::uint8_t(triangles.start(side)), std::uint8_t(triangles.start(side + 1)),
                                          std::uint8_t(triangles.start(side + 2))});
    }
    return fits;
}

}  // namespace

void add_detail(Mesh& mesh, const Ground& ground, const Gait& gait) {
    constexpr int kMostRounds = 32;
    std::vector<std::uint32_t> waiting(mesh.facets.size());
    std::iota(waiting.begin(), waiting.end(), 0U);
    for (int round = 0; !waiting.empty(); ++round) {
        const std::vector<std::uint32_t> misfits = parallel_map(waiting.size(), [&](std::size_t i) {
            return fit_to_floor(mesh, mesh.facets[waiting[i]], ground, gait) ? kNone : waiting[i];
        });
        waiting.clear();
        std::copy_if(misfits.begin(), misfits.end(), std::back_inserter(waiting),
                     [](auto facet) { return facet != kNone; });
        if (round == kMostRounds) break;
        waiting = split_facets(mesh, ground, waiting);
    }
}

}  // namespace navbake::walk
