#include "annotate/occluders.hpp"
#include "annotate/occluders/sampling.hpp"
#include "runtime/spatial/locate.hpp"
#include "support/parallel.hpp"

namespace navbake::annotate {
namespace {

constexpr int kMostSamplesAlongSide = 8;
constexpr std::size_t kBatch = 1024;

class FaceSampler {
public:
    explicit FaceSampler(const format::Layer& layer) : layer_(layer), agent_(layer.agent) {}

    /// Samples the middles of the upright triangles of an even subdivision.
    [[nodiscard]] Leaks leaks_of(const Triangle& t) const {
        Leaks leaks;
        if (is_too_small(area_normal(t), agent_)) return leaks;
        const Vec3 normal = normalized(area_normal(t));
        const int count = samples_along(std::sqrt(area(t)), agent_, kMostSamplesAlongSide);
        for (int i = 0; i < count; ++i) {
            for (int j = 0; i + j < count && !leaks.both(); ++j)
                sample(t[0] + ((t[1] - t[0]) * (i + 1.0 / 3) + (t[2] - t[0]) * (j + 1.0 / 3)) / count, normal, leaks);
        }
        return leaks;
    }

private:
    [[nodiscard]] bool has_space(Vec3 p, Vec3 direction, double depth) const {
        return runtime::locate(layer_, p + direction * (agent_.radius + depth * agent_.cell), 0).has_value();
    }

    /// Whether a point just off the face, towards `side`, snaps to the other side and not merely round an edge.
    [[nodiscard]] bool snaps_through(Vec3 on_face, Vec3 side) const {
        const Vec3 p = on_face + side * tolerance::kNegligible;
        const std::optional<runtime::Place> place = runtime::locate(layer_, p, runtime::default_snap(layer_));
        return place && dot(place->point - on_face, side) < -agent_.radius / 2;
    }

    void sample(Vec3 p, Vec3 normal, Leaks& leaks) const {
        const bool is_sheet = has_space(p, -normal, kSheetDepth);
        if (!is_sheet && !has_space(p, -normal, kWallDepth)) return;
        leaks.front = leaks.front || snaps_through(p, normal);
        leaks.back =
            leaks.back || (is_sheet && (has_space(p, normal, kSheetDepth) || has_space(p, normal, kWallDepth)) &&
                           snaps_through(p, -normal));
    }

    const format::Layer& layer_;
    const Agent& agent_;
};

}  // namespace

std::vector<Triangle> find_flight_occluders(const format::Layer& layer, std::span<const Triangle> triangles) {
    const FaceSampler sampler(layer);
    return joined(parallel_map((triangles.size() + kBatch - 1) / kBatch, [&](std::size_t batch) {
        std::vector<Triangle> occluders;
        for (const Triangle& listed :
             triangles.subspan(batch * kBatch, std::min(kBatch, triangles.size() - batch * kBatch))) {
            const Triangle triangle = in_fixed_order(listed);
            sampler.leaks_of(triangle).add_occluders(triangle, occluders);
        }
        return occluders;
    }));
}

}  // namespace navbake::annotate
