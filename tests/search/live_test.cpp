// Queries and their filters from one snapshot of a live layer to the next.

#include "geometry/components.hpp"
#include "kit/catch.hpp"
#include "runtime/allocations.hpp"
#include "runtime/overlay.hpp"
#include "runtime/query.hpp"
#include "search/live_towns.hpp"

using namespace navbake;
using namespace navbake::runtime;
using namespace navbake::test;

namespace {

constexpr std::array kKinds{LayerKind::walk, LayerKind::fly, LayerKind::graph};
constexpr int kSide = 60;
constexpr Vec3 kNextTown{kSide, 0, 0};

Components components_of(const Layer& layer) {
    Components joined(layer.id_count);
    layer.for_each_region([&](const Region& region) {
        layer.for_each_neighbour(region, [&](const Region& next) { joined.join(region.id(), next.id()); });
        for (const StoredJoin& join : layer.joins_from(region.id())) joined.join(join.from, join.to);
    });
    return joined;
}

/// Makes the town's gate a volume, and returns its index.
std::uint32_t add_door(LiveTowns& live, std::string_view name, float cost = 0) {
    world::Names& names = live.context.names;
    const std::uint32_t volume = names.add_volume(name, names.area("door", 1), cost);
    names.place_volume(volume, live.mesh.layer.bounds);
    const ZoneId zone = names.zone({{volume, true}});
    live.mesh.layer.for_each_region([&](const Region& region) {
        if (region.area() == Town::kGate) live.mesh.set_zone(region.id(), zone);
    });
    return volume;
}

}  // namespace

TEST_CASE("a query made on an empty live layer serves later ones without allocating") {
    for (const LayerKind kind : kKinds) {
        CAPTURE(name_of(kind));
        const Town town(kind, kSide, 1);
        const blob::File file = town.baked();
        Random random(1);
        const Vec3 from = town.street_point(random), to = town.street_point(random);
        LiveTowns live(file.layer());
        auto layer = live.mesh.publish();
        Query query(*layer);
        CHECK(query.find_path(from, to).status == Status::off_mesh);
        CHECK_FALSE(query.random_point(from, 10, 1));

        live.add_town();
        live.add_town();
        layer = live.mesh.publish();
        const std::size_t before = allocations();
        query.use(*layer);
        const double length = query.find_path(from, to).length;
        const Status across = query.find_path(from, to + kNextTown, {.smooth = true}).status;
        const bool is_connected = query.connected(from, to + kNextTown);
        const std::size_t after = allocations();
        CHECK(after == before);
        CHECK(length == Approx(Query(file.layer()).find_path(from, to).length));
        CHECK(across == Status::ok);
        CHECK(is_connected);

        const Overlay overlay(*layer, std::array{Box{{}, {1, 1, 1}}}, 2);
        CHECK(Query(overlay.layer()).find_path(from, to).status == Status::off_mesh);
    }
}

TEST_CASE("a live layer that is open outside and has no regions is all free") {
    const blob::File file = Town(LayerKind::fly, kSide, 1).baked();
    LiveTowns live(file.layer());
    live.mesh.layer.open_outside = true;
    const auto layer = live.mesh.publish();
    Query query(*layer);
    CHECK(query.find_path({0, 0, 0}, {3, 4, 0}).length == Approx(5));
    CHECK(query.raycast({0, 0, 0}, {3, 4, 0})->is_clear());
    CHECK(query.connected({0, 0, 0}, {3, 4, 0}));
}

TEST_CASE("after each edit, clusters connect what the regions connect") {
    for (const LayerKind kind : kKinds) {
        CAPTURE(name_of(kind));
        const Town town(kind, kSide, 2);
        const blob::File file = town.baked();
        LiveTowns live(file.layer());
        live.add_town();
        live.add_town();
        Query query(live.mesh.layer);
        Random random(2);
        std::array<std::vector<RegionId>, 6> walls;
        int connected = 0, apart = 0;
        for (std::size_t edit = 0; edit < 30; ++edit) {
            // A wall comes, and the oldest goes.
            std::vector<RegionId>& wall = walls[edit % walls.size()];
            for (const RegionId id : std::exchange(wall, {})) live.mesh.show(id);
            const Vec3 centre = random.within(live.mesh.layer.bounds);
            const Vec3 reach = edit % 2 == 0 ? Vec3{0.5, 9, 40} : Vec3{40, 9, 0.5};
            const Box box{centre - reach, centre + reach};
            live.mesh.layer.for_each_near(box, [&](const Region& region) {
                if (box.contains(closest_point(kind, region, box.clamp(closest_point(kind, region, centre)))))
                    wall.push_back(region.id());
            });
            for (const RegionId id : wall) live.mesh.hide(id);

            const auto layer = live.mesh.publish();
            query.use(*layer);
            Components truth = components_of(*layer);
            for (int pair = 0; pair < 10; ++pair) {
                const auto a = query.nearest(town.street_point(random));
                const auto b = query.nearest(town.street_point(random) + kNextTown * (pair % 2));
                if (!a || !b) continue;
                const bool is_connected = truth.root(a->region) == truth.root(b->region);
                const Vec3 from = query.centre(a->region), to = query.centre(b->region);
                CHECK(query.connected(from, to) == is_connected);
                CHECK(query.find_path(from, to).status == flat_status(query, from, to));
                ++(is_connected ? connected : apart);
            }
        }
        CHECK(connected > 20);
        CHECK(apart > 20);
    }
}

TEST_CASE("a filter's settings outlast the snapshot in which they were made") {
    const Town town(LayerKind::walk, kSide, 1);
    const blob::File file = town.baked();
    const Vec3 west{0.5, 0, kSide / 2.0}, east{kSide - 0.5, 0, kSide / 2.0};
    LiveTowns live(file.layer());
    world::Names& names = live.context.names;
    live.add_town();
    const std::uint32_t door = add_door(live, "door_01");
    auto layer = live.mesh.publish();
    Query query(*layer);
    const auto take_snapshot = [&] {
        layer = live.mesh.publish();
        query.use(*layer);
    };
    REQUIRE(query.filter.set_volume_open("door_01", false));
    REQUIRE(query.filter.set_area_cost("water", 3));
    REQUIRE(query.filter.set_link_open("chute", false));
    const Filter saved = query.filter;

    SECTION("what is new has its baked cost") {
        const std::uint8_t mud = names.area("mud", 5);
        const std::uint16_t lift = names.link("lift", 0.5F);
        names.area("water", 2);
        names.area("gate", 4);
        take_snapshot();
        CHECK(query.filter.costs[mud] == 5);
        CHECK(query.filter.costs[Town::kWater] == 3);
        CHECK(query.filter.costs[Town::kGate] == 4);
        CHECK(query.filter.lowest_cost() == 0.5);
        CHECK(query.filter.allows({.name = lift}));
        CHECK(query.filter.set_link_open("lift", false));
        CHECK_FALSE(query.filter.allows({.name = lift}));
        CHECK(query.find_path(west, east).status == Status::no_path);
        CHECK(query.find_path(west, town.yard_point()).status == Status::no_path);
    }
    SECTION("a volume that takes the index of a closed one is open") {
        names.remove_volume(door);
        REQUIRE(add_door(live, "door_02", 7) == door);
        take_snapshot();
        CHECK(query.find_path(west, east).status == Status::ok);
        CHECK(query.filter.cost_in(*layer, query.locate({kSide / 2.0 + 0.5, 0, west.z})->region) == 7);
    }
    SECTION("a filter that was saved in a released snapshot can be put back") {
        query.filter.set_volume_open("door_01", true);
        names.area("mud", 5);
        take_snapshot();
        query.filter = saved;
        CHECK(query.find_path(west, east).status == Status::no_path);
        CHECK(query.filter.set_area_cost("mud", 2));
    }
}
