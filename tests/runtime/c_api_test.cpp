// Each function of the C API against the C++ call that it stands for.

#include "blob/write.hpp"
#include "kit/catch.hpp"
#include "kit/folders.hpp"
#include "runtime/follower.hpp"
#include "runtime/navbake.h"
#include "runtime/overlay.hpp"
#include "runtime/worlds.hpp"

namespace navbake::test {
using namespace runtime;
namespace {

navbake_vec3 to_c(Vec3 p) { return {p.x, p.y, p.z}; }
Vec3 from_c(navbake_vec3 p) { return {p.x, p.y, p.z}; }

bool is_same(const navbake_path& c, const Path& path) {
    return std::string_view(navbake_status_name(c.status)) == name_of(path.status) && c.length == path.length &&
           std::ranges::equal(std::span(c.points, c.count), path.points, {}, from_c);
}

/// One blob, open through both interfaces.
struct BothInterfaces {
    explicit BothInterfaces(const blob::Model& model) : file(blob::File::of(blob::write(model))) {}
    BothInterfaces(const BothInterfaces&) = delete;
    BothInterfaces& operator=(const BothInterfaces&) = delete;
    ~BothInterfaces() {
        navbake_query_destroy(c);
        navbake_close(blob);
    }

    blob::File file;
    Query query{file.layer()};
    navbake_blob* blob = navbake_open_memory(file->bytes.data(), file->bytes.size(), false, nullptr);
    const navbake_layer* layer = navbake_find_layer(blob, nullptr);
    navbake_query* c = navbake_query_create(layer, 4096);
};

}  // namespace

TEST_CASE("C opens files and memory, and says why it cannot") {
    const TempFolder folder;
    const std::string bytes = blob::write(pond_and_island());
    const char* error = nullptr;
    CHECK(navbake_open_file((folder / "missing.nav").c_str(), false, &error) == nullptr);
    CHECK(mentions(error, "missing"));
    CHECK(navbake_open_memory(bytes.data(), bytes.size() - 8, false, &error) == nullptr);
    CHECK(mentions(error, "cut short"));
    for (const bool trusted : {false, true}) {
        navbake_blob* blob = navbake_open_file(folder.write("pond.nav", bytes).c_str(), trusted, &error);
        REQUIRE(blob != nullptr);
        CHECK(navbake_find_layer(blob, pond_and_island().layers[0].name.c_str()) == navbake_find_layer(blob, nullptr));
        CHECK(navbake_find_layer(blob, "other") == nullptr);
        navbake_close(blob);
    }
}

TEST_CASE("C gives the answers of C++") {
    for (const World& world : {ground_world(41), flight_world(41)}) {
        BothInterfaces both(world.model);
        auto& [file, query, blob, layer, c] = both;
        Random random(41);
        for (int i = 0; i < 10; ++i) {
            const Vec3 a = world.free_point(random), b = world.free_point(random);
            const navbake_path_options options{.snap = 1, .partial = true, .smooth = true};
            CHECK(is_same(navbake_find_path(c, to_c(a), to_c(b), &options), query.find_path(a, b, {1, true, true})));
            navbake_begin_path(c, to_c(a), to_c(b), nullptr);
            navbake_path sliced{NAVBAKE_SEARCHING};
            while (sliced.status == NAVBAKE_SEARCHING) sliced = navbake_continue_path(c, 2);
            CHECK(is_same(sliced, query.find_path(a, b)));
            CHECK(navbake_connected(c, to_c(a), to_c(b)) == query.connected(a, b));
            CHECK(navbake_reaches_directly(c, to_c(a), to_c(b)) == query.reaches_directly(a, b));

            std::uint32_t region = kNoRegion;
            REQUIRE(navbake_locate(c, to_c(a), &region));
            CHECK(region == query.locate(a)->region);
            CHECK(from_c(navbake_centre(c, region)) == query.centre(region));
            std::array<navbake_reached, 8> c_reached{};
            std::array<Reached, 8> reached;
            const std::size_t count = navbake_flood(c, to_c(a), 9, c_reached.data(), c_reached.size());
            REQUIRE(count == query.flood(a, 9, reached).size());
            CHECK((c_reached[count - 1].region == reached[count - 1].region &&
                   c_reached[count - 1].cost == reached[count - 1].cost));

            navbake_vec3 point{};
            navbake_hit hit{};
            double value = -1;
            CHECK((navbake_nearest(c, to_c(a), 1, &point) && from_c(point) == query.nearest(a, 1)->point));
            CHECK(navbake_floor_height(c, to_c(a), &value) == query.floor_height(a).has_value());
            CHECK(value == query.floor_height(a).value_or(-1));
            CHECK((navbake_raycast(c, to_c(a), to_c(b), &hit) && hit.fraction == query.raycast(a, b)->fraction));
            CHECK((navbake_sweep(c, to_c(a), to_c(b), 1, &hit) && from_c(hit.normal) == query.sweep(a, b, 1)->normal));
            CHECK((navbake_wall_distance(c, to_c(a), 5, &value) && value == query.nearest_wall(a, 5)->distance));
            CHECK((navbake_move_along_surface(c, to_c(a), to_c(b), &point) &&
                   from_c(point) == query.move_along_surface(a, b)->point));
            CHECK((navbake_random_point(c, to_c(a), 9, i, &point) &&
                   from_c(point) == query.random_point(a, 9, i)->point));
        }
    }
}

TEST_CASE("C closes areas and links, lays obstacles and follows a target") {
    const BothInterfaces both(pond_and_island());
    const navbake_vec3 west{5, 0, 5}, east{25, 0, 5}, island{45, 0, 5};
    const auto status = [&](navbake_vec3 to) { return navbake_find_path(both.c, west, to, nullptr).status; };
    CHECK(status(island) == NAVBAKE_OK);
    CHECK((navbake_set_link_open(both.c, "lift", false) && status(island) == NAVBAKE_NO_PATH));
    CHECK((navbake_set_area_cost(both.c, "water", Filter::kClosed) && status(east) == NAVBAKE_NO_PATH));
    CHECK((navbake_set_area_cost(both.c, "water", 2) && status(east) == NAVBAKE_OK));
    CHECK_FALSE((navbake_set_area_cost(both.c, "lava", 2) || navbake_set_link_open(both.c, "stairs", false)));

    const navbake_box fence{{8, 0, -1}, {9, 1, 11}};
    navbake_overlay* overlay = navbake_overlay_create(both.layer, &fence, 1, 0);
    navbake_query_use(both.c, navbake_overlay_layer(overlay));
    CHECK(status(east) == NAVBAKE_NO_PATH);
    navbake_query_use(both.c, both.layer);
    navbake_overlay_destroy(overlay);

    navbake_follower* follower = navbake_follower_create(east, 1, 2, 64, nullptr);
    navbake_follower_reset(follower, west);
    CHECK(navbake_follower_update(follower, both.c, east, 3) == NAVBAKE_OK);
    CHECK(navbake_follower_position(follower).x == Approx(8));
    navbake_follower_destroy(follower);
}

}  // namespace navbake::test
