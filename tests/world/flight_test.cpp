#include "blob/file.hpp"
#include "blob/read.hpp"
#include "blob/write.hpp"
#include "kit/catch.hpp"
#include "kit/random.hpp"
#include "merge/merge.hpp"
#include "world/flight_kit.hpp"

namespace navbake::test::flight {
namespace {

using world::Obstacle, world::World;

const ModuleSettings kInsideOfTube{.bounds = Box{{-2, -2, 0}, {2, 2, 10}}, .seeds = {{0, 0, 5}}};

/// Parts and crates that come, move and go at random.
class Churn {
public:
    explicit Churn(unsigned seed) : random_(seed), world(modules_[0].layer()) {}

    void edit(bool with_interiors) {
        const int choice = random_.below(items_.size() < 5 ? 3 : items_.size() > 12 ? 8 : 5);
        if (choice < 3) {
            const int kind = random_.below(with_interiors ? 4 : 3);
            Item item{kind == 0 ? nullptr : &modules_[kind - 1],
                      {{}, random_.within({Vec3::all(0.2), Vec3::all(4)})},
                      any_pose()};
            items_.emplace_back(add(world, item), item);
            return;
        }
        const auto item = items_.begin() + random_.below(int(items_.size()));
        if (choice == 3) {
            world.move(item->first, item->second.pose = any_pose());
        } else {
            world.remove(item->first);
            items_.erase(item);
        }
    }

    /// Last first.
    void copy_to(World& other) const {
        for (auto item = items_.rbegin(); item != items_.rend(); ++item) add(other, item->second);
    }

    [[nodiscard]] std::vector<Triangle> triangles() const {
        std::vector<Triangle> all;
        for (const auto& [id, item] : items_) {
            for (const Triangle& t : item.module != nullptr ? item.module->triangles : box_triangles(item.crate))
                all.push_back(item.pose(t));
        }
        return all;
    }

    static constexpr Box kRegion{Vec3::all(-8), Vec3::all(28)};

private:
    struct Item {
        /// Null for a crate.
        const Module* module;
        Box crate;
        Transform pose;
    };

    static world::Id add(World& to, const Item& item) {
        return (item.module != nullptr ? to.add(item.module->blob, item.pose)
                                       : to.add(Obstacle::box(item.crate), item.pose))
            .id;
    }

    /// A third are square to the axes.
    Transform any_pose() {
        const Vec3 position = random_.within({{}, Vec3::all(20)});
        if (random_.below(3) == 0) return pose(position, {0, 90.0 * random_.below(4), 0});
        return pose(position, random_.within({{}, Vec3::all(360)}));
    }

    Random random_;
    std::array<Module, 3> modules_{make_tube(), make_cube(5), make_tube(kInsideOfTube)};
    std::vector<std::pair<world::Id, Item>> items_;

public:
    World world;
};

TEST_CASE("after each flight edit the layer is safe, and is that of a new world with the same contents") {
    Churn churn(GENERATE(1, 2));
    for (int step = 0; step < 40; ++step) {
        CAPTURE(step);
        churn.edit(true);
        if (step % 5 == 0) churn.edit(true);
        while (!churn.world.update(7)) {
        }
        const world::Snapshot snapshot = churn.world.snapshot();
        REQUIRE(count_unsafe(snapshot.layer(), churn.triangles()) == 0);
        if (step % 4 != 3) continue;

        World fresh(snapshot.layer());
        churn.copy_to(fresh);
        fresh.update();
        REQUIRE(fresh.snapshot().layer().bounds == snapshot.layer().bounds);
        REQUIRE((contents_of(fresh.snapshot().layer()) == contents_of(snapshot.layer())));
    }
}

TEST_CASE("an edited flight world answers as a fresh bake of its scene does") {
    Churn churn(GENERATE(3, 4, 5));
    for (int step = 0; step < 25; ++step) {
        churn.edit(false);
        churn.world.update();
    }
    const std::vector<Triangle> triangles = churn.triangles();
    const Module whole = bake(triangles, {.has_geometry = false});
    const Comparison result = compare(churn.world.snapshot().layer(), whole.layer(), triangles, Churn::kRegion, 300);
    CHECK(result.missing == 0);
    CHECK(result.unsafe == 0);
    CHECK(result.worst_ratio < 1.15);
}

TEST_CASE("a part gives its space back, and the cells that it touched are shared again") {
    const Module tube = make_tube(), cube = make_cube(5);
    World world(tube.layer());
    REQUIRE(world.add(tube.blob));
    CHECK(length_in(world, {0, 0, 1}, {0, 0, 15}) == Approx(14));
    const auto before = contents_of(world.snapshot().layer());

    const world::Id plug = world.add(cube.blob, pose({0, 0, 9}, {0, 0, 10})).id;
    CHECK(length_in(world, {0, 0, 1}, {0, 0, 15}) > 19);
    CHECK(length_in(world, {0, 0, 1}, {0, 0, 9}) == kNoWay);
    world.remove(plug);
    CHECK(length_in(world, {0, 0, 1}, {0, 0, 15}) == Approx(14));
    CHECK((contents_of(world.snapshot().layer()) == before));

    const world::Snapshot snapshot = world.snapshot();
    const format::Region inside = snapshot.layer().region(runtime::locate(snapshot.layer(), {0, 0, 5}, 0)->region);
    CHECK(inside.piece().boxes.data() == tube.layer().frames[0].piece.boxes.data());
}

TEST_CASE("the open space of a world grows and shrinks with its parts") {
    const Module cube = make_cube(5);
    World world(cube.layer());
    const world::Id first = world.add(cube.blob).id;
    world.update();
    const Box small = world.snapshot().layer().bounds;

    const double far = GENERATE(300.0, -1e5);
    const world::Id second = world.add(cube.blob, pose({far, 0, 0}, {20, 30, 0})).id;
    const double ahead = std::copysign(10, far);
    CHECK(length_in(world, {-ahead, 0, 0}, {far + ahead, 0, 0}) == Approx(std::abs(far) + 20).epsilon(0.01));
    CHECK(length_in(world, {far - 10, 0, 0}, {far + 10, 0, 0}) > 20.5);
    world.remove(second);
    world.update();
    CHECK(world.snapshot().layer().bounds == small);
    world.remove(first);
    world.update();
    CHECK(contents_of(world.snapshot().layer()).empty());
}

TEST_CASE("obstacles block a blob without collision geometry, inside its bounds and outside") {
    const Module tube = make_tube({.has_geometry = false});
    World world(tube.layer());
    REQUIRE(world.add(tube.blob));
    const Obstacle shape = GENERATE(Obstacle::box({{-3, -3, 0}, {3, 3, 1}}), Obstacle::cylinder({}, {0, 0, 1}, 4),
                                    Obstacle::hull(std::array<Vec3, 3>{{{-9, -4, 0}, {9, -4, 0}, {0, 9, 0}}}));
    const world::Id lid = world.add(shape, pose({0, 0, 5}, {10, 0, 0})).id;
    CHECK(length_in(world, {0, 0, 2}, {0, 0, 9}) > 15);
    world.move(lid, pose({0, 0, 40}));
    CHECK(length_in(world, {0, 0, 2}, {0, 0, 9}) == Approx(7));
    CHECK(length_in(world, {0, 0, 37}, {0, 0, 44}) > 9);
}

TEST_CASE("a gap between two obstacles stays open if it has the width of guarantee 3") {
    const Module tube = make_tube(kInsideOfTube);
    World world(tube.layer());
    REQUIRE(world.add(tube.blob));
    const Transform turn = pose({0, 0, 5}, {0, 0, GENERATE(0.0, 17.0, 45.0)});
    const double half = kRadius + 2 * kCell + 0.01;
    REQUIRE(world.add(Obstacle::box({{half, -5, 0}, {5, 5, 1}}), turn));
    REQUIRE(world.add(Obstacle::box({{-5, -5, 0}, {-half, 5, 1}}), turn));
    CHECK(length_in(world, {0, 0, 2}, {0, 0, 9}) == Approx(7));
}

TEST_CASE("a filter closes an area obstacle, and a part's door in the cells of its neighbour") {
    const Module tube = make_tube(kInsideOfTube);
    const Module frame = make_cube(1, {.markup = {{"nav_area_door", {{2, -4, 0}, {10, 4, 1}}}}});
    World world(tube.layer());
    REQUIRE(world.add(tube.blob));
    Obstacle door = Obstacle::box({{-3, -3, 5}, {3, 3, 6}});
    door.area = "door";
    const world::Id id = (GENERATE(false, true) ? world.add(door) : world.add(frame.blob, pose({-6, 0, 5}))).id;
    const auto length_if_closed = [&] {
        const world::Snapshot snapshot = world.snapshot();
        runtime::Query query(snapshot.layer());
        query.filter.set_area_cost("door", runtime::Filter::kClosed);
        const runtime::Path path = query.find_path({0, 0, 2}, {0, 0, 9});
        return path.status == runtime::Status::ok ? path.length : kHuge;
    };
    CHECK(length_in(world, {0, 0, 2}, {0, 0, 9}) == Approx(7));
    CHECK(length_if_closed() > 12);
    world.remove(id);
    world.update();
    CHECK(length_if_closed() == Approx(7));
}

TEST_CASE("a bridge between interiors comes and goes with what lies between them") {
    const Module tube = make_tube(kInsideOfTube);
    World world(tube.layer());
    REQUIRE(world.add(tube.blob));
    const world::Id second = world.add(tube.blob, pose({0, 0, 16})).id;
    CHECK(length_in(world, {0, 0, 2}, {0, 0, 24}) == Approx(22).epsilon(0.05));
    const world::Id wall = world.add(Obstacle::box({{-9, -9, 13}, {9, 9, 13.1}})).id;
    CHECK(length_in(world, {0, 0, 2}, {0, 0, 24}) == kNoWay);
    world.remove(wall);
    CHECK(length_in(world, {0, 0, 2}, {0, 0, 24}) == Approx(22).epsilon(0.05));
    world.move(second, pose({0, 0, 10}));
    CHECK(length_in(world, {1, 1, 2}, {-1, 0, 18}) == Approx(distance({1, 1, 2}, {-1, 0, 18})));
}

TEST_CASE("an authored link in flight follows its part, and outlasts the cells at its ends") {
    const auto marker = [](Vec3 p) { return Box{p, p}.grown(0.1); };
    const Module wall =
        bake(box_triangles({{-15, -15, 0}, {15, 15, 1}}),
             {.markup = {{"nav_link_gate_from", marker({0, 0, -1})}, {"nav_link_gate_to", marker({0, 0, 2})}},
              .has_geometry = GENERATE(false, true)});
    World world(wall.layer());
    const Transform place = pose({5, 0, 0}, {0, 30, 0});
    REQUIRE(world.add(wall.blob, place));
    const Vec3 from = place(Vec3{0, 0, -4}), to = place(Vec3{0, 0, 5});
    CHECK(length_in(world, from, to) == Approx(9).epsilon(0.02));
    REQUIRE(world.add(Obstacle::box({{3, 3, -2}, {4, 4, 3}}), place));
    CHECK(length_in(world, from, to) == Approx(9).epsilon(0.02));
    REQUIRE(world.add(Obstacle::box({{-1, -1, 0}, {1, 1, 1}}), place));
    CHECK(length_in(world, from, to) > 30);
}

TEST_CASE("blobs without collision geometry are joined by the faces that they share") {
    const std::vector<Triangle> triangles = make_tube().triangles;
    const Box bounds{{-5, -5, -5}, {5, 5, 15}};
    const Module whole = bake(triangles, {.bounds = bounds, .has_geometry = false});
    World world(whole.layer());
    for (const Box& sector : {Box{bounds.lo, {5, 5, 4}}, Box{{-5, -5, 4}, {0, 5, 15}}, Box{{0, -5, 4}, bounds.hi}})
        REQUIRE(world.add(bake(triangles, {.bounds = sector, .has_geometry = false}).blob));
    world.update();
    const Comparison result = compare(world.snapshot().layer(), whole.layer(), triangles, bounds, 300);
    CHECK(result.missing == 0);
    CHECK(result.unsafe == 0);
    CHECK(result.worst_ratio < 1.15);
}

TEST_CASE("a merged flight blob is a part of a world, with its collision geometry or without") {
    const Module tube = make_tube();
    const blob::Model source = blob::read(*tube.blob);
    const std::array poses{pose({}), pose({1, 0, 8}, {0, 25, 0}), pose({9, 3, 0}, {40, 0, 0})};
    std::vector<merge::Placement> placements;
    std::vector<Triangle> triangles = box_triangles({{3, -1, 3}, {5, 1, 5}});
    for (const Transform& place : poses) {
        placements.push_back({"", &source, place});
        for (const Triangle& triangle : tube.triangles) triangles.push_back(place(triangle));
    }
    blob::Model merged = merge::merge(placements, {});
    if (GENERATE(false, true)) {
        merged.shapes.clear();
        for (blob::Part& part : merged.parts) part.shape = -1;
    }
    const auto file = std::make_shared<const blob::File>(blob::File::of(blob::write(merged)));

    World world(tube.layer());
    REQUIRE(world.add({file, &**file}));
    REQUIRE(world.add(Obstacle::box({{3, -1, 3}, {5, 1, 5}})));
    world.update();
    const Module whole = bake(triangles, {.has_geometry = false});
    const Comparison result =
        compare(world.snapshot().layer(), whole.layer(), triangles, bounds_of(triangles).grown(5), 200);
    CHECK(result.missing == 0);
    CHECK(result.unsafe == 0);
    CHECK(result.worst_ratio < 1.15);
}

}  // namespace
}  // namespace navbake::test::flight
