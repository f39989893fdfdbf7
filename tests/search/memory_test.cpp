// What a query allocates, and from where.

#include "kit/catch.hpp"
#include "runtime/allocations.hpp"
#include "runtime/follower.hpp"
#include "runtime/navbake.h"
#include "search/counting_memory.hpp"
#include "search/towns.hpp"

using namespace navbake;
using namespace navbake::runtime;
using namespace navbake::test;

namespace {

/// Either side of the fence and far from the gate, so that the search is large.
std::pair<Vec3, Vec3> across_the_fence(const Town& town, int side) {
    Random random(1);
    const auto near_corner = [&](bool is_west) {
        for (;;) {
            if (const Vec3 p = town.street_point(random); town.is_west(p) == is_west && p.z > 0.9 * side) return p;
        }
    };
    return {near_corner(true), near_corner(false)};
}

}  // namespace

TEST_CASE("a query's memory does not follow the size of the layer") {
    std::vector<std::size_t> bytes;
    for (const int side : {200, 400}) {
        const blob::File file = Town(LayerKind::graph, side, 1).baked();
        CountingMemory memory;
        const Query query(file.layer(), {.nodes = 1024, .resource = &memory});
        bytes.push_back(memory.bytes);
    }
    CHECK(bytes[1] < bytes[0] * 1.01);
}

TEST_CASE("a query grows only for a larger search, in the game's memory and up to its limit") {
    for (const LayerKind kind : {LayerKind::walk, LayerKind::fly, LayerKind::graph}) {
        CAPTURE(name_of(kind));
        const Town town(kind, 80, 1);
        const blob::File file = town.baked();
        const auto [from, to] = across_the_fence(town, 80);
        const double length = Query(file.layer()).find_path(from, to).length;
        REQUIRE(length > 0);

        CountingMemory memory;
        {
            const std::size_t before = allocations();
            Query query(file.layer(), {.nodes = 64, .resource = &memory});
            const Follower follower(from, {}, 16, &memory);
            const std::size_t when_made = memory.calls;
            const double first = query.find_path(from, to).length;
            const std::size_t when_grown = memory.calls;
            const double second = query.find_path(from, to).length;
            const std::size_t after = allocations();
            CHECK(after == before);
            CHECK(first == length);
            CHECK(second == length);
            CHECK(when_grown > when_made);
            CHECK(memory.calls == when_grown);

            query = Query(file.layer(), {.most_nodes = 100, .resource = &memory});
            const std::size_t when_limited = memory.calls;
            CHECK(query.find_path(from, to).status == Status::too_long);
            CHECK(query.find_path(from, from).status == Status::ok);
            CHECK(memory.calls == when_limited);
        }
        CHECK(memory.bytes == 0);
    }
}

TEST_CASE("the C API takes all of a query and a follower from the game's allocator") {
    const Town town(LayerKind::walk, 80, 1);
    const blob::File file = town.baked();
    const auto [from, to] = across_the_fence(town, 80);
    navbake_blob* blob = navbake_open_memory(file->bytes.data(), file->bytes.size(), false, nullptr);
    CountingMemory memory;
    const navbake_allocator allocator{
        .allocate = [](void* user, size_t bytes,
                       size_t alignment) { return static_cast<CountingMemory*>(user)->allocate(bytes, alignment); },
        .release = [](void* user, void* block, size_t bytes,
                      size_t alignment) { static_cast<CountingMemory*>(user)->deallocate(block, bytes, alignment); },
        .user = &memory};
    const navbake_query_memory sizes{.nodes = 64, .allocator = &allocator};

    const std::size_t before = allocations();
    navbake_query* query = navbake_query_create_with_memory(navbake_find_layer(blob, nullptr), &sizes);
    navbake_follower* follower =
        navbake_follower_create_with_allocator({from.x, from.y, from.z}, 1, 2, UINT32_MAX, nullptr, 256, &allocator);
    navbake_reset_filter(query);
    const navbake_status status = navbake_follower_update(follower, query, {to.x, to.y, to.z}, 1);
    navbake_follower_destroy(follower);
    navbake_query_destroy(query);
    const std::size_t after = allocations();
    navbake_close(blob);

    CHECK(status == NAVBAKE_OK);
    CHECK(after == before);
    CHECK(memory.calls > 0);
    CHECK(memory.bytes == 0);
}
