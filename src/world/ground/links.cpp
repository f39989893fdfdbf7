#include "world/ground/links.hpp"

#include "format/joins.hpp"
#include "format/sector.hpp"

namespace navbake::world::ground {
namespace {

/// In cells: how exactly a baked jump ends at a tile with generated ones.
constexpr double kShortestJump = 0.25;

Join join_between(const format::StoredJoin& markers, const Layer& layer) {
    const auto point = [&](int i) {
        return layer.bounds.lo + Vec3{markers.points[i][0], markers.points[i][1], markers.points[i][2]};
    };
    return {0, 0, point(0), point(1), point(2), point(3), markers.kind, markers.area, markers.name};
}

/// The least limits that allow a jump. Format 1 does not store those of its bake.
Jumps limits_of(const Join& jump, const Agent& agent) {
    const double fall = jump.start_a.y - jump.end_a.y;
    return {
        .down = jump.kind == JoinKind::jump_down ? fall : 0,
        .across = jump.kind == JoinKind::jump_across ? flat_distance(jump.start_a, jump.end_a) - 2 * agent.radius : 0,
        .mantle = jump.kind == JoinKind::mantle ? -fall : 0};
}

Link placed(Join join, const Part& part, const Transform& placement) {
    for (Vec3* point : {&join.start_a, &join.start_b, &join.end_a, &join.end_b}) *point = placement(*point);
    join.area = part.asset->areas[join.area];
    join.name = part.asset->link_names[join.name];
    return {join};
}

}  // namespace

void Links::update(const Changes& changes, Steps& steps) {
    steps.add_each(changes.removed_parts.size(), [&](std::size_t i) { remove_part(*changes.removed_parts[i]); });
    steps.add_each(changes.added_parts.size(), [&](std::size_t i) { add_part(*changes.added_parts[i]); });
    if (!changes.removed_parts.empty() || !changes.added_parts.empty()) {
        steps.add([&] { update_jumps(changes, steps); });
        steps.add([&] { update_authored(changes, steps); });
    }

    steps.add([&] {
        std::ranges::copy(mesh_.take_orphans(), std::back_inserter(stale_));
        if (!groups_.empty()) {
            std::ranges::copy(surface_.new_polygons(), std::back_inserter(stale_));
            for (const Box& window : surface_.changed_windows()) note_starts(window);
            for (const auto* hulls : {&changes.removed_hulls, &changes.added_hulls}) {
                for (const auto& hull : *hulls) note_starts(deck_.range_of(*hull));
            }
            for (const auto* parts : {&changes.removed_parts, &changes.added_parts}) {
                for (const PartPointer& part : *parts) note_starts(deck_.range_of(deck_.bounds_of(*part)));
            }
        }

        const auto stale = std::make_shared<std::vector<RegionId>>(std::exchange(stale_, {}));
        std::ranges::sort(*stale);
        stale->erase(std::unique(stale->begin(), stale->end()), stale->end());
        steps.add_batched(stale->size(), [this, stale](std::size_t i) { relink((*stale)[i]); });
    });
}

// ---- Where links come from

void Links::add_part(const Part& part) {
    if (!deck_.owns(part)) return;
    const Layer& stored = ground_of(part);
    const Transform placement = deck_.placement_of(part);
    longest_ = max(longest_, stored.jumps);
    OfPart& own = parts_[&part];

    const auto add_markers = [&](const Join& join) {
        Authored& link =
            own.authored.emplace_back(Authored{.markers = placed(join, part, placement), .serial = ++serial_});
        link.range = range_of_marker(link.markers.start_a, deck_.agent);
        link.range.add(range_of_marker(link.markers.end_a, deck_.agent));
        authored_.insert(link.range, link.serial, &link);
    };
    // The first part of a blob stands for them all here.
    for (const format::StoredJoin& markers : stored.link_markers) {
        if (part.only.value_or(0) == 0) add_markers(join_between(markers, stored));
    }

    // The links of a sector were placed on its whole level, and stay where they are.
    const bool is_sector = format::sector_of(*part.asset->blob).has_value();
    std::vector<Link> baked;
    for (const format::StoredJoin& join : stored.joins) {
        if (join.kind == JoinKind::portal || !part.has(stored.region(join.from).frame)) continue;
        if (join.kind == JoinKind::authored && !part.instances.empty() && !is_sector) {
            // Format 1 has no markers.
            if (stored.link_markers.empty()) add_markers(stored.join(join));
            continue;
        }
        Link& link = baked.emplace_back(placed(stored.join(join), part, placement));
        link.marks = part.marks_of(stored, stored.zone_of(join));
        link.baked_in = &part;
        if (!stored.jumps.any()) longest_ = max(longest_, limits_of(link, deck_.agent));
    }
    for (const auto& [exit, marks] : format::exits_of(*part.asset->blob, stored)) {
        Link& link = baked.emplace_back(placed(exit, part, placement));
        link.marks = part.marks_of(marks);
        link.baked_in = &part;
    }
    replace(own.baked, std::move(baked));
}

void Links::remove_part(const Part& part) {
    const auto own = parts_.extract(&part);
    if (!own) return;
    replace(own.mapped().baked, {});
    for (Authored& link : own.mapped().authored) {
        replace(link.landed, {});
        authored_.erase(link.range, link.serial);
    }
}

void Links::update_jumps(const Changes& changes, Steps& steps) {
    if (!longest_.any()) return;
    const JumpReach reach = reach_of(longest_, deck_.agent);
    std::set<Tile> wanted;
    for (const auto* parts : {&changes.removed_parts, &changes.added_parts}) {
        for (const PartPointer& part : *parts) {
            // A window changes the surface as far as its blocks go.
            const double sideways = reach.sideways + deck_.reach + deck_.block_side;
            deck_.add_shared_tiles(*part, sideways, reach.vertically, wanted);

            const Box near = deck_.bounds_of(*part).grown(sideways);
            const Int3 lo = floor_to_int(near.lo / deck_.tile_side), hi = floor_to_int(near.hi / deck_.tile_side);
            for (auto tile = generated_.lower_bound({lo.x, 0, lo.z}); tile != generated_.end() && tile->first.x <= hi.x;
                 ++tile) {
                if (tile->first.z >= lo.z && tile->first.z <= hi.z) wanted.insert(tile->first);
            }
        }
    }

    using Found = std::pair<Tile, std::optional<std::vector<Join>>>;
    const auto tiles = std::make_shared<std::vector<Found>>();
    for (const Tile tile : wanted) tiles->emplace_back(tile, std::nullopt);
    steps.add_independent(tiles->size(), [this, tiles](std::size_t i) {
        (*tiles)[i].second = generate_jumps(deck_, surface_, (*tiles)[i].first, longest_);
    });
    steps.add_each(tiles->size(), [this, tiles](std::size_t i) {
        const auto& [tile, jumps] = (*tiles)[i];
        // Baked jumps give way, or come back.
        if (generated_.contains(tile) != jumps.has_value())
            note_starts(
                grown({to_vec(tile) * deck_.tile_side, to_vec(tile + Int3::all(1)) * deck_.tile_side}, 0, kHuge));

        std::vector<Link> links;
        for (const Join& jump : jumps.value_or(std::vector<Join>())) links.push_back({jump});
        replace(generated_[tile], std::move(links));
        if (!jumps) generated_.erase(tile);
    });
}

void Links::update_authored(const Changes& changes, Steps& steps) {
    std::map<std::uint64_t, Authored*> near;
    const auto note = [&](const Box& box) {
        authored_.for_each(box, [&](Authored* link) { near.emplace(link->serial, link); });
    };
    std::ranges::for_each(surface_.changed_windows(), note);
    for (const auto* parts : {&changes.removed_parts, &changes.added_parts}) {
        for (const PartPointer& part : *parts) note(deck_.bounds_of(*part));
    }
    for (const PartPointer& part : changes.added_parts) {
        if (!parts_.contains(part.get())) continue;
        for (Authored& link : parts_.at(part.get()).authored) near.emplace(link.serial, &link);
    }

    for (const auto& numbered : near) {
        steps.add([this, link = numbered.second] {
            const std::optional<Join> landed = land(deck_, surface_, link->markers);
            replace(link->landed, landed ? std::vector{Link{*landed}} : std::vector<Link>());
        });
    }
}

// ---- Which polygons they start on

void Links::replace(Group& group, std::vector<Link> links) {
    if (!group.links.empty()) groups_.erase(group.bounds, group.serial);
    for (const Link& link : group.links) note_start(link);

    group = {.links = std::move(links), .serial = ++serial_};
    std::vector<Box> boxes;
    for (const Link& link : group.links) {
        group.bounds.add(boxes.emplace_back(link.bounds()));
        note_start(link);
    }
    group.tree = BoxTree<double>(boxes);
    if (!group.links.empty()) groups_.insert(group.bounds, group.serial, &group);
}

template <class Visit>
void Links::for_each_link(const Box& box, Visit&& visit) const {
    groups_.for_each(box, [&](const Group* group) {
        group->tree.for_each(box, [&](std::uint32_t index) { visit(group->links[index]); });
    });
}

void Links::note_start(const Link& link) {
    const Box start = grown(link.start_bounds(), tolerance::kNegligible, sag_for(deck_.agent));
    mesh_.layer.for_each_near(start, [&](const Region& polygon) {
        if (bounds_of(polygon).touches(start)) stale_.push_back(polygon.id());
    });
}

void Links::note_starts(const Box& box) {
    for_each_link(grown(box, tolerance::kNegligible, sag_for(deck_.agent)),
                  [&](const Link& link) { note_start(link); });
}

/// Whether the ledge of some of the jump is in a tile that has generated ones.
bool Links::is_generated_afresh(const Join& jump) const {
    const Join down = jump.kind == JoinKind::mantle ? jump.reversed() : jump;
    std::set<Tile> tiles;
    deck_.add_tiles({min(down.start_a, down.start_b), max(down.start_a, down.start_b)}, tiles);
    return std::ranges::any_of(tiles, [&](Tile tile) { return generated_.contains(tile); });
}

void Links::relink(RegionId id) {
    if (!mesh_.layer.exists(id)) return;
    mesh_.remove_joins(id, [](const Join& join) { return join.kind != JoinKind::portal; });

    const Region polygon = mesh_.layer.region(id);
    const Box near = grown(bounds_of(polygon), tolerance::kNegligible, sag_for(deck_.agent));
    const auto is_kept = [&](const Join& part) { return !is_generated_afresh(part); };
    for_each_link(near, [&](const Link& link) {
        if (!link.start_bounds().touches(near)) return;
        if (link.baked_in == nullptr || !format::is_jump(link.kind) || generated_.empty())
            return place_link(link, polygon, deck_, mesh_, context_.names);

        format::split_by(link, kShortestJump * deck_.agent.cell, is_kept, [&](const Join& part, bool kept) {
            if (kept) place_link({part, link.marks, link.baked_in}, polygon, deck_, mesh_, context_.names);
        });
    });
}

}  // namespace navbake::world::ground
