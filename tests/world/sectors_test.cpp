#include "format/sector.hpp"
#include "kit/catch.hpp"
#include "runtime/query.hpp"
#include "sectors/level.hpp"
#include "world/world.hpp"

namespace navbake::test {
namespace {

using runtime::Query, runtime::Status;

constexpr Vec3 kBeforeDoor{-3, 0, -5}, kBehindDoor{3, 0, -12}, kOnTower{-19, 7, -3}, kOnLedge{-20, 1.4, 15};

/// A world with all of a level's sectors, which are added one at a time and in a shuffled order.
struct Loaded {
    Loaded(const Level& level, unsigned seed) : world(level.sectors[0]->layers[0]) {
        std::vector<SharedBlob> order = level.sectors;
        Random random(seed);
        for (std::size_t i = 0; i < order.size(); ++i) std::swap(order[i], order[random.below(int(i + 1))]);
        for (const SharedBlob& sector : order) {
            const world::Added added = world.add(sector);
            REQUIRE(added);
            ids[{format::sector_of(*sector)->x, format::sector_of(*sector)->z}] = added.id;
            world.update();
        }
    }

    [[nodiscard]] Status status(Vec3 from, Vec3 to) const {
        const world::Snapshot snapshot = world.snapshot();
        return Query(snapshot.layer()).find_path(from, to).status;
    }

    world::World world;
    std::map<std::pair<int, int>, world::Id> ids;
};

}  // namespace

TEST_CASE("loaded sectors answer as the whole bake does") {
    const LayerKind mode = GENERATE(LayerKind::walk, LayerKind::fly, LayerKind::graph);
    const auto [size, is_part] = GENERATE(std::pair(16.0, false), std::pair(16.0, true), std::pair(5.3, false));
    const bool apart = GENERATE(false, true);
    CAPTURE(name_of(mode), size, is_part, apart);
    pipeline::Settings settings = settings_for(mode);
    settings.part = is_part;
    // With a cost, two ways of one price can differ in length.
    settings.area_costs.clear();
    const Level level = bake_level(level_obj(4), settings, size, apart);
    const world::Snapshot snapshot = Loaded(level, 4).world.snapshot();
    Query whole(level.whole->layers[0]), live(snapshot.layer());

    Random random(4);
    double whole_sum = 0, live_sum = 0;
    for (int i = 0; i < 300; ++i) {
        const Box range{{-23, 0, -23}, {23, i % 3 == 0 ? 8.0 : 1.0, 23}};
        const auto from = whole.nearest(random.within(range), 10), to = whole.nearest(random.within(range), 10);
        REQUIRE((from && to));
        CAPTURE(to_string(from->point), to_string(to->point));
        const runtime::Path expected = whole.find_path(from->point, to->point),
                            found = live.find_path(from->point, to->point);
        REQUIRE(found.status == expected.status);
        if (mode == LayerKind::graph && !apart)
            CHECK(std::abs(found.length - expected.length) <= 0.001 * expected.length);
        whole_sum += expected.length;
        live_sum += found.length;
    }
    CHECK(whole_sum > 3000);
    CHECK(std::abs(live_sum / whole_sum - 1) < (apart && mode == LayerKind::graph ? 0.03 : 0.01));
}

TEST_CASE("doors, links and costs hold across the borders of sectors") {
    const LayerKind mode = GENERATE(LayerKind::walk, LayerKind::graph);
    const bool apart = GENERATE(false, true);
    CAPTURE(name_of(mode), apart);
    const Level level = bake_level(level_obj(5), settings_for(mode), 16, apart);
    const world::Snapshot snapshot = Loaded(level, 5).world.snapshot();
    Query live(snapshot.layer());

    for (const auto& [from, to] :
         {std::pair(kBeforeDoor, kBehindDoor), {kBeforeDoor, kOnTower}, {kOnTower, kOnLedge}, {kOnLedge, kBeforeDoor}})
        CHECK(live.find_path(from, to).status == Status::ok);
    // Straight through the water it is 12 m.
    CHECK(live.find_path({-6, 0, 0.5}, {6, 0, 0.5}).length > 13);

    REQUIRE(live.filter.set_volume_open("door_01", false));
    for (const double x : {-0.5, 0.5}) CHECK(live.find_path({x, 0, -5}, {x, 0, -12}).status == Status::no_path);
    REQUIRE(live.filter.set_link_open("zip", false));
    CHECK(live.find_path(kBeforeDoor, kOnTower).status == Status::no_path);
    live.filter.set_kind_open(JoinKind::mantle, false);
    CHECK(live.find_path(kBeforeDoor, kOnLedge).status == Status::no_path);
}

TEST_CASE("a link to another sector comes and goes with that sector") {
    const LayerKind mode = GENERATE(LayerKind::walk, LayerKind::graph, LayerKind::fly);
    CAPTURE(name_of(mode));
    // Two closed rooms, two sectors apart.
    std::string obj;
    for (const double x : {1.0, 21.0}) {
        std::vector<Triangle> room = box_triangles({{x, 0, 1}, {x + 8, 4, 9}});
        for (Triangle& triangle : room) std::swap(triangle[0], triangle[1]);
        const Vec3 middle{x + 4, 1, 5};
        obj += object_obj("room", room) + object_obj("nav_seed", box_triangles(Box{middle, middle}.grown(0.1))) +
               object_obj(x < 10 ? "nav_link_lift_from" : "nav_link_lift_to",
                          box_triangles(Box{middle, middle}.grown(0.1)));
    }
    const Level level = bake_level(obj, settings_for(mode), 10);
    REQUIRE(level.sectors.size() == 2);
    Loaded loaded(level, 6);
    const Vec3 here{3, 1, 3}, there{27, 1, 7};
    CHECK(loaded.status(here, there) == Status::ok);

    loaded.world.remove(loaded.ids.at({2, 0}));
    loaded.world.update();
    CHECK(loaded.status(here, there) == Status::off_mesh);

    REQUIRE(loaded.world.add(level.sectors[1]));
    loaded.world.update();
    CHECK(loaded.status(here, there) == Status::ok);
    CHECK(loaded.status(there, here) == Status::ok);
}

TEST_CASE("a link joins sectors that were baked apart and far from each other") {
    const LayerKind mode = GENERATE(LayerKind::walk, LayerKind::graph, LayerKind::fly);
    CAPTURE(name_of(mode));
    std::string obj;
    for (const double x : {1.0, 91.0}) {
        std::vector<Triangle> room = box_triangles({{x, 0, 1}, {x + 8, 4, 9}});
        for (Triangle& triangle : room) std::swap(triangle[0], triangle[1]);
        // The ends of the link are right at a wall.
        const Vec3 end{x + 0.2, 1, 5};
        obj += object_obj("room", room) +
               object_obj(x < 10 ? "nav_link_lift_from" : "nav_link_lift_to", box_triangles(Box{end, end}.grown(0.1)));
    }
    pipeline::Settings settings = settings_for(mode);
    settings.keep_islands = true;
    const Loaded loaded(bake_level(obj, settings, 10, true), 7);
    CHECK(loaded.status({3, 1, 3}, {97, 1, 7}) == Status::ok);
    CHECK(loaded.status({97, 1, 7}, {3, 1, 3}) == Status::ok);
}

TEST_CASE("a narrow passage stays open across the border of sectors that were baked apart") {
    Random random(20);
    for (int round = 0; round < 12; ++round) {
        const Transform pose = Transform::translation(random.within({{8, 0, 8}, {12, 0, 12}})) *
                               Transform::rotation({0, random.between(0, 180), 0});
        // Twice the radius, and a little over half a cell.
        const std::string obj = object_obj("floor", box_triangles({{-12, -1, -1}, {12, 0, 1}}), pose) +
                                object_obj("wall", box_triangles({{-12, -1, 0.68}, {12, 3, 1.1}}), pose) +
                                object_obj("wall", box_triangles({{-12, -1, -1.1}, {12, 3, -0.68}}), pose);
        CAPTURE(round);
        const Loaded loaded(bake_level(obj, {.keep_islands = true}, 10, true), 8);
        CHECK(loaded.status(pose(Vec3{-10, 0, 0}), pose(Vec3{10, 0, 0})) == Status::ok);
    }
}

TEST_CASE("no path crosses a sector that is not loaded") {
    const LayerKind mode = GENERATE(LayerKind::walk, LayerKind::graph, LayerKind::fly);
    const bool is_part = GENERATE(false, true);
    CAPTURE(name_of(mode), is_part);
    pipeline::Settings settings = settings_for(mode);
    settings.part = is_part;
    Loaded loaded(bake_level(level_obj(7), settings, 16), 7);
    for (const auto& [square, id] : loaded.ids) {
        if (square.first == 0) loaded.world.remove(id);
    }
    loaded.world.update();
    CHECK(loaded.status({-6, 1, 5}, {20, 1, 2}) == Status::no_path);
    CHECK(loaded.status({-6, 1, 5}, {8, 1, 2}) == Status::off_mesh);
}

TEST_CASE("a module can stand on the border of sectors that were baked as parts") {
    const LayerKind mode = GENERATE(LayerKind::walk, LayerKind::graph);
    CAPTURE(name_of(mode));
    pipeline::Settings settings = settings_for(mode);
    settings.part = true;
    Loaded loaded(bake_level(level_obj(8), settings, 16), 8);
    const SharedBlob block =
        bake_level(object_obj("block", box_triangles({{-3, 0, -1.5}, {3, 5, 1.5}})), settings).whole;
    const world::Added added = loaded.world.add(block, Transform::translation({0, 0, -8}));
    REQUIRE(added);
    loaded.world.update();
    CHECK(loaded.status(kBeforeDoor, kBehindDoor) == Status::no_path);
    CHECK(loaded.status({-6, 0, -5}, {6, 0, -5}) == Status::ok);

    loaded.world.remove(added.id);
    loaded.world.update();
    CHECK(loaded.status(kBeforeDoor, kBehindDoor) == Status::ok);
}

}  // namespace navbake::test
