// Greedy insertion, after Garland and Heckbert, "Fast polygonal approximation of terrains and height fields" (1995).

#include <numeric>

#include <map>
#include "support/parallel.hpp"
#include "walk/detail/detail_mesh.hpp"
#include "walk/detail/height_patch.hpp"
#include "walk/polymesh/triangulation.hpp"
#include "walk/steps.hpp"

namespace navbake::walk {
namespace {

/// Square metres of a triangle, and metres of an edge, that may be off. The face of a step can never be matched.
constexpr double kAllowedArea = 0.06, kAllowedLength = 0.16;
/// Detail triangles index their points with one byte.
constexpr std::size_t kMostPoints = 255;
/// An edge's heights are read this many samples apart, in at most so many steps.
constexpr int kEdgeStride = 3, kMostEdgeSteps = 8192;

/// The points that an edge needs between its ends, by Douglas and Peucker's method on its heights.
class EdgeProfile {
public:
    EdgeProfile(Vec3 from, Vec3 to, FloorReader floor, const GridSettings& grid) {
        const double size = flat_distance(from, to);
        const int steps = std::clamp(ceil_to_int(size / kEdgeStride), 1, kMostEdgeSteps);
        scale_ = grid.scale;
        spacing_ = size * grid.sample_size / steps / scale_;
        heights_.reserve(steps + 1);
        heights_.push_back({from.y, false});
        for (int step = 1; step < steps; ++step) heights_.push_back(floor.at(lerp(from, to, double(step) / steps)));
        heights_.push_back({to.y, false});
        for (FloorHeight& height : heights_) height.y /= scale_;
        weigh_level_floor();
        refine(0, steps);
    }

    /// 65535ths of the way along, in ascending order, and the height there.
    std::vector<std::pair<std::uint16_t, double>> points;

private:
    /// A level floor has its full weight where it is far from both ends of its run along the edge.
    void weigh_level_floor() {
        const int count = int(heights_.size()), near = ceil_to_int(std::min<double>(kNearStep / spacing_, count));
        level_weights_.resize(count);
        for (int first = 0, end = 0; first < count; first = end) {
            while (end < count && std::abs(heights_[end].y - heights_[first].y) <= kLevelTolerance) ++end;
            for (int i = first; i < end; ++i) {
                const bool is_open = (first == 0 || i - first >= near) && (end == count || end - i > near);
                if (heights_[i].is_level) level_weights_[i] = is_open ? 1 : 4 * kLevelWeight;
            }
        }
    }

    void refine(int first, int last) {
        const double rise = (heights_[last].y - heights_[first].y) / (last - first);
        double off = 0, worst_error = 0;
        int worst = first;
        for (int i = first + 1; i < last; ++i) {
            const double error = std::abs(heights_[first].y + rise * (i - first) - heights_[i].y);
            const double if_level = error > kLevelTolerance ? level_weights_[i] : 0;
            off += spacing_ * (error > kHeightTolerance ? 1 : if_level);
            if (error > worst_error) {
                worst_error = error;
                worst = i;
            }
        }
        if (off <= kAllowedLength) return;
        const double before = ramp_height(heights_[worst], heights_[worst - 1]);
        heights_[worst].y = before != heights_[worst].y ? before : ramp_height(heights_[worst], heights_[worst + 1]);
        refine(first, worst);
        points.emplace_back(round_to_int(65535.0 * worst / double(heights_.size() - 1)), heights_[worst].y * scale_);
        refine(worst, last);
    }

    std::vector<FloorHeight> heights_;
    std::vector<double> level_weights_;
    double spacing_, scale_;
};

/// Both polygons of an edge read the same layer in the same direction, and so come to the same points.
std::vector<DetailPoint> edge_points(const PolyMesh& mesh, const Poly& poly, const RegionSet& ground,
                                     const GridSettings& grid) {
    std::vector<DetailPoint> points;
    for (int edge = 0; edge < int(poly.corners.size()); ++edge) {
        const FloorReader floor(ground, mesh.layer_of_edge(poly, edge));
        const Vec3 from = mesh.vertices[poly.corners[edge]], to = mesh.vertices[poly.corner_after(edge)];
        auto profile = EdgeProfile(std::min(from, to), std::max(from, to), floor, grid).points;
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
bool refine(Triangulation& triangles, HeightPatch& patch) {
    std::vector<std::pair<std::array<std::uint32_t, 3>, FitError>> known;
    for (;;) {
        known.resize(triangles.edge_count() / 3);
        const FitError* worst = nullptr;
        for (std::uint32_t index = 0; index < known.size(); ++index) {
            const std::array face{triangles.start(3 * index), triangles.start(3 * index + 1),
                                  triangles.start(3 * index + 2)};
            auto& [measured, error] = known[index];
            const std::span<const Vec3> points = triangles.points();
            if (std::exchange(measured, face) != face)
                error = fit_error(patch, {points[face[0]], points[face[1]], points[face[2]]});
            if (worst == nullptr || error.area > worst->area) worst = &error;
        }
        if (worst->area <= kAllowedArea) return true;
        if (triangles.points().size() == kMostPoints) return false;
        triangles.insert(patch.vertex_at(worst->worst));
    }
}

/// Whether the corners, and all the layer's floor in the tiles round them, are at one height.
bool is_level(const Polygon& outline, const LayerRegion& layer, const RegionSet& ground, double tolerance) {
    const Box box = outline.bounds();
    const Point lo = tile_of({int(box.lo.x) - 1, int(box.lo.z) - 1}), hi = tile_of({int(box.hi.x), int(box.hi.z)});
    HeightRange heights{box.lo.y, box.hi.y};
    for (int x = lo.x; x <= hi.x && heights.size() <= tolerance; ++x) {
        for (const auto* regions : {&layer.regions, &layer.neighbours}) {
            for (const std::uint32_t region : ground.in_tiles(*regions, {x, lo.z}, {x, hi.z}))
                heights.add(ground.regions[region].heights);
        }
    }
    return heights.size() <= tolerance;
}

/// The polygon has no detail yet.
Detail fit_to_floor(const PolyMesh& mesh, const Poly& poly, const RegionSet& ground, const GridSettings& grid) {
    const Polygon outline = mesh.outline(poly);
    if (is_level(outline, ground.layers[poly.layer_region], ground, kLevelTolerance * grid.scale)) return {};
    std::vector<DetailPoint> points = edge_points(mesh, poly, ground, grid);
    if (outline.size() + points.size() > kMostPoints) return {.fits = false};

    HeightPatch patch(outline, FloorReader(ground, poly.layer_region), grid);
    const auto follows_floor = [&](const Triangle& t) { return fit_error(patch, t).area <= kAllowedArea; };
    if (points.empty() && std::ranges::all_of(mesh.surface(poly), follows_floor)) return {};

    Triangulation triangles(outline.corners());
    for (std::size_t i = 0; i < points.size(); ++i) {
        const int edge = points[i].edge;
        const auto from = std::uint32_t(i > 0 && points[i - 1].edge == edge ? outline.size() + i - 1 : edge);
        triangles.insert_on_boundary(from, (edge + 1) % outline.size(), points[i].at);
    }
    const bool fits = refine(triangles, patch);

    for (const Vec3& inner : triangles.points().subspan(outline.size() + points.size())) points.push_back({inner});
    Detail detail{.points = std::move(points), .fits = fits};
    for (std::uint32_t edge = 0; edge < triangles.edge_count(); edge += 3) {
        detail.triangles.push_back({std::uint8_t(triangles.start(edge)), std::uint8_t(triangles.start(edge + 1)),
                                    std::uint8_t(triangles.start(edge + 2))});
    }
    return detail;
}

/// Neighbouring polygons, so that a change to a level leaves most groups as they were.
std::vector<std::vector<std::uint32_t>> in_groups(const PolyMesh& mesh, std::span<const std::uint32_t> polys) {
    constexpr double kGroupSide = 4 * kTileSamples;
    const auto first_corners = [&](std::uint32_t index) {
        const Poly& poly = mesh.polys[index];
        return std::pair(mesh.vertices[poly.corners[0]], mesh.vertices[poly.corners[1]]);
    };
    std::map<Int3, std::vector<std::uint32_t>> by_place;
    for (const std::uint32_t index : polys)
        by_place[floor_to_int(flat(first_corners(index).first) / kGroupSide)].push_back(index);
    std::vector<std::vector<std::uint32_t>> groups;
    for (auto& [place, group] : by_place) {
        std::ranges::stable_sort(group, {}, first_corners);
        groups.push_back(std::move(group));
    }
    return groups;
}

}  // namespace

void build_detail_mesh(PolyMesh& mesh, const RegionSet& ground, const GridSettings& grid, Steps& steps) {
    constexpr int kMostRounds = 32;
    steps.before_detail(ground);
    std::vector<std::uint32_t> waiting(mesh.polys.size());
    std::iota(waiting.begin(), waiting.end(), 0U);
    for (int round = 0; !waiting.empty(); ++round) {
        const std::vector<std::vector<std::uint32_t>> groups = in_groups(mesh, waiting);
        parallel_for(groups.size(), [&](std::size_t index) {
            const std::vector<std::uint32_t>& group = groups[index];
            for (const std::uint32_t poly : group) mesh.polys[poly].detail = {};
            std::vector<Detail> details = steps.detail(mesh, group, [&] {
                return parallel_map(group.size(), [&](std::size_t i) {
                    return fit_to_floor(mesh, mesh.polys[group[i]], ground, grid);
                });
            });
            for (std::size_t i = 0; i < group.size(); ++i) mesh.polys[group[i]].detail = std::move(details[i]);
        });
        std::erase_if(waiting, [&](std::uint32_t poly) { return mesh.polys[poly].detail.fits; });
        if (round == kMostRounds) break;
        waiting = split_polys(mesh, ground, waiting);
    }
}

}  // namespace navbake::walk
