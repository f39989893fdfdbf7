#include "world/flight/links.hpp"

#include <algorithm>

#include "fly/link_ends.hpp"
#include "geometry/distance.hpp"
#include "voxel/solids.hpp"
#include "world/flight/cell_lookup.hpp"

namespace navbake::world::flight {
namespace {

/// In cells: how far the end of a link may move where no geometry tells what is in sight of it.
constexpr double kBlindReach = 0.25;

auto key_of(const Join& join) { return std::tuple(join.from, join.to, join.start_a, join.end_a, join.kind, join.name); }

/// How far its ends may move, in metres.
double reach_of(const Join& link, const Body& owner, const Agent& agent) {
    const bool is_fixed = link.kind != JoinKind::authored || owner.kind == Body::Kind::bare || owner.is_sector();
    return is_fixed ? kBlindReach * owner.slack : fly::link_reach(agent.radius, agent.cell);
}

/// With each end in the nearest cell that is in sight of it. An obstacle stops any link, and a part stops a bridge.
std::optional<Join> placed(Join link, const Body& owner, const Bodies& bodies, const Layer& layer) {
    const auto is_clear = [&](Vec3 a, Vec3 b, double radius) {
        return flight::is_clear(bodies, a, b, radius, owner.kind == Body::Kind::bare ? &owner : nullptr);
    };
    const auto end_near = [&](Vec3 marker) {
        return cell_near(layer, marker, reach_of(link, owner, layer.agent),
                         [&](Vec3 end) { return fly::is_in_sight(marker, end, is_clear); });
    };
    const std::optional<Spot> from = end_near(link.start_a), to = end_near(link.end_a);
    if (!from || !to || fly::cuts_a_corner(from->point, to->point, layer.agent.radius, is_clear)) return std::nullopt;
    const Box bounds{min(from->point, to->point), max(from->point, to->point)};
    const bool is_stopped = bodies.any_of(
        [&](const Box& box) { return box.touches(bounds); },
        [&](const Body* body) {
            const bool counts = body->kind == Body::Kind::obstacle ||
                                (link.kind != JoinKind::authored && (body != &owner || owner.kind != Body::Kind::bare));
            return counts && !flight::is_clear(*body, from->point, to->point, layer.agent.radius);
        });
    if (is_stopped) return std::nullopt;
    link.from = from->region;
    link.to = to->region;
    link.start_a = link.start_b = from->point;
    link.end_a = link.end_b = to->point;
    return link;
}

}  // namespace

Links::Links(LiveMesh& mesh, const Bodies& bodies, Context& context)
    : mesh_(mesh),
      bodies_(bodies),
      context_(context),
      sources_(context.settings.memory),
      openings_(context.settings.memory),
      placed_(context.settings.memory),
      uses_(context.settings.memory) {}

void Links::add(const Body& body) {
    std::vector<Source> sources;
    for (Opening& opening : openings_of(body, mesh_.layer.agent.radius))
        sources.push_back({.body = &body, .number = ++count_, .opening = std::move(opening)});
    const Part& part = *body.part;
    const Layer& layer = part.layer();
    const auto add_link = [&](Join link, Marks marks) {
        for (Vec3* point : {&link.start_a, &link.start_b, &link.end_a, &link.end_b}) *point = part.to_world(*point);
        link.area = part.asset->areas[link.area];
        link.name = part.asset->link_names[link.name];
        sources.push_back({.body = &body, .number = ++count_, .link = link, .marks = std::move(marks)});
    };
    // The markers include the links that end on another part, which the part's own bake could not place.
    const bool has_markers = !layer.link_markers.empty() && body.kind != Body::Kind::bare;
    for (const format::StoredJoin& marker : has_markers ? layer.link_markers : std::span<const format::StoredJoin>()) {
        const auto point = [&](int i) {
            return layer.bounds.lo + Vec3{marker.points[i][0], marker.points[i][1], marker.points[i][2]};
        };
        add_link({0, 0, point(0), point(0), point(2), point(2), marker.kind, marker.area, marker.name}, {});
    }
    for (const format::StoredJoin& stored : layer.joins) {
        if (stored.kind == JoinKind::bridge || (stored.kind == JoinKind::authored && !has_markers))
            add_link(layer.join(stored), part.marks_of(layer, layer.zone_of(stored)));
    }
    for (const auto& [link, marks] : format::exits_of(*part.asset->blob, layer)) add_link(link, part.marks_of(marks));
    if (sources.empty()) return;
    for (Source& source : sources_[body.serial] = std::move(sources)) {
        if (source.opening) openings_.insert(source.opening->bounds, source.number, &*source.opening);
        waiting_.push_back(&source);
    }
}

void Links::remove(const Body& body) {
    const auto entry = sources_.find(body.serial);
    if (entry == sources_.end()) return;
    for (Source& source : entry->second) {
        if (!source.reach.empty()) take_out(source);
        if (source.opening) openings_.erase(source.opening->bounds, source.number);
    }
    std::erase_if(waiting_, [&](const Source* source) { return source->body == &body; });
    sources_.erase(entry);
}

void Links::release(const Box& box) {
    const std::size_t first = waiting_.size();
    placed_.for_each(box, [&](Source* source) { waiting_.push_back(source); });
    for (Source* source : std::span(waiting_).subspan(first)) take_out(*source);
}

void Links::take_out(Source& source) {
    placed_.erase(std::exchange(source.reach, {}), source.number);
    for (const Join& join : std::exchange(source.joins, {})) {
        const auto use = uses_.find(key_of(join));
        if (--use->second > 0) continue;
        uses_.erase(use);
        mesh_.remove_joins(join.from, [&](const Join& other) { return key_of(other) == key_of(join); });
    }
}

void Links::place(Steps& steps) {
    steps.add_independent(waiting_.size(), [this](std::size_t i) { find_joins(*waiting_[i]); });
    steps.add([this] {
        // The order of the joins that leave a cell decides between routes of one cost.
        std::ranges::stable_sort(waiting_, {}, &Source::reach);
        for (Source* source : std::exchange(waiting_, {})) put_in(*source);
    });
}

void Links::find_joins(Source& source) const {
    const Layer& layer = mesh_.layer;
    if (source.opening) {
        const Bridges bridges = find_bridges(*source.opening, openings_, bodies_, layer, context_.settings.stitch);
        for (const Join& join : bridges.joins) source.joins.insert(source.joins.end(), {join, join.reversed()});
        source.reach = bridges.reach;
    } else if (source.link) {
        const Join& link = *source.link;
        if (const std::optional<Join> join = placed(link, *source.body, bodies_, layer)) source.joins.push_back(*join);
        source.reach = Box{min(link.start_a, link.end_a), max(link.start_a, link.end_a)}.grown(
            reach_of(link, *source.body, layer.agent) + layer.agent.radius);
    }
}

void Links::put_in(Source& source) {
    placed_.insert(source.reach, source.number, &source);
    for (const Join& join : source.joins) {
        if (++uses_[key_of(join)] > 1) continue;
        Marks marks = marks_of(join);
        marks.insert(marks.end(), source.marks.begin(), source.marks.end());
        mesh_.add_join(join, context_.names.zone(std::move(marks)));
    }
}

Marks Links::marks_of(const Join& join) const {
    const Vec3 a = join.start_a, b = join.end_a;
    const double radius = mesh_.layer.agent.radius;
    const Box reach = Box{min(a, b), max(a, b)}.grown(radius);
    Marks marks;
    bodies_.for_each(reach, [&](const Body* body) {
        for (const Volume& volume : body->volumes) {
            if (!volume.bounds.touches(reach)) continue;
            double nearest = voxel::inside_shell(volume.triangles, {&a, 1})[0] ? 0 : kHuge;
            for (const Triangle& triangle : volume.triangles)
                nearest = std::min(nearest, segment_distance(a, b, triangle));
            if (nearest <= radius) marks.push_back({volume.index, nearest == 0});
        }
    });
    return marks;
}

}  // namespace navbake::world::flight
