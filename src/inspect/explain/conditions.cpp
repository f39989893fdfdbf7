#include <fmt/core.h>

#include <numeric>

#include "inspect/explain/reasons.hpp"

namespace navbake::inspect {
namespace {

/// Room for a path beyond twice the layer's regions.
constexpr std::size_t kSpareRoom = 1024;

/// The items of `tried` that cannot stay, if as many as can are added to `kept`, the first first.
/// `passes(kept)` tells whether there is still a way. It halves the list, as QuickXplain does (Junker, 2004).
template <class Item, class Passes>
std::vector<Item> culprits_among(std::span<const Item> tried, std::vector<Item>& kept, const Passes& passes) {
    if (tried.empty()) return {};
    kept.insert(kept.end(), tried.begin(), tried.end());
    if (passes(kept)) return {};
    kept.resize(kept.size() - tried.size());
    if (tried.size() == 1) return {tried.front()};
    std::vector<Item> culprits = culprits_among(tried.first(tried.size() / 2), kept, passes);
    std::ranges::copy(culprits_among(tried.subspan(tried.size() / 2), kept, passes), std::back_inserter(culprits));
    return culprits;
}

/// The point of `box` that `way` comes nearest to.
Vec3 nearest_to(const Box& box, std::span<const Vec3> way) {
    if (way.empty()) return box.centre();
    return box.clamp(std::ranges::min(
        way, {}, [&](Vec3 p) { return std::pair(distance_squared(box, p), distance(box.centre(), p)); }));
}

}  // namespace

ConditionFinder::ConditionFinder(const Layer& baked, PathConditions conditions)
    : baked_(baked), conditions_(std::move(conditions)), baked_query_(query_of(baked)) {
    for (const std::string& name : conditions_.closed) list_closed(name);
}

void ConditionFinder::list_closed(const std::string& name) {
    runtime::Filter filter(baked_);
    close_named(filter, name);
    const std::string flag = "--close " + name;
    const auto add = [&](Closed closed, std::size_t index) {
        ClosedBy& by = closed_[closed];
        by.indices.push_back(index);
        if (by.flags.empty() || by.flags.back() != flag) by.flags.push_back(flag);
    };
    for (std::size_t i = 0; i < baked_.areas.size(); ++i) {
        if (filter.costs[i] == runtime::Filter::kClosed) add({Closed::Kind::area, baked_.areas[i].name}, i);
    }
    for (std::size_t i = 0; i < baked_.volumes.size(); ++i) {
        if (!filter.is_volume_open(i)) add({Closed::Kind::volume, baked_.volumes[i].name}, i);
    }
    for (std::size_t i = 0; i < baked_.link_names.size(); ++i) {
        if (!filter.allows({.name = std::uint16_t(i + 1)})) add({Closed::Kind::link, baked_.link_names[i]}, i);
    }
}

// ---- Asking the runtime

runtime::Query ConditionFinder::query_of(const Layer& layer) const {
    return runtime::Query(layer, std::size_t{layer.id_count} * 2 + kSpareRoom);
}

runtime::Path ConditionFinder::find_path(runtime::Query& query) const {
    return query.find_path(from_y_up(from_, baked_.up), from_y_up(to_, baked_.up), {.snap = conditions_.snap});
}

bool ConditionFinder::passes(runtime::Query& query) const { return find_path(query).status == runtime::Status::ok; }

bool ConditionFinder::passes(std::span<const Box> obstacles, double radius) const {
    const runtime::Overlay overlay(baked_, obstacles, radius);
    runtime::Query query = query_of(overlay.layer());
    return passes(query);
}

std::vector<Vec3> ConditionFinder::way_of(runtime::Query& query) const {
    constexpr double kMostSamples = 1e5;
    const runtime::Path path = find_path(query);
    const double spacing = std::max(baked_.agent.cell / 2, path.length / kMostSamples);
    std::vector<Vec3> way;
    for (std::size_t i = 0; i + 1 < path.points.size(); ++i) {
        const Vec3 a = to_y_up(path.points[i], baked_.up), b = to_y_up(path.points[i + 1], baked_.up);
        const int steps = std::max(ceil_to_int(distance(a, b) / spacing), 1);
        for (int step = 0; step <= steps; ++step) way.push_back(lerp(a, b, double(step) / steps));
    }
    return way;
}

runtime::Status ConditionFinder::baked_status(Vec3 from, Vec3 to) {
    from_ = from;
    to_ = to;
    return find_path(baked_query_).status;
}

// ---- The radius

/// Follows the path of the agent that fits, to where the wider one's part of the layer ends.
Vec3 ConditionFinder::pinch_between(double fits, double too_wide) const {
    const runtime::Overlay open(baked_, {}, fits), shut(baked_, {}, too_wide);
    runtime::Query query = query_of(open.layer());
    const double snap = conditions_.snap.value_or(runtime::default_snap(baked_));
    const std::optional<runtime::Place> start = runtime::locate(shut.layer(), from_, snap);
    if (!start) return from_;
    const double reach = too_wide - fits + baked_.agent.cell;
    Vec3 last = start->point;
    for (const Vec3& point : way_of(query)) {
        const std::optional<runtime::Place> place = runtime::locate(shut.layer(), point, reach);
        if (!place) continue;
        const bool is_outside = place->region == kNoRegion || start->region == kNoRegion;
        if (is_outside || shut.layer().connected(start->region, place->region)) last = point;
    }
    return last;
}

double ConditionFinder::blame_radius(Reasons& reasons) const {
    double fits = baked_.agent.radius, too_wide = conditions_.radius;
    if (too_wide <= fits || passes({}, too_wide)) return too_wide;
    for (;;) {
        const double middle = rounded_down(std::midpoint(fits, too_wide));
        if (middle <= fits || middle >= too_wide) break;
        (passes({}, middle) ? fits : too_wide) = middle;
    }
    reasons.push_back(
        {.cause = "width",
         .place = pinch_between(fits, too_wide),
         .finding = fmt::format("the widest way takes an agent {} across, and is narrowest", in_metres(2 * fits)),
         .measure = 2 * fits,
         .command = "path",
         .changes = {{"--radius", fits}}});
    return fits;
}

// ---- Obstacles

std::vector<Box> ConditionFinder::blame_obstacles(double radius, Reasons& reasons) const {
    std::vector<Box> kept;
    const auto culprits = culprits_among<Box>(conditions_.obstacles, kept,
                                              [&](std::span<const Box> some) { return passes(some, radius); });
    if (culprits.empty()) return kept;
    const runtime::Overlay overlay(baked_, kept, radius);
    runtime::Query query = query_of(overlay.layer());
    const std::vector<Vec3> way = way_of(query);
    for (const auto& [lo, hi] : culprits) {
        reasons.push_back(
            {.cause = "obstacle",
             .place = nearest_to(to_y_up(Box{lo, hi}, baked_.up), way),
             .finding = "an obstacle is in the way",
             .command = "path",
             .without = {fmt::format("--obstacle {},{},{},{},{},{}", lo.x, lo.y, lo.z, hi.x, hi.y, hi.z)}});
    }
    return kept;
}

// ---- What is closed

Reason ConditionFinder::reason_for(const Closed& closed, const Layer& layer, std::span<const Vec3> way) const {
    const ClosedBy& by = closed_.at(closed);
    Reason reason{.place = to_, .name = std::string(closed.name), .command = "path", .without = by.flags};
    std::vector<Vec3> places;
    const auto say = [&](std::string_view cause, std::string_view noun) {
        reason.cause = cause;
        reason.finding = fmt::format("the {} '{}' is closed", noun, closed.name);
    };
    switch (closed.kind) {
        case Closed::Kind::volume:
            say("closed_door", "volume");
            for (const std::size_t index : by.indices) places.push_back(nearest_to(layer.volumes[index].bounds, way));
            break;
        case Closed::Kind::link:
            say("closed_link", "link");
            for (const format::StoredJoin& join : layer.joins) {
                if (join.name != 0 && layer.link_names[join.name - 1] == closed.name)
                    places.push_back(layer.join(join).start_a);
            }
            break;
        case Closed::Kind::area:
            say("closed_area", "area type");
            for (const Vec3& point : way) {
                const Layer& space = layer.surface ? *layer.surface : layer;
                const std::optional<runtime::Place> place = runtime::locate(space, point, space.agent.cell);
                if (!place || place->region == kNoRegion || space.region(place->region).area() != by.indices[0])
                    continue;
                places.push_back(point);
                break;
            }
            break;
    }
    // The one that is on the way, and the earliest there.
    const auto rank = [&](Vec3 place) {
        const auto nearest = std::ranges::min_element(way, {}, [&](Vec3 p) { return distance(p, place); });
        return std::pair(nearest != way.end() && distance(*nearest, place) > 2 * layer.agent.radius + layer.agent.cell,
                         nearest - way.begin());
    };
    if (!places.empty()) reason.place = std::ranges::min(places, {}, rank);
    return reason;
}

void ConditionFinder::blame_closed(const Layer& layer, Reasons& reasons) const {
    runtime::Query query = query_of(layer);
    const auto passes_with = [&](std::span<const Closed> shut) {
        runtime::Filter& filter = query.filter = runtime::Filter(layer);
        std::vector<bool> is_shut(layer.volumes.size());
        for (const Closed& closed : shut) {
            if (closed.kind == Closed::Kind::link) filter.set_link_open(closed.name, false);
            for (const std::size_t index : closed_.at(closed).indices) {
                if (closed.kind == Closed::Kind::area) filter.costs[index] = runtime::Filter::kClosed;
                if (closed.kind == Closed::Kind::volume) is_shut[index] = true;
            }
        }
        for (std::size_t index = 0; index < is_shut.size(); ++index) filter.set_volume_open(index, !is_shut[index]);
        return passes(query);
    };
    // What comes last is blamed: a volume rather than its type, and the one that takes the least detour.
    const auto detour = [&](const Closed& closed) {
        if (closed.kind != Closed::Kind::volume) return kHuge;
        const Vec3 centre = layer.volumes[closed_.at(closed).indices.front()].bounds.centre();
        return distance(from_, centre) + distance(centre, to_);
    };
    std::vector<Closed> all, kept;
    all.reserve(closed_.size());
    for (const auto& entry : closed_) all.push_back(entry.first);
    std::ranges::stable_sort(all, std::greater(), detour);
    const std::vector<Closed> culprits = culprits_among<Closed>(all, kept, passes_with);
    passes_with(kept);
    const std::vector<Vec3> way = way_of(query);
    for (const Closed& closed : culprits) reasons.push_back(reason_for(closed, layer, way));
}

Reasons ConditionFinder::reasons(Vec3 from, Vec3 to) {
    from_ = from;
    to_ = to;
    Reasons reasons;
    const double radius = blame_radius(reasons);
    const std::vector<Box> obstacles = blame_obstacles(radius, reasons);
    if (!closed_.empty()) {
        std::optional<runtime::Overlay> overlay;
        if (radius > baked_.agent.radius || !obstacles.empty()) overlay.emplace(baked_, obstacles, radius);
        blame_closed(overlay ? overlay->layer() : baked_, reasons);
    }
    std::ranges::stable_sort(reasons, {}, [&](const Reason& reason) { return distance(from, reason.place); });
    return reasons;
}

}  // namespace navbake::inspect
