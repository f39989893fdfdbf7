#include "world/ground/place_links.hpp"

#include "format/joins.hpp"
#include "geometry/convex.hpp"
#include "geometry/footprint.hpp"
#include "runtime/overlay/holes.hpp"
#include "world/ground/portals.hpp"

namespace navbake::world::ground {
namespace {

/// In cells: how exactly a stretch is cut.
constexpr double kShortestPart = 0.25;
/// A slanted leg is tested in steps of this share of the agent's height.
constexpr double kStepHeight = 0.25;
constexpr int kMostSteps = 64;

/// The fractions of a stretch that lie on a polygon. A stored point may be off it by its rounding.
Interval fractions_on(const format::WalkPolygon& floor, Vec3 a, Vec3 b, const Agent& agent) {
    Interval inside = a == b ? Interval{} : runtime::clip(floor.outline(), a, b);
    const Vec3 middle = lerp(a, b, (inside.enter + inside.leave) / 2);
    const bool is_on = a == b ? footprint_distance(floor.outline(), a) <= tolerance::kNegligible
                              : (inside.leave - inside.enter) * flat_distance(a, b) > tolerance::kContact;
    if (!is_on || std::abs(floor.closest_point(middle).y - middle.y) > sag_for(agent)) inside.leave = -1;
    return inside;
}

/// Whether an agent whose feet move from one stretch to another comes within `reach` of a hull, sideways.
bool leg_meets(const Edge& from, const Edge& to, std::span<const Vec3> hull, double reach, const Agent& agent) {
    const int steps =
        std::clamp(ceil_to_int(std::abs(to.right.y - from.right.y) / (kStepHeight * agent.height)), 1, kMostSteps);
    for (int step = 0; step < steps; ++step) {
        const double begin = double(step) / steps, end = double(step + 1) / steps;
        std::array feet{lerp(from.right, to.right, begin), lerp(from.left, to.left, begin),
                        lerp(from.left, to.left, end), lerp(from.right, to.right, end)};

        // The surface is up to a centimetre below a level floor, where something of the storey below may end.
        const Box bounds = Polygon(feet).bounds();
        const std::vector<Vec3> footprint =
            footprint_between(hull, bounds.lo.y + agent.cell_height / 10, bounds.hi.y + agent.height);
        std::ranges::transform(feet, feet.begin(), flat);
        if (!footprint.empty() && hulls_are_within(feet, footprint, reach)) return true;
    }
    return false;
}

/// A game may move the agent in a straight line, or on the arc.
bool meets(const Join& join, std::span<const Vec3> hull, double reach, const Agent& agent) {
    if (leg_meets({join.start_a, join.start_b}, {join.end_a, join.end_b}, hull, reach, agent)) return true;
    if (!format::is_jump(join.kind)) return false;

    const format::Arc a = format::arc_of(join.kind, join.start_a, join.end_a, agent);
    const format::Arc b = format::arc_of(join.kind, join.start_b, join.end_b, agent);
    for (std::size_t i = 1; i < a.size(); ++i) {
        if (leg_meets({a[i - 1], b[i - 1]}, {a[i], b[i]}, hull, reach, agent)) return true;
    }
    return false;
}

/// Splits links where they come near a hull. There they are marked or, if it is no volume, left out.
void split_at(std::span<const Vec3> hull, std::optional<std::uint32_t> volume, const Agent& agent,
              std::vector<Link>& links) {
    for (const Link& link : std::exchange(links, {})) {
        const auto is_far = [&](const Join& part) { return !meets(part, hull, clearance_of(agent), agent); };
        format::split_by(link, kShortestPart * agent.cell, is_far, [&](const Join& part, bool far) {
            if (!far && !volume) return;
            links.push_back({part, link.marks});
            if (!far) links.back().marks.push_back({*volume, meets(part, hull, tolerance::kContact, agent)});
        });
    }
}

/// A part's volume counts as its convex hull.
void split_at_volumes(const Part& part, const Box& feet, const Deck& deck, std::vector<Link>& links) {
    part.for_each_volume(
        [&](const Instance& instance, const CollisionShape::Volume& own, std::optional<std::uint32_t> index) {
            const Transform from_shape = deck.from_world * instance.to_world;
            if (!index || !deck.range_of(from_shape(own.bounds)).touches(feet)) return;
            std::set<Vec3> points;
            for (std::uint32_t i = own.first; i < own.end; ++i) {
                for (const Vec3& corner : instance.shape->triangle(i)) points.insert(from_shape(corner));
            }
            split_at(std::vector(points.begin(), points.end()), index, deck.agent, links);
        });
}

}  // namespace

Box Link::bounds() const {
    Box all = start_bounds();
    all.add(Box{min(end_a, end_b), max(end_a, end_b)});
    if (kind == JoinKind::jump_across)
        all.hi.y += std::max(flat_distance(start_a, end_a), flat_distance(start_b, end_b)) / 4;
    return all;
}

void place_link(const Link& link, const Region& from, const Deck& deck, LiveMesh& mesh, Names& names) {
    const Agent& agent = deck.agent;
    const format::WalkPolygon start(from);
    const Interval own = fractions_on(start, link.start_a, link.start_b, agent);
    if (own.empty()) return;

    std::vector<Link> links{{format::part_of(link, own), link.marks}};
    const Box feet = links[0].bounds();
    deck.for_each_hull(feet, [&](const Hull& hull) { split_at(deck.points_of(hull), hull.volume, agent, links); });
    for (const PartPointer& part : deck.parts_near(feet.grown(agent.radius + agent.height))) {
        if (link.baked_in == nullptr || !part->is_baked_with(*link.baked_in))
            split_at_volumes(*part, feet, deck, links);
    }

    for (const Link& part : links) {
        std::vector<Join> joins;
        const Box ends{min(part.end_a, part.end_b), max(part.end_a, part.end_b)};
        mesh.layer.for_each_near(grown(ends, tolerance::kNegligible, sag_for(agent)), [&](const Region& to) {
            const format::WalkPolygon landing(to);
            const Interval landed = fractions_on(landing, part.end_a, part.end_b, agent);
            if (landed.empty()) return;

            Join& join = joins.emplace_back(format::part_of(part, landed));
            join.from = from.id();
            join.to = to.id();
            for (Vec3* point : {&join.start_a, &join.start_b}) *point = start.closest_point(*point);
            for (Vec3* point : {&join.end_a, &join.end_b}) *point = landing.closest_point(*point);
        });
        for (const Join& join : joins) mesh.add_join(join, names.zone(part.marks));
    }
}

}  // namespace navbake::world::ground
