// What a game relies on: no allocation, many threads, and mapped files.

#include <thread>

#include "blob/write.hpp"
#include "kit/catch.hpp"
#include "kit/folders.hpp"
#include "runtime/allocations.hpp"
#include "runtime/follower.hpp"
#include "runtime/mapped_file.hpp"
#include "runtime/overlay.hpp"
#include "runtime/worlds.hpp"

namespace navbake::test {

using namespace runtime;

namespace {

/// Asks every kind of question, and sums the answers.
double ask_everything(const World& world, Query& query, Follower& follower) {
    Random random(31);
    std::array<Reached, 32> reached;
    double sum = 0;
    for (int i = 0; i < 20; ++i) {
        const Vec3 a = world.free_point(random), b = world.free_point(random);
        sum += query.find_path(a, b, {.partial = true, .smooth = true}).length;
        sum += query.nearest(a).value().point.x + query.floor_height(a).value_or(0);
        sum += int{query.connected(a, b)} + int{query.reaches_directly(a, b)} + int{query.locate(a).has_value()};
        sum += query.sweep(a, b, 1).value().fraction + query.nearest_wall(a, 5).value().distance;
        sum += query.move_along_surface(a, b).value().point.z + query.random_point(a, 8, i).value().point.x;
        sum += query.flood(a, 8, reached).back().cost;
        while (follower.update(query, b, 1) == Status::searching) sum += follower.position().x;
    }
    return sum;
}

}  // namespace

TEST_CASE("queries allocate nothing") {
    for (const World& world : {ground_world(31), flight_world(31)}) {
        const blob::File file = world.baked();
        const Overlay overlay(file.layer(), std::array{Box{{9, 0, 9}, {10, 1, 10}}});
        for (const Layer* layer : {&file.layer(), &overlay.layer()}) {
            const std::size_t at_start = allocations();
            Query query(*layer);
            Follower follower({0.1, 0, 0.1});
            const std::size_t when_made = allocations();
            const double sum = ask_everything(world, query, follower);
            const std::size_t at_end = allocations();
            CHECK(when_made > at_start);
            CHECK(at_end == when_made);
            CHECK(sum > 0);
        }
    }
}

TEST_CASE("many threads get the same answers from one mapped blob") {
    const TempFolder folder;
    for (const World& world : {ground_world(32), flight_world(32)}) {
        const MappedFile file(folder.write("w\u00F6rld.nav", blob::write(world.model)).string().c_str());
        Blob opened;
        REQUIRE(opened.open(file.bytes()) == OpenError::none);
        const Overlay overlay(opened.layers[0], std::array{Box{{9, 0, 9}, {10, 1, 10}}});
        const auto ask = [&](double& sum) {
            Query query(overlay.layer());
            Follower follower({0.1, 0, 0.1});
            sum = ask_everything(world, query, follower);
        };
        std::array<double, 6> sums{};
#ifdef __EMSCRIPTEN__
        // That build has no threads.
        std::ranges::for_each(sums, ask);
#else
        std::vector<std::thread> threads;
        threads.reserve(sums.size());
        for (double& sum : sums) threads.emplace_back(ask, std::ref(sum));
        for (std::thread& thread : threads) thread.join();
#endif
        double alone = 0;
        ask(alone);
        for (const double sum : sums) CHECK(sum == alone);
    }
    CHECK(MappedFile((folder / "missing.nav").string().c_str()).bytes().empty());
    CHECK(MappedFile(folder.path().string().c_str()).bytes().empty());
}

}  // namespace navbake::test
