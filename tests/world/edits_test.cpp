// What holds for every edit: refusals, references, slices, memory, readers, and agreement with a fresh bake.

#include <atomic>
#include <thread>

#include "kit/catch.hpp"
#include "walk/audit.hpp"
#include "world/ground_kit.hpp"

namespace navbake::test {
namespace {

using world::Obstacle, world::Refusal, world::Validity, world::World;

std::vector<Vec3> sorted_samples(const World& world) {
    std::vector<Vec3> samples = samples_of(world.snapshot().layer());
    std::ranges::sort(samples);
    return samples;
}

TEST_CASE("an edit that is refused says why and changes nothing") {
    const Module slab = make_slab(), bare = make_slab({.has_geometry = false});
    format::Layer wider = slab.layer(), renamed = slab.layer();
    wider.agent.radius = 1;
    renamed.name = "ogre";
    CHECK(World(wider).add(slab.blob).refusal == Refusal::other_agent);
    CHECK(World(renamed).add(slab.blob).refusal == Refusal::no_such_layer);

    World world(slab.layer());
    const world::Id id = world.add(slab.blob).id, far = world.add(bare.blob, pose({40, 0, 0})).id;
    world.update();
    CHECK(world.add(nullptr).refusal == Refusal::no_such_layer);
    CHECK(world.add(make_module({{{-6, -6, -1}, {6, 6, 0}}}, {.up = Axis::z}).blob).refusal == Refusal::other_up_axis);
    CHECK(world.add(slab.blob, Transform::scaling({2, 2, 2})).refusal == Refusal::bad_pose);
    CHECK(world.add(slab.blob, Transform::scaling({-1, 1, 1})).refusal == Refusal::bad_pose);
    CHECK(world.move(id, pose({std::nan(""), 0, 0})) == Refusal::bad_pose);
    CHECK(world.add(Obstacle{}).refusal == Refusal::bad_obstacle);
    CHECK(world.add(bare.blob, pose({3, 0, 0})).refusal == Refusal::needs_geometry);
    CHECK(world.move(id, pose({38, 0.5, 0})) == Refusal::needs_geometry);
    CHECK(world.move(far, pose({})) == Refusal::needs_geometry);
    CHECK(world.remove(world::Id{12345}) == Refusal::unknown_id);

    const std::uint64_t version = world.snapshot().version();
    CHECK(length_in(world, {-3, 0, 0}, {3, 0, 0}) == Approx(6));
    CHECK(world.snapshot().version() == version);
}

TEST_CASE("a reference says when its region has changed and when its part has gone") {
    const Module slab = make_slab();
    World world(slab.layer());
    const world::Id first = world.add(slab.blob).id;
    world.update();
    const world::Snapshot before = world.snapshot();
    const world::Reference reference =
        before.reference(before.layer(), runtime::Query(before.layer()).locate({})->region);
    CHECK(reference.part == first);
    const auto validity = [&] {
        world.update();
        return world.snapshot().check(reference);
    };

    REQUIRE(world.add(slab.blob, pose({50, 0, 0})));
    CHECK(validity() == Validity::valid);
    const world::Id crate = world.add(Obstacle::box({{0, 0, 0}, {1, 1, 1}})).id;
    CHECK(validity() == Validity::changed);
    world.remove(crate);
    CHECK(validity() == Validity::valid);
    world.move(first, pose({0, 1, 0}));
    CHECK(validity() == Validity::changed);

    world.remove(first);
    CHECK(validity() == Validity::part_gone);
    // The next part takes the same slot and the same region ids.
    REQUIRE(world.add(slab.blob));
    CHECK(validity() == Validity::part_gone);
    CHECK(before.check(reference) == Validity::valid);
}

TEST_CASE("a snapshot outlives its world, and holds the blob for no longer than itself") {
    Module slab = make_slab();
    const std::weak_ptr<const format::Blob> blob = slab.blob;
    std::optional<world::Snapshot> snapshot;
    {
        World world(slab.layer());
        REQUIRE(world.add(slab.blob));
        REQUIRE(world.add(std::exchange(slab.blob, nullptr), pose({12, 0, 0})));
        world.update();
        snapshot = world.snapshot();
    }
    runtime::Query query(snapshot->layer());
    CHECK(length_in(query, {0, 0, 0}, {12, 0, 0}) == Approx(12));
    snapshot.reset();
    CHECK(blob.expired());
}

TEST_CASE("an update in slices shows nothing until it is whole, and takes edits meanwhile") {
    Churn churn(5, {.down = 2});
    for (int i = 0; i < 30; ++i) churn.edit();
    int slices = 0;
    for (; slices < 8; ++slices) {
        REQUIRE_FALSE(churn.world().update(1));
        CHECK(churn.world().snapshot().version() == 0);
    }
    for (; !churn.world().update(1); ++slices) {
        if (slices < 200 && slices % 5 == 0) churn.edit();
    }

    World at_once(churn.world().snapshot().layer());
    churn.copy_to(at_once);
    at_once.update();
    CHECK((sorted_samples(churn.world()) == sorted_samples(at_once)));
}

TEST_CASE("after each of many seeded edits the ground is safe, and it agrees with a fresh bake") {
    const unsigned seed = GENERATE(1, 2, 3);
    Churn churn(seed, seed == 3 ? Jumps{.down = 2, .mantle = 2} : Jumps{});
    for (int edit = 1; edit <= 120; ++edit) {
        CAPTURE(seed, edit);
        churn.edit();
        churn.world().update();

        std::vector<Triangle> source = churn.part_triangles();
        std::ranges::copy(churn.obstacle_triangles(), std::back_inserter(source));
        const Audit checked = audit(samples_of(churn.world().snapshot().layer()), kWalker, source);
        REQUIRE(checked.floorless.empty());
        REQUIRE(checked.cramped.empty());
        if (edit % 60 != 0) continue;

        // A passage with little to spare may be open in one and closed in the other.
        const Churn::Comparison compared = churn.compare_with_fresh_bake(100);
        CHECK(compared.only_one_connects <= 2);
        CHECK(compared.worst_ratio < 1.1);

        World fresh(churn.world().snapshot().layer());
        churn.copy_to(fresh);
        fresh.update();
        for (int pair = 0; pair < 30; ++pair) {
            const Vec3 from = churn.random_point(), to = churn.random_point();
            CHECK(length_in(fresh, from, to) == Approx(length_in(churn.world(), from, to)).epsilon(0.02));
        }
    }
}

TEST_CASE("a world keeps its navigation in the game's memory, which does not grow and is all given back") {
    CountedMemory memory;
    {
        Churn churn(7, {.down = 2}, {.memory = &memory});
        std::vector<std::size_t> when_empty;
        for (int round = 0; round < 4; ++round) {
            for (int i = 0; i < 40; ++i) {
                churn.edit();
                churn.world().update();
            }
            const std::size_t when_full = memory.in_use;
            churn.remove_all();
            churn.world().update();
            when_empty.push_back(memory.in_use);
            CHECK(when_full > 4 * memory.in_use);
        }
        CHECK(when_empty.back() <= when_empty.front() + 4096);
    }
    CHECK(memory.in_use == 0);
}

TEST_CASE("readers on other threads get whole snapshots while a world is edited") {
    Churn churn(9, {});
    const Module slab = make_slab();
    for (const double x : {-100, -88}) REQUIRE(churn.world().add(slab.blob, pose({x, 0, 0})));
    churn.world().update();

    std::atomic<bool> is_done = false;
    std::atomic<int> wrong = 0, answered = 0;
    const auto read = [&] {
        world::Snapshot snapshot = churn.world().snapshot();
        runtime::Query query(snapshot.layer());
        do {
            snapshot = churn.world().snapshot();
            query.use(snapshot.layer());
            wrong += int{std::abs(length_in(query, {-100, 0, 0}, {-88, 0, 0}) - 12) > 0.01};
            // A path across the edits has the same answer twice in one snapshot.
            const double once = length_in(query, {2, 0, 0}, {30, 0, 12});
            wrong += int{length_in(query, {2, 0, 0}, {30, 0, 12}) != once};
            ++answered;
        } while (!is_done);
    };
    {
        const std::array readers{std::jthread(read), std::jthread(read)};
        for (int i = 0; i < 100; ++i) {
            churn.edit();
            churn.world().update();
        }
        is_done = true;
    }
    CHECK(answered >= 2);
    CHECK(wrong == 0);
}

}  // namespace
}  // namespace navbake::test
