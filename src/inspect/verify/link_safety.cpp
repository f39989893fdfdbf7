#include <fmt/format.h>

#include "format/joins.hpp"
#include "geometry/footprint.hpp"
#include "inspect/verify/verify.hpp"

namespace navbake::inspect {
namespace {

// What the guarantee allows for, in metres.
constexpr double kSideSlack = 0.02, kClimbSlack = 0.25, kHeadSlack = 0.45;
constexpr int kMostSteps = 1 << 12;

class ArcCheck {
public:
    ArcCheck(const Agent& agent, const SourceTree& source) : agent_(agent), source_(source) {}

    /// Samples the stretch and each arc every half cell.
    [[nodiscard]] Fault of(const Join& jump) const {
        const int arcs = steps_between(jump.start_a, jump.start_b);
        for (int arc = 0; arc <= arcs; ++arc) {
            const double along = double(arc) / arcs;
            const format::Arc points = format::arc_of(jump.kind, lerp(jump.start_a, jump.start_b, along),
                                                      lerp(jump.end_a, jump.end_b, along), agent_);
            for (std::size_t i = 1; i < points.size(); ++i) {
                if (const std::optional<Vec3> feet = first_contact(points[i - 1], points[i]))
                    return Warning{fmt::format("has a {} whose arc enters the source", name_of(jump.kind)), *feet};
            }
        }
        return {};
    }

private:
    [[nodiscard]] int steps_between(Vec3 from, Vec3 to) const {
        return std::clamp(ceil_to_int(distance(from, to) * 2 / agent_.cell), 1, kMostSteps);
    }

    [[nodiscard]] std::optional<Vec3> first_contact(Vec3 from, Vec3 to) const {
        const double radius = agent_.radius - kSideSlack;
        const int steps = steps_between(from, to);
        for (int step = 0; step <= steps; ++step) {
            const Vec3 feet = lerp(from, to, double(step) / steps);
            const Box body{feet + Vec3{-radius, agent_.climb + kClimbSlack, -radius},
                           feet + Vec3{radius, agent_.height - kHeadSlack, radius}};
            const auto enters = [&](const Triangle& triangle) {
                const Polygon slice = between_heights(triangle, body.lo.y, body.hi.y);
                return !slice.empty() && footprint_distance(slice, feet) < radius;
            };
            if (!body.empty() && source_.any_near(body, enters)) return feet;
        }
        return std::nullopt;
    }

    const Agent& agent_;
    const SourceTree& source_;
};

bool has_floor(const Agent& agent, const SourceTree& source, Vec3 p) {
    const double reach = std::max(agent.climb, agent.cell_height) + kClimbSlack, beside = agent.cell + agent.radius;
    const Box around{p - Vec3{beside, reach, beside}, p + Vec3{beside, reach, beside}};
    return source.any_near(around, [&](const Triangle& triangle) {
        const Polygon slice = between_heights(triangle, around.lo.y, around.hi.y);
        return area_normal(triangle).y > 0 && !slice.empty() && footprint_distance(slice, p) <= beside;
    });
}

}  // namespace

Faults check_links(const Layer& layer, const SourceTree& source) {
    const ArcCheck arcs(layer.agent, source);
    return check_regions(layer, [&](const Region& region) -> Fault {
        for (const Join& join : joins_of(layer, region.id())) {
            if (is_continuous(join.kind)) continue;
            for (const Vec3& end : {join.start_a, join.start_b, join.end_a, join.end_b}) {
                if (!has_floor(layer.agent, source, end))
                    return Warning{fmt::format("has a link of kind {} that ends over no floor", name_of(join.kind)),
                                   end};
            }
            if (Fault fault = format::is_jump(join.kind) ? arcs.of(join) : Fault()) return fault;
        }
        return {};
    });
}

}  // namespace navbake::inspect
