#include "audit.hpp"

#include <numbers>
#include <optional>
#include <random>

#include "format/walk_polygon.hpp"
#include "geometry/triangle_tree.hpp"

namespace navbake::test {
namespace {

std::vector<Vec3> part_beyond(const std::vector<Vec3>& polygon, double y, double sign) {
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 a = polygon[i], b = polygon[(i + 1) % polygon.size()];
        const double from = sign * (a.y - y), to = sign * (b.y - y);
        if (from >= 0) kept.push_back(a);
        if ((from >= 0) != (to >= 0)) kept.push_back(lerp(a, b, from / (from - to)));
    }
    return kept;
}

/// The point of a flat convex polygon that is nearest to `p` seen from above.
Vec3 nearest_from_above(std::span<const Vec3> polygon, Vec3 p) {
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        const Vec3 a = polygon[0], b = polygon[i - 1], c = polygon[i];
        const double whole = turn(a, b, c), u = turn(p, b, c) / whole, v = turn(a, p, c) / whole;
        if (std::abs(whole) > 1e-12 && u >= 0 && v >= 0 && u + v <= 1) return a * u + b * v + c * (1 - u - v);
    }
    Vec3 best = polygon[0];
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 a = polygon[i], b = polygon[(i + 1) % polygon.size()];
        const double size = length_squared(flat(b - a));
        const Vec3 near = size > 0 ? lerp(a, b, std::clamp(dot(flat(p - a), flat(b - a)) / size, 0.0, 1.0)) : a;
        if (length_squared(flat(near - p)) < length_squared(flat(best - p))) best = near;
    }
    return best;
}

class Auditor {
public:
    Auditor(std::span<const Triangle> source, const Agent& agent) : source_(source), tree_(source), agent_(agent) {}

    /// Returns how far the point is from its floor.
    std::optional<double> check(Vec3 p) {
        ++result.samples;
        std::optional<double> floor = floor_under(p, 1e-6);
        if (!floor) floor = floor_under(p, crack());
        if (!floor) {
            result.floorless.push_back(p);
            return std::nullopt;
        }
        if (is_cramped({p.x, *floor, p.z})) result.cramped.push_back(p);
        return std::abs(p.y - *floor);
    }

    Audit result;

private:
    /// How far from a floor's edge a point in a crack can be.
    [[nodiscard]] double crack() const { return std::max(gap_of(agent_), 0.02); }

    /// The highest face within a step of the point that is not upright and does not look down.
    [[nodiscard]] std::optional<double> floor_under(Vec3 p, double sideways) const {
        const Vec3 reach{sideways, std::max(agent_.climb, 0.3) + 0.05, sideways};
        std::optional<double> floor;
        tree_.for_each({p - reach, p + reach}, [&](std::uint32_t index) {
            if (normalized(area_normal(source_[index])).y < 0.01) return;
            const Vec3 hit = nearest_from_above(source_[index], p);
            if (length(flat(hit - p)) <= sideways && std::abs(hit.y - p.y) <= reach.y)
                floor = std::max(floor.value_or(hit.y), hit.y);
        });
        return floor;
    }

    [[nodiscard]] bool is_cramped(Vec3 foot) const {
        const double radius = agent_.radius - 0.02;
        const Box body{foot + Vec3{-radius, agent_.climb + 0.25, -radius},
                       foot + Vec3{radius, agent_.height - 0.45, radius}};
        bool cramped = false;
        if (body.empty()) return false;
        tree_.for_each(body, [&](std::uint32_t index) {
            const Triangle& t = source_[index];
            const std::vector<Vec3> part = part_beyond(part_beyond({t.begin(), t.end()}, body.lo.y, 1), body.hi.y, -1);
            if (cramped || part.empty()) return;
            const Vec3 nearest = nearest_from_above(part, foot);
            cramped = flat_distance(nearest, foot) < radius && !is_stair_or_ramp(part, foot, nearest);
        });
        return cramped;
    }

    /// Whether a walk leads to `nearest`, and the part is neither a step above the ground there nor above the slope.
    [[nodiscard]] bool is_stair_or_ramp(const std::vector<Vec3>& part, Vec3 foot, Vec3 nearest) const {
        const auto is_above = [&](double y, Vec3 place, double within) {
            const std::vector<Vec3> high = part_beyond(part, y, 1);
            return !high.empty() && flat_distance(nearest_from_above(high, place), place) < within;
        };
        const double rise = agent_.radius * std::tan(agent_.slope * std::numbers::pi / 180);
        if (is_above(foot.y + rise + 0.25, foot, agent_.radius - 0.02)) return false;
        double ground = foot.y;
        const int strides = 1 + int(flat_distance(foot, nearest) / 0.02);
        for (int stride = 1; stride <= strides; ++stride) {
            const Vec3 next = flat(lerp(foot, nearest, double(stride) / strides)) + Vec3{0, ground, 0};
            const std::optional<double> floor = floor_under(next, crack());
            if (!floor) return false;
            ground = *floor;
        }
        return !is_above(ground + agent_.climb + 0.25, nearest, 0.01);
    }

    std::span<const Triangle> source_;
    TriangleTree tree_;
    Agent agent_;
};

bool is_well_formed(const format::Layer& layer, const format::Region& region) {
    const format::WalkPolygon floor(region);
    const Polygon& outline = floor.outline();
    double covered = 0;
    for (int index = 0; index < floor.triangle_count(); ++index)
        covered += std::abs(area_normal(floor.triangle(index)).y) / 2;
    if (floor.area() <= 0 || std::abs(covered - floor.area()) > 1e-4 * (1 + floor.area())) return false;

    for (int edge = 0; edge < outline.size(); ++edge) {
        if (turn(outline[edge], outline.after(edge), outline.after((edge + 1) % outline.size())) < -1e-6) return false;
        if (floor.neighbour(layer, edge) == kNoRegion) continue;
        const format::WalkPolygon other(layer.region(floor.neighbour(layer, edge)));
        const auto back = int(std::find(other.outline().begin(), other.outline().end(), outline.after(edge)) -
                              other.outline().begin());
        if (back == other.outline().size() || other.neighbour(layer, back) != region.id()) return false;
    }
    return true;
}

}  // namespace

Audit audit(std::span<const Vec3> points, const Agent& agent, std::span<const Triangle> source) {
    Auditor auditor(source, agent);
    for (const Vec3& p : points) auditor.check(p);
    return auditor.result;
}

Audit audit(const format::Layer& layer, std::span<const Triangle> source, std::size_t count) {
    Auditor auditor(source, layer.agent);
    std::vector<Triangle> triangles;
    std::vector<std::pair<Vec3, Vec3>> edges;
    double edge_length = 0;
    layer.for_each_region([&](const format::Region& region) {
        const format::WalkPolygon floor(region);
        auditor.result.area += floor.area();
        auditor.result.malformed += is_well_formed(layer, region) ? 0 : 1;
        for (int index = 0; index < floor.triangle_count(); ++index) triangles.push_back(floor.triangle(index));
        for (const Vec3& corner : floor.outline()) auditor.check(corner);
    });
    for (const Triangle& t : triangles) {
        for (int k = 0; k < 3; ++k) {
            edges.emplace_back(t[k], t[(k + 1) % 3]);
            edge_length += distance(t[k], t[(k + 1) % 3]);
        }
    }

    std::mt19937 random(1);
    const auto unit = [&] { return double(random()) / 4294967296.0; };
    double due = 0;
    for (const Triangle& t : triangles) {
        for (due += double(count) * area_normal(t).y / 2 / auditor.result.area; due >= 1; --due) {
            const double across = unit(), out = std::sqrt(unit());
            if (const auto error = auditor.check(lerp(t[0], lerp(t[1], t[2], across), out))) {
                auditor.result.height_errors.push_back(*error);
            }
        }
    }
    for (const auto& [a, b] : edges) {
        for (due += double(count) * distance(a, b) / edge_length; due >= 1; --due) auditor.check(lerp(a, b, unit()));
    }
    std::sort(auditor.result.height_errors.begin(), auditor.result.height_errors.end());
    return std::move(auditor.result);
}

}  // namespace navbake::test
