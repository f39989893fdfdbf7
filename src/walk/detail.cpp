// Greedy insertion, after Garland and Heckbert, "Fast polygonal approximation of terrains and height fields" (1995).

#include <numeric>

#include "support/parallel.hpp"
#include "walk/mesh.hpp"
#include "walk/triangulation.hpp"

namespace navbake::walk {
namespace {

/// How far the surface may be from the floor, in metres. Level floors are held closer, where they are large.
constexpr double kTolerance = 0.24, kLevelTolerance = 0.015;
/// A level floor that is off by more than its tolerance matters this much less than any floor beyond the full one.
constexpr double kLevelWeight = 1.0 / 100;
/// Square metres of a triangle, and metres of an edge, that may be off. The face of a step can never be matched.
constexpr double kAllowedArea = 0.06, kAllowedLength = 0.16;

constexpr std::size_t kMostPoints = 255;
/// Facets with less area than this, in dots, are sampled most finely.
constexpr double kSmallFacet = 1 << 15, kMostSamples = 1 << 20;

/// The height to give a point whose neighbour may be across a step. Halfway up the risers, one ramp fits a whole
/// flight.
template <class Sample>
double ramp_height(Sample here, Sample next) {
    const double rise = std::abs(next.y - here.y);
    const bool is_riser = here.is_level && next.is_level && rise > kTolerance && rise <= 2 * kTolerance;
    return is_riser ? (here.y + next.y) / 2 : here.y;
}

double weight_of(double error, bool is_level, double level_weight) {
    return error > kTolerance ? 1 : is_level && error > kLevelTolerance ? level_weight : 0;
}

/// The points that an edge needs between its ends, by Douglas and Peucker's method on its heights.
class EdgeProfile {
public:
    EdgeProfile(Vec3 from, Vec3 to, FloorReader floor, const Gait& gait) {
        const double size = length(flat(to - from));
        const int steps = std::clamp(ceil_to_int(size / 4), 1, 8192);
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
            off += spacing_ * weight_of(error, samples_[i].is_level, 4 * kLevelWeight);
            if (error > worst_error) worst_error = error, worst = i;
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

/// The range of x that a convex polygon covers at `z`.
Heights cross_section(std::span<const Vec3> polygon, double z) {
    Heights range;
    Vec3 a = polygon.back();
    for (const Vec3& b : polygon) {
        if ((a.z <= z) != (b.z <= z)) range.add(a.x + (b.x - a.x) * (z - a.z) / (b.z - a.z));
        a = b;
    }
    return range;
}

/// The floor at evenly spaced grid points inside a facet.
class Relief {
public:
    /// How much of a triangle is off, in square metres, and the point that is off most.
    struct Misfit {
        double area = 0;
        Vec3 worst;
    };

    Relief(const Polygon& outline, FloorReader floor, const Gait& gait) : base_(outline[0].y) {
        const double area = outline.area_normal().y / 2;
        stride_ = std::max(area < kSmallFacet        ? 4
                           : area < 16 * kSmallFacet ? 8
                                                     : 12,
                           ceil_to_int(std::sqrt(area / kMostSamples)));
        sample_area_ = stride_ * gait.dot * stride_ * gait.dot;
        const Box box = outline.bounds();
        first_row_ = ceil_to_int((box.lo.z + 1) / stride_);
        for (int row = first_row_; row * stride_ < box.hi.z; ++row) {
            // Staying clear of the edges keeps slivers out of the detail.
            const int z = row * stride_;
            const Heights below = cross_section(outline.corners(), z - 0.9),
                          above = cross_section(outline.corners(), z + 0.9);
            const int first = ceil_to_int((std::max(below.lo, above.lo) + 0.9) / stride_);
            const int last = floor_to_int((std::min(below.hi, above.hi) - 0.9) / stride_);
            for (int column = first; column <= last; ++column) {
                const FloorMap::Sample sample = floor.at(to_vec(Point{column * stride_, z}));
                rows_.items.push_back({float(sample.y - base_), sample.is_level});
            }
            rows_.close();
            first_columns_.push_back(first);
        }
    }

    [[nodiscard]] Misfit misfit(const Triangle& t) const {
        const Vec3 normal = area_normal(t);
        if (normal.y < 1e-6) return {};
        const double rise_x = -normal.x / normal.y, rise_z = -normal.z / normal.y;
        const Box box = bounds_of(t);
        const int last_row = std::min(floor_to_int(box.hi.z / stride_), first_row_ + int(rows_.size()) - 1);
        Misfit result;
        double worst_error = 0;
        for (int row = std::max(ceil_to_int(box.lo.z / stride_), first_row_); row <= last_row; ++row) {
            const std::span<const Sample> samples = rows_[row - first_row_];
            const int offset = first_columns_[row - first_row_];
            const Heights range = cross_section(t, row * stride_);
            const int last = std::min(floor_to_int(range.hi / stride_), offset + int(samples.size()) - 1);
            const double start = t[0].y - base_ + rise_z * (row * stride_ - t[0].z);
            for (int column = std::max(ceil_to_int(range.lo / stride_), offset); column <= last; ++column) {
                const Sample sample = samples[column - offset];
                const double error = std::abs(start + rise_x * (column * stride_ - t[0].x) - sample.y);
                result.area += weight_of(error, sample.is_level, kLevelWeight);
                if (error > worst_error)
                    worst_error = error, result.worst = to_vec(Point{column, row} * stride_, base_ + sample.y);
            }
        }
        result.area *= sample_area_;
        return result;
    }

    /// Returns a sampled point at the height that it should be given, which the sample takes too.
    Vec3 settle(Vec3 point) {
        const auto find = [&](Point at) -> Sample* {
            const auto row = std::size_t(at.z - first_row_);
            if (row >= rows_.size() || std::size_t(at.x - first_columns_[row]) >= rows_[row].size()) return nullptr;
            return &rows_.items[rows_.starts[row] + at.x - first_columns_[row]];
        };
        const Point at{round_to_int(point.x / stride_), round_to_int(point.z / stride_)};
        Sample& sample = *find(at);
        for (const Point side : kSides) {
            const Sample* next = find(at + side);
            const auto y = next != nullptr ? float(ramp_height(sample, *next)) : sample.y;
            if (y != sample.y) sample = {y, false};
        }
        return {point.x, base_ + sample.y, point.z};
    }

private:
    struct Sample {
        float y;
        bool is_level;
    };

    double base_, sample_area_;
    int stride_, first_row_;
    Lists<Sample> rows_;
    std::vector<int> first_columns_;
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

bool is_level(const Mesh& mesh, const Facet& facet, const Ground& ground) {
    Heights heights = ground.slabs[facet.slab].heights;
    for (const std::uint32_t corner : facet.corners) heights.add(mesh.vertices[corner].y);
    return heights.size() <= kLevelTolerance && ground.slabs[facet.slab].fringe.empty();
}

/// Returns false if the facet needs more points than it can hold. It then keeps as many as fit.
bool fit_to_floor(const Mesh& mesh, Facet& facet, const Ground& ground, const Gait& gait) {
    facet.detail_points.clear(), facet.detail_triangles.clear();
    if (is_level(mesh, facet, ground)) return true;
    const Polygon outline = mesh.outline(facet);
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
