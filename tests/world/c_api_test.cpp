#include "kit/catch.hpp"
#include "world/ground_kit.hpp"
#include "world/navbake_world.h"

namespace navbake::test {
namespace {

TEST_CASE("C places parts and obstacles, and asks its snapshots") {
    const Module slab = make_slab();
    navbake_blob* blob = navbake_open_memory(slab.blob->bytes.data(), slab.blob->bytes.size(), false, nullptr);
    CountedMemory memory;
    const navbake_allocator allocator{[](void* user, size_t bytes, size_t alignment) {
                                          return static_cast<CountedMemory*>(user)->allocate(bytes, alignment);
                                      },
                                      [](void* user, void* block, size_t bytes, size_t alignment) {
                                          static_cast<CountedMemory*>(user)->deallocate(block, bytes, alignment);
                                      },
                                      &memory};
    navbake_world* world = navbake_world_create(navbake_get_layer(blob, 0), &allocator);

    navbake_snapshot snapshot;
    navbake_snapshot_take(world, &snapshot);
    navbake_query* query = navbake_query_create(navbake_snapshot_layer(&snapshot), 256);
    const navbake_vec3 from{-3, 0, 0}, to{15, 0, 0};
    const auto path = [&] {
        navbake_snapshot_release(&snapshot);
        while (!navbake_world_update(world, 2)) {
        }
        navbake_snapshot_take(world, &snapshot);
        navbake_query_use(query, navbake_snapshot_layer_for(&snapshot, from, to));
        return navbake_find_path(query, from, to, nullptr);
    };
    CHECK(path().status == NAVBAKE_OFF_MESH);

    const navbake_pose beside{{12, 0, 0}, {0, 1, 0, 1}}, away{{0, 50, 0}};
    const navbake_id first = navbake_world_add_part(world, blob, nullptr, "first", nullptr);
    const navbake_id second = navbake_world_add_part(world, blob, &beside, nullptr, nullptr);
    CHECK(path().length == Approx(18));
    CHECK(navbake_snapshot_version(&snapshot) == 1);
    CHECK(memory.in_use > 0);

    const navbake_vec3 sheet[] = {{6, 0, -7}, {6, 0, 7}, {6, 5, 0}};
    for (const navbake_id id : {navbake_world_add_box(world, {{5, 0, -7}, {6, 1, 7}}, nullptr, nullptr, nullptr),
                                navbake_world_add_cylinder(world, {6, 0, 0}, {6, 1, 0}, 6, nullptr, nullptr, nullptr),
                                navbake_world_add_hull(world, sheet, 3, nullptr, nullptr, nullptr)}) {
        CHECK(path().status == NAVBAKE_NO_PATH);
        CHECK(navbake_world_move(world, id, &away, nullptr));
    }
    const navbake_marking water{"water", nullptr};
    CHECK(navbake_world_add_box(world, {{-4, 0, -1}, {-2, 1, 1}}, nullptr, &water, nullptr) != 0);
    CHECK(path().length == Approx(18));
    size_t area = 0;
    CHECK(navbake_area_at(query, from, &area));
    CHECK(area == 1);

    const char* error = nullptr;
    CHECK(navbake_world_add_hull(world, sheet, 0, nullptr, nullptr, &error) == 0);
    CHECK(mentions(error, "1 to 256"));

    uint32_t region = 0;
    REQUIRE(navbake_locate(query, {17, 0, 0}, &region));
    const navbake_reference reference =
        navbake_snapshot_reference(&snapshot, navbake_snapshot_layer(&snapshot), region);
    CHECK(navbake_snapshot_check(&snapshot, reference) == NAVBAKE_VALID);
    CHECK(navbake_blob_in_use(blob));
    CHECK(navbake_world_remove(world, first));
    CHECK(navbake_world_remove(world, second));
    CHECK_FALSE(navbake_world_remove(world, second));
    CHECK(path().status == NAVBAKE_OFF_MESH);
    CHECK(navbake_snapshot_check(&snapshot, reference) == NAVBAKE_PART_GONE);
    CHECK_FALSE(navbake_blob_in_use(blob));

    navbake_query_destroy(query);
    navbake_snapshot_release(&snapshot);
    navbake_world_destroy(world);
    navbake_close(blob);
    CHECK(memory.in_use == 0);
}

}  // namespace
}  // namespace navbake::test
