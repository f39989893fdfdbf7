#include "agents/corridor/route.hpp"

#include "runtime/crossings.hpp"

namespace navbake::agents {
namespace {

using runtime::Entry, runtime::Step;

/// In radii: how far to either side of its path an agent may take a link, or pass on to ground of another cost.
constexpr double kLeeway = 3;
/// In radii: how far a corner in flight is moved away from what it bends round. The first that is free counts.
constexpr std::array kCornerMargins{3.0, 1.0, 0.25};

Edge part_near(const Edge& stretch, Vec3 point, double reach) {
    const double along = closest_fraction(stretch.right, stretch.left, point);
    const double share = reach / std::max(distance(stretch.right, stretch.left), reach);
    return {lerp(stretch.right, stretch.left, std::max(along - share, 0.0)),
            lerp(stretch.right, stretch.left, std::min(along + share, 1.0))};
}

/// A path that bends on the border between two costs has a reason to cross there.
Edge narrowed_to_bend(const Navigation& navigation, const Edge& portal, std::span<const Vec3> points) {
    for (const Vec3& input : points) {
        const Vec3 point = navigation.layer.from_input(input);
        const Vec3 nearest = closest_on_flat_segment(portal.right, portal.left, point);
        if (flat_distance(nearest, point) < tolerance::kNegligible)
            return part_near(portal, point, kLeeway * navigation.size());
    }
    return portal;
}

void read_ground(const Navigation& navigation, const runtime::Query& query, const runtime::Path& path, Route& route) {
    const Layer& layer = navigation.layer;
    const std::span<const Step> steps = query.corridor();
    for (std::size_t i = 1; i < steps.size(); ++i) {
        const Step &before = steps[i - 1], &step = steps[i];
        if (step.entry == Entry::join && join_into(layer, before, step).kind != JoinKind::portal) {
            route.legs.push(Leg::to_link(navigation, layer.join(join_into(layer, before, step)), step.point));
            continue;
        }

        Leg leg = Leg::to_portal(navigation, before, step);
        if (navigation.filter.cost_in(layer, before.region) != navigation.filter.cost_in(layer, step.region))
            leg.exit = narrowed_to_bend(navigation, leg.exit, path.points);
        route.legs.push(leg);
    }
}

/// A taut line grazes what it bends round, and so leaves no room for a ship that is a little off it.
Vec3 widened_corner(const Navigation& navigation, Vec3 before, Vec3 corner, Vec3 after) {
    const Layer& layer = navigation.layer;
    const Vec3 outwards = normalized(normalized(corner - before) + normalized(corner - after));
    const std::optional<Place> taut = runtime::locate(layer, corner, 0);
    if (!taut) return corner;

    const auto reaches_as_cheaply = [&](const Place& from, Vec3 to) {
        return navigation.reaches(from, to) && navigation.filter.highest_cost(layer, navigation.probe.crossed()) <=
                                                   navigation.filter.cost_in(layer, taut->region);
    };
    for (const double margin : kCornerMargins) {
        // As much room again must lie beyond, or the corner would only graze the opposite wall.
        const Vec3 shift = outwards * (margin * navigation.size());
        if (!navigation.reaches(*taut, corner + shift * 2)) continue;
        const std::optional<Place> wide = runtime::locate(layer, corner + shift, 0);
        if (wide && reaches_as_cheaply(*wide, before) && reaches_as_cheaply(*wide, after)) return wide->point;
    }
    return corner;
}

void read_flight(const Navigation& navigation, const runtime::Query& query, const runtime::Path& path, Route& route) {
    const Layer& layer = navigation.layer;
    const auto point = [&](std::size_t index) { return layer.from_input(path.points[index]); };
    std::size_t at = 0;
    const auto add_corners_before = [&](std::size_t end) {
        for (Vec3 corner = point(at); ++at < end;) {
            corner = widened_corner(navigation, corner, point(at), point(at + 1));
            route.legs.push({{corner, corner}});
        }
    };

    for_each_join(query, path, [&](const format::StoredJoin& stored, std::size_t start) {
        add_corners_before(start);
        route.legs.push(Leg::to_link(navigation, layer.join(stored), point(start)));
        at = start + 1;
    });
    add_corners_before(path.points.size() - 1);
}

}  // namespace

bool Navigation::reaches(const Place& from, Vec3 to) const {
    const runtime::Hit hit = probe.raycast(from, to, filter);
    return hit.is_clear() && (!is_ground() || std::abs(hit.point.y - to.y) < layer.agent.height / 2);
}

Leg Leg::to_link(const Navigation& navigation, const Join& join, Vec3 start) {
    const Edge exit = navigation.is_ground()
                          ? part_near({join.start_a, join.start_b}, start, kLeeway * navigation.size())
                          : Edge{start, start};
    return {exit, join.from, navigation.stamp_of(join.from), join.to};
}

Leg Leg::to_portal(const Navigation& navigation, const Step& before, const Step& step) {
    const Layer& layer = navigation.layer;
    Leg leg{.region = before.region, .stamp = navigation.stamp_of(before.region)};
    if (step.entry == Entry::join) {
        leg.exit = runtime::portal_of(layer, layer.join(join_into(layer, before, step)));
    } else {
        const Polygon outline = outline_of(layer.region(before.region));
        leg.exit = {outline[int(step.index)], outline.after(int(step.index))};
    }
    return leg;
}

void Route::read(const Navigation& navigation, const runtime::Query& query, const runtime::Path& path) {
    const Layer& layer = navigation.layer;
    start = {query.corridor().front().region, layer.from_input(path.points.front())};
    length = path.length;
    extent = path.status == runtime::Status::ok ? Extent::whole : Extent::partial;

    legs.clear();
    (navigation.is_ground() ? read_ground : read_flight)(navigation, query, path, *this);
    legs.push(Leg::to_point(navigation, {query.corridor().back().region, layer.from_input(path.points.back())}));
    if (legs.overflowed()) extent = Extent::unfinished;
}

}  // namespace navbake::agents
