#include "search/live_towns.hpp"

#include "runtime/spatial/locate.hpp"

namespace navbake::test {

LiveTowns::LiveTowns(const format::Layer& town)
    : context{.names = world::Names(std::pmr::get_default_resource())},
      mesh({.name = town.name, .kind = town.kind, .agent = town.agent, .spacing = town.spacing}, context),
      town_(town) {}

void LiveTowns::add_town() {
    for (const format::Area& area : town_.areas) context.names.area(area.name, area.cost);
    context.names.link(town_.link_names[0], 1);

    const Vec3 shift{town_.bounds.size().x * double(frames_.size()), 0, 0};
    const format::Frame& source = town_.frames[0];
    const format::Frame& frame =
        mesh.add_frame({.piece = source.piece, .to_layer = Transform::translation(shift) * source.to_layer}, nullptr);
    mesh.layer.bounds.add(town_.bounds.moved(shift));
    for (const format::StoredJoin& stored : town_.joins) {
        Join join = town_.join(stored);
        join.from += frame.first_region;
        join.to += frame.first_region;
        for (Vec3* point : {&join.start_a, &join.start_b, &join.end_a, &join.end_b}) *point += shift;
        mesh.add_join(join);
    }
    if (!frames_.empty()) join_streets(*frames_.back(), frame);
    frames_.push_back(&frame);
}

void LiveTowns::join_streets(const format::Frame& west, const format::Frame& east) {
    const double side = town_.bounds.size().x, z = std::floor(side / 2), y = town_.kind == LayerKind::fly ? 0.5 : 0;
    const RegionId from = west.first_region + runtime::locate(town_, {side - 0.5, y, z + 0.5}, 0.1)->region;
    const RegionId to = east.first_region + runtime::locate(town_, {0.5, y, z + 0.5}, 0.1)->region;
    if (town_.kind == LayerKind::graph) return mesh.add_seam(from, to);

    const double x = side * double(frames_.size());
    const Vec3 right{x, y, z + 1}, left{x, y, z};
    mesh.add_join({from, to, right, left, right, left});
    mesh.add_join({to, from, left, right, left, right});
}

runtime::Status flat_status(runtime::Query& query, Vec3 from, Vec3 to) {
    std::vector<runtime::Reached> reached(query.layer().id_count);
    const RegionId goal = runtime::locate(query.layer(), to, 1)->region;
    const bool is_reached = std::ranges::count(query.flood(from, kHuge, reached), goal, &runtime::Reached::region) > 0;
    return is_reached || query.reaches_directly(from, to) ? runtime::Status::ok : runtime::Status::no_path;
}

}  // namespace navbake::test
