#include "world/ground/deck.hpp"

#include "format/walk_polygon.hpp"
#include "geometry/elementary.hpp"
#include "runtime/overlay/holes.hpp"
#include "world/decks.hpp"
#include "world/ground/portals.hpp"

namespace navbake::world::ground {

Deck::Deck(const Layer& empty, const Contents& contents)
    : agent(empty.agent),
      from_world(empty.upright.value_or(Transform{})),
      block_side(agent.cell * kBlockCells),
      tile_side(block_side * kTileBlocks),
      reach(std::max(agent.radius, ledge_margin_of(agent)) + agent.gap.value_or(0) + 2 * agent.cell),
      layer_(empty),
      contents_(contents),
      to_world_(from_world.inverse()) {}

bool Deck::owns(const Part& part) const { return stands_in(part, layer_); }

bool Deck::could_adopt(const Part& part) const {
    return !layer_.upright && !part.instances.empty() && !owns(part) &&
           part.to_world.y.y >= elementary::cos_sin_of_degrees(agent.slope).cos;
}

bool Deck::adopts(const Part& part) const {
    return could_adopt(part) && own_.any_of([&](const Box& own) { return own.touches(surroundings_of(part)); },
                                            [](const Box&) { return true; });
}

Box Deck::surroundings_of(const Part& part) const { return grown(bounds_of(part), reach, agent.climb); }

Transform Deck::placement_of(const Part& part) const {
    Transform placement = from_world * part.to_world;
    placement.x.y = placement.z.y = 0;
    placement.y = {0, 1, 0};
    return placement;
}

std::vector<Vec3> Deck::points_of(const Hull& hull) const {
    std::vector<Vec3> points = hull.points;
    for (Vec3& point : points) point = from_world(point);
    return points;
}

Box Deck::range_of(const Hull& hull) const { return range_of(from_world(hull.bounds)); }

Box Deck::range_of(Box box) const {
    box = grown(box, clearance_of(agent) * runtime::kHoleExcess, 0);
    // The surface may lie a little above the floor.
    box.lo.y -= agent.height;
    box.hi.y += agent.cell_height;
    return box;
}

std::vector<PartPointer> Deck::parts_near(const Box& box) const {
    std::vector<PartPointer> parts;
    contents_.parts.for_each(to_world_(box), [&](const PartPointer& part) {
        if (bounds_of(*part).touches(box)) parts.push_back(part);
    });
    std::ranges::sort(parts, {}, [](const PartPointer& part) { return std::pair(part->bounds, part->serial); });
    return parts;
}

TriangleSource Deck::obstacles() const {
    return [this](const Box& box, const std::function<void(const Triangle&)>& visit) {
        contents_.parts.for_each(to_world_(box), [&](const PartPointer& part) {
            part->for_each_triangle(box, from_world,
                                    [&](const Triangle& triangle, const CollisionShape& shape, std::uint32_t index) {
                                        if (shape.blocks(index)) visit(triangle);
                                    });
        });
    };
}

Box Deck::column_of(Tile tile, double margin) const {
    Box column{to_vec(tile) * tile_side, to_vec(tile + Int3::all(1)) * tile_side}, own;
    own_.for_each(grown(column, margin, kHuge), [&](const Box& bounds) { own.add(bounds); });
    if (!layer_.upright) {
        contents_.parts.for_each(grown(column, margin, kHuge), [&](const PartPointer& part) {
            if (adopts(*part)) own.add(part->bounds);
        });
    }
    column.lo.y = own.lo.y;
    column.hi.y = own.hi.y;
    return column;
}

void Deck::add_tiles(const Box& box, std::set<Tile>& tiles) const {
    const Int3 lo = floor_to_int(box.lo / tile_side), hi = floor_to_int(box.hi / tile_side);
    for (int z = lo.z; z <= hi.z && !box.empty(); ++z) {
        for (int x = lo.x; x <= hi.x; ++x) tiles.insert({x, 0, z});
    }
}

void Deck::add_shared_tiles(const Part& part, double sideways, double vertically, std::set<Tile>& tiles) const {
    if (part.instances.empty()) return;
    const Box near = grown(bounds_of(part), sideways, vertically);
    for (const PartPointer& other : parts_near(grown(near, sideways, 0))) {
        if (!other->is_baked_with(part) && !other->instances.empty() && (owns(part) || owns(*other)))
            add_tiles(intersection(near, grown(bounds_of(*other), sideways, 0)), tiles);
    }
}

Box bounds_of(const Region& polygon) {
    Box bounds = outline_of(polygon).bounds();
    const auto [frame, index] = polygon.whole();
    for (const format::StoredPoint& point : frame->piece.detail_points_of(index))
        bounds.add(Vec3{bounds.lo.x, frame->to_layer(Vec3{0, double(point.y), 0}).y, bounds.lo.z});
    return bounds;
}

}  // namespace navbake::world::ground
