// What stops a walking agent on one line: first what a section along the line shows, then what lies to its sides.

#include <numeric>
#include "annotate/barriers/profile.hpp"

#include "geometry/distance.hpp"

namespace navbake::annotate {
namespace {

/// A share of the agent's height. An opening that is lower is no passage.
constexpr double kLowestOpening = 0.25;
/// Degrees by which a floor may exceed the agent's slope, for the rounding in its file.
constexpr double kSlopeSlack = 0.01;
/// The most places along a line at which the floor's width is measured.
constexpr std::size_t kMostStations = 6;
/// The most triangles on each side of a line, the nearest first, between which a passage is measured.
constexpr std::size_t kMostSides = 12;

class GroundLine {
public:
    /// `from` is the higher end.
    GroundLine(const Agent& agent, const Nearby& nearby, Vec3 from, Vec3 to)
        : agent_(agent),
          relaxed_(agent),
          nearby_(nearby),
          from_(from),
          to_(to),
          ahead_(normalized(flat(to - from))),
          left_{ahead_.z, 0, -ahead_.x},
          profile_(profile_between(agent, nearby, from, to)) {}

    Crossing classify(double enough) {
        if (profile_.floor.empty()) return {};
        check_floor();
        check_obstructions();
        if (!is_sealed() && severity_of(found_, agent_) < enough) {
            check_passage();
            check_ledges();
        }
        if (is_sealed()) found_ = {sealed_};
        return std::move(found_);
    }

private:
    [[nodiscard]] bool is_sealed() const { return sealed_.measure > 0; }
    [[nodiscard]] Vec3 point_at(double along, double y) const { return flat(from_ + ahead_ * along) + Vec3{0, y, 0}; }

    /// A wall or a blocked volume makes every other barrier on the line moot.
    void seal(BarrierCause cause, Vec3 at) {
        if (!is_sealed() || cause == BarrierCause::wall) sealed_ = {from_, to_, at, distance(from_, to_), cause};
    }

    /// Replaces an earlier barrier of the same cause.
    void report(BarrierCause cause, Vec3 at, double measure) {
        std::erase_if(found_, [&](const Barrier& earlier) { return earlier.cause == cause; });
        found_.push_back({from_, to_, at, measure, cause});
    }

    void check_step(double height, Vec3 at) {
        if (height <= relaxed_.climb + tolerance::kNegligible) return;
        relaxed_.climb = height;
        report(BarrierCause::step, at, height);
    }

    void check_floor() {
        const SectionEdge* before = nullptr;
        for (const SectionEdge& floor : profile_.floor) {
            if (floor.slope() > relaxed_.slope + kSlopeSlack) {
                relaxed_.slope = floor.slope();
                const double middle = std::midpoint(floor.start, floor.end);
                report(BarrierCause::slope, point_at(middle, floor.y_at(middle)), floor.slope());
            }
            if (before != nullptr) {
                const double gap = floor.start - before->end, rise = floor.start_y - before->end_y;
                const Vec3 edge = point_at(before->end + gap / 2, std::max(floor.start_y, before->end_y));
                if (gap > gap_of(relaxed_) + tolerance::kNegligible) {
                    relaxed_.gap = gap;
                    report(BarrierCause::gap, edge, gap);
                }
                check_step(std::abs(rise), edge);
                if (rise > std::max(agent_.climb, kHighestStep * agent_.height)) seal(BarrierCause::wall, edge);
            }
            before = &floor;
        }
        // The line has stayed on another storey.
        if (std::abs(before->end_y - to_.y) > agent_.height / 2)
            seal(BarrierCause::wall, point_at(before->end, before->end_y));
    }

    /// What starts near the floor is a step or a wall, along with all that is stacked on it. The rest hangs over.
    void check_obstructions() {
        const double lowest_opening = std::max(kLowestOpening * agent_.height, agent_.climb) + tolerance::kNegligible;
        double solid_to = 0;
        for (const Obstruction& part : profile_.obstructions) {
            const Vec3 foot = point_at(part.along, part.floor_y);
            if (part.is_blocked) {
                seal(BarrierCause::blocked, foot);
            } else if (part.bottom <= std::max(lowest_opening, solid_to + kLowestOpening * agent_.height)) {
                solid_to = std::max(solid_to, part.top);
                check_step(solid_to, foot);
                if (solid_to > kHighestStep * agent_.height) seal(BarrierCause::wall, foot);
            } else if (part.bottom - solid_to < relaxed_.height) {
                relaxed_.height = part.bottom - solid_to;
                report(BarrierCause::headroom, foot, relaxed_.height);
            }
        }
    }

    /// The part of a triangle that is beside the line and level with the body, as x along the line and z to its left.
    [[nodiscard]] Polygon beside_body(const Triangle& triangle) const {
        const double reach = open_width(agent_), size = flat_distance(from_, to_);
        Polygon part;
        for (const Vec3& p : triangle) part.push({dot(p - from_, ahead_), p.y, dot(p - from_, left_)});
        if (!part.bounds().touches({{0, to_.y, -reach}, {size, kHuge, reach}})) return {};
        for (const Plane& side :
             {Plane{{-1, 0, 0}, 0}, Plane{{1, 0, 0}, size}, Plane{{0, 0, 1}, reach}, Plane{{0, 0, -1}, reach}})
            part.clip(side);
        if (part.empty()) return part;
        const double floor = profile_.highest_floor(part.bounds().lo.x, part.bounds().hi.x);
        const double climb = std::min(relaxed_.climb, kHighestStep * relaxed_.height);
        part.clip({{0, -1, 0}, -(floor + climb + 2 * tolerance::kNegligible)});
        part.clip({{0, 1, 0}, floor + relaxed_.height - 2 * tolerance::kNegligible});
        for (Vec3& corner : part) corner.y = 0;
        return part;
    }

    /// The least distance between what stands to the left of the line and what stands to its right.
    void check_passage() {
        std::vector<Polygon> left, right;
        for (const SourceTriangle& triangle : nearby_) {
            const Polygon part = beside_body(triangle.corners);
            if (part.empty()) continue;
            if (part.bounds().lo.z >= -tolerance::kContact)
                left.push_back(part);
            else if (part.bounds().hi.z <= tolerance::kContact)
                right.push_back(part);
        }
        for (std::vector<Polygon>* side : {&left, &right}) {
            std::ranges::stable_sort(*side, {}, [](const Polygon& part) {
                const Box bounds = part.bounds();
                return std::tuple(std::min(std::abs(bounds.lo.z), std::abs(bounds.hi.z)), bounds, part.centre());
            });
            side->resize(std::min(side->size(), kMostSides));
        }
        std::pair narrowest{kHuge, Vec3{}};
        const auto measure = [&](const Polygon& corners, const Polygon& edges) {
            for (const Vec3& corner : corners) {
                for (int i = 0; i < edges.size(); ++i) {
                    const Vec3 facing = closest_on_segment(edges[i], edges.after(i), corner);
                    narrowest = std::min(narrowest, {distance(corner, facing), lerp(corner, facing, 0.5)});
                }
            }
        };
        for (const Polygon& a : left) {
            for (const Polygon& b : right) {
                measure(a, b);
                measure(b, a);
            }
        }
        const auto [width, middle] = narrowest;
        if (width >= open_width(agent_)) return;
        const Vec3 at = point_at(middle.x, profile_.highest_floor(middle.x, middle.x)) + left_ * middle.z;
        if (width < agent_.cell) return seal(BarrierCause::wall, at);
        report(BarrierCause::width, at, width);
    }

    struct Extent {
        double metres = 0;
        bool ends_at_drop = true;
    };

    /// How far the floor goes on from `start`, as far as that can matter.
    [[nodiscard]] Extent extent_towards(Vec3 start, Vec3 direction) const {
        const Profile profile = profile_between(relaxed_, nearby_, start, start + direction * open_width(agent_));
        Extent extent;
        double y = start.y;
        for (const SectionEdge& floor : profile.floor) {
            const bool is_joined = floor.start - extent.metres <= gap_of(relaxed_) + tolerance::kNegligible &&
                                   std::abs(floor.start_y - y) <= relaxed_.climb + tolerance::kNegligible;
            if (!is_joined || floor.slope() > relaxed_.slope + kSlopeSlack) break;
            extent.metres = floor.end;
            y = floor.end_y;
        }
        for (const Obstruction& part : profile.obstructions) {
            if (part.along <= extent.metres + tolerance::kNegligible) extent = {part.along, false};
        }
        return extent;
    }

    /// The narrowest floor that has a drop on a side.
    void check_ledges() {
        const std::size_t stride = (profile_.floor.size() + kMostStations - 1) / kMostStations;
        std::optional<Barrier> worst;
        double most_lacking = tolerance::kNegligible;
        for (std::size_t i = stride / 2; i < profile_.floor.size(); i += stride) {
            const SectionEdge& floor = profile_.floor[i];
            const double middle = std::midpoint(floor.start, floor.end);
            const Vec3 station = point_at(middle, floor.y_at(middle));
            const Extent left = extent_towards(station, left_);
            if (left.metres >= open_width(agent_) - tolerance::kNegligible) continue;
            const Extent right = extent_towards(station, -left_);
            if (!left.ends_at_drop && !right.ends_at_drop) continue;
            const bool is_beam = left.ends_at_drop && right.ends_at_drop;
            const double margin = std::min(ledge_margin_of(agent_), agent_.radius), width = left.metres + right.metres;
            const double lacking = margin + (is_beam ? margin : agent_.radius) + agent_.cell / 2 - width;
            if (lacking <= most_lacking) continue;
            most_lacking = lacking;
            worst = {from_, to_, station + left_ * ((left.metres - right.metres) / 2), width,
                     is_beam ? BarrierCause::beam : BarrierCause::ledge};
        }
        if (worst) found_.push_back(*worst);
    }

    const Agent& agent_;
    /// An agent that passes the barriers found so far.
    Agent relaxed_;
    const Nearby& nearby_;
    Vec3 from_, to_, ahead_, left_;
    Profile profile_;
    Crossing found_;
    Barrier sealed_;
};

}  // namespace

Crossing classify_on_ground(const Agent& agent, const Nearby& nearby, Vec3 a, Vec3 b, double enough) {
    if (flat_distance(a, b) < tolerance::kNegligible) return {};
    // Going down, the line leaves a ledge by itself. Going up, it could pass under it.
    if (a.y < b.y) std::swap(a, b);
    return GroundLine(agent, nearby, a, b).classify(enough);
}

}  // namespace navbake::annotate
