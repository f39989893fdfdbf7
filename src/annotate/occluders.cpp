#include "annotate/occluders.hpp"

#include "format/walk_polygon.hpp"
#include "geometry/distance.hpp"
#include "runtime/spatial/locate.hpp"
#include "support/parallel.hpp"

namespace navbake::annotate {
namespace {

/// In square cells. A smaller triangle hides too little to be worth its bytes.
constexpr double kLeastArea = 4;
/// In cells: the distance between samples, and how far behind a wall, beyond the radius, navigable space is looked for.
constexpr double kSampleSpacing = 4;
constexpr std::array kDepths{1.5, 4.0};
constexpr int kMostSamples = 32;
constexpr std::size_t kBatch = 1024;

class OccluderFinder {
public:
    explicit OccluderFinder(const format::Layer& layer) : layer_(layer), agent_(layer.agent) {}

    void add(const Triangle& triangle, std::vector<Triangle>& occluders) const {
        const Vec3 normal = area_normal(triangle);
        if (length(normal) < 2 * kLeastArea * agent_.cell * agent_.cell) return;
        const bool is_walking = layer_.kind == LayerKind::walk;
        if (is_walking && std::abs(normal.y) > length(normal) / 2) return;

        Sides leaks;
        if (is_walking) {
            sample_wall(triangle, normalized(flat(normal)), leaks);
        } else {
            sample_face(triangle, normalized(normal), leaks);
        }
        if (leaks.front) occluders.push_back(triangle);
        if (leaks.back) occluders.push_back({triangle[0], triangle[2], triangle[1]});
    }

private:
    struct Sides {
        bool front = false, back = false;
    };

    /// A point within `heights` of `p`, if navigable space lies a little way from `p` towards `direction`.
    [[nodiscard]] std::optional<Vec3> space_towards(Vec3 p, Vec3 direction, double heights) const {
        for (const double depth : kDepths) {
            const Vec3 probe = p + direction * (agent_.radius + depth * agent_.cell);
            const auto found = layer_.kind == LayerKind::walk ? runtime::underfoot(layer_, probe, heights)
                                                              : runtime::locate(layer_, probe, 0);
            if (found) return found->point;
        }
        return std::nullopt;
    }

    /// Whether a point just off the surface, towards `side`, snaps to the other side and not merely round an edge.
    [[nodiscard]] bool snaps_through(Vec3 on_surface, Vec3 side) const {
        const Vec3 p = on_surface + side * tolerance::kNegligible;
        const std::optional<runtime::Place> place = runtime::locate(layer_, p, runtime::default_snap(layer_));
        return place && dot(place->point - on_surface, side) < -agent_.radius / 2;
    }

    /// The back of a triangle is most often the inside of a solid or the outside of the level. It counts only where
    /// navigable space lies on both sides.
    void sample(Vec3 p, Vec3 normal, double heights, Sides& leaks) const {
        const std::optional<Vec3> behind = space_towards(p, -normal, heights);
        if (!behind) return;
        if (layer_.kind == LayerKind::walk) p.y = behind->y;
        leaks.front = leaks.front || snaps_through(p, normal);
        if (leaks.back) return;
        const std::optional<Vec3> ahead = space_towards(p, normal, agent_.climb);
        leaks.back = ahead && !is_solid_behind(p, normal) && snaps_through(p, -normal);
    }

    /// Behind a sheet, navigable space begins within the radius and the most that a wall is moved in by.
    [[nodiscard]] bool is_solid_behind(Vec3 p, Vec3 normal) const {
        const Vec3 probe = p - normal * (agent_.radius + kDepths[0] * agent_.cell);
        return layer_.kind == LayerKind::walk ? !runtime::underfoot(layer_, probe, agent_.climb)
                                              : !runtime::locate(layer_, probe, 0);
    }

    [[nodiscard]] int samples_along(double metres) const {
        return std::clamp(ceil_to_int(metres / (kSampleSpacing * agent_.cell)), 1, kMostSamples);
    }

    /// Along the wall as it is seen from above, for each storey that it reaches the body of.
    void sample_wall(const Triangle& triangle, Vec3 normal, Sides& leaks) const {
        const Vec3 along{normal.z, 0, -normal.x};
        const auto [a, b] = std::ranges::minmax(triangle, {}, [&](Vec3 p) { return dot(p, along); });
        const Box bounds = bounds_of(triangle);
        const double lowest = bounds.lo.y - agent_.height, range = bounds.hi.y - agent_.climb - lowest;
        Box near = bounds.grown(agent_.radius + kDepths.back() * agent_.cell);
        const int storeys = std::min(ceil_to_int(range / (2 * agent_.height)), kMostSamples);
        const int count = samples_along(flat_distance(a, b));
        for (int storey = 0; storey < storeys; ++storey) {
            near.lo.y = lowest + range * storey / storeys;
            near.hi.y = near.lo.y + range / storeys;
            bool has_floor = false;
            layer_.for_each_near(near, [&](const format::Region&) { has_floor = true; });
            for (int i = 0; has_floor && i < count && !(leaks.front && leaks.back); ++i) {
                const Vec3 p = lerp(a, b, (i + 0.5) / count);
                sample({p.x, near.centre().y, p.z}, normal, near.size().y / 2, leaks);
            }
        }
    }

    /// The middles of the upright triangles of an even subdivision.
    void sample_face(const Triangle& t, Vec3 normal, Sides& leaks) const {
        const int count = std::min(samples_along(std::sqrt(area(t))), kMostSamples / 4);
        for (int i = 0; i < count; ++i) {
            for (int j = 0; i + j < count && !(leaks.front && leaks.back); ++j)
                sample(t[0] + ((t[1] - t[0]) * (i + 1.0 / 3) + (t[2] - t[0]) * (j + 1.0 / 3)) / count, normal, 0,
                       leaks);
        }
    }

    const format::Layer& layer_;
    Agent agent_;
};

}  // namespace

std::vector<Triangle> find_occluders(const format::Layer& layer, std::span<const Triangle> triangles) {
    const OccluderFinder finder(layer);
    const auto found = parallel_map((triangles.size() + kBatch - 1) / kBatch, [&](std::size_t batch) {
        std::vector<Triangle> occluders;
        for (Triangle triangle :
             triangles.subspan(batch * kBatch, std::min(kBatch, triangles.size() - batch * kBatch))) {
            // Neither the corner that a file lists first, nor the order of its faces, may change the result.
            std::ranges::rotate(triangle, std::ranges::min_element(triangle));
            finder.add(triangle, occluders);
        }
        return occluders;
    });
    std::vector<Triangle> occluders;
    for (const std::vector<Triangle>& some : found) occluders.insert(occluders.end(), some.begin(), some.end());
    std::ranges::sort(occluders);
    occluders.erase(std::unique(occluders.begin(), occluders.end()), occluders.end());
    return occluders;
}

}  // namespace navbake::annotate
