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

/// The pond lies in the volume `pool`, within whose margin the square before it is. The input has Z up.
blob::Model pond_with_volume() {
    blob::Model model = pond_and_island();
    model.up = Axis::z;
    model.settings = "radius = 0.5\n";
    model.volumes = {{"yard/pool", 1, {{10, -1, 0}, {20, 1, 10}}}};
    model.layers[0].marks = {{0, {{0, false}}}, {1, {{0, true}}}};
    return model;
}

bool is_same(const navbake_place& c, const std::optional<Place>& place) {
    return place && c.region == place->region && from_c(c.point) == place->point;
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
    CHECK(navbake_open_file((folder / "missing.nav").string().c_str(), false, &error) == nullptr);
    CHECK(mentions(error, "missing"));
    CHECK(navbake_open_memory(bytes.data(), bytes.size() - 8, false, &error) == nullptr);
    CHECK(mentions(error, "cut short"));
    for (const bool trusted : {false, true}) {
        navbake_blob* blob = navbake_open_file(folder.write("pond.nav", bytes).string().c_str(), trusted, &error);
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

TEST_CASE("C gives the whole answers of C++") {
    for (const World& world : {ground_world(42), flight_world(42)}) {
        BothInterfaces both(world.model);
        auto& [file, query, blob, layer, c] = both;
        CHECK(navbake_query_layer(c) == layer);
        Random random(42);
        for (int i = 0; i < 10; ++i) {
            const Vec3 a = world.free_point(random), b = world.free_point(random);
            navbake_place place{};
            CHECK((navbake_locate_place(c, to_c(a), &place) && is_same(place, query.locate(a))));
            CHECK((navbake_nearest_place(c, to_c(b), 1, &place) && is_same(place, query.nearest(b, 1))));
            CHECK(
                (navbake_move_to_place(c, to_c(a), to_c(b), &place) && is_same(place, query.move_along_surface(a, b))));
            CHECK((navbake_random_place(c, to_c(a), 9, i, &place) && is_same(place, query.random_point(a, 9, i))));
            navbake_wall wall{};
            CHECK(
                (navbake_nearest_wall(c, to_c(a), 5, &wall) && from_c(wall.point) == query.nearest_wall(a, 5)->point));
            navbake_hit hit{};
            std::uint32_t region = NAVBAKE_NO_REGION;
            REQUIRE(navbake_sweep_to_region(c, to_c(a), to_c(b), 1, &hit, &region));
            CHECK((region == query.sweep(a, b, 1)->region && from_c(hit.point) == query.sweep(a, b, 1)->point));
        }
    }
}

TEST_CASE("C lists a blob's layers, parts and notes in the input's axes") {
    blob::Model model = pond_and_island();
    model.up = Axis::z;
    model.settings = "radius = 0.5\n";
    model.notes = {{"mind the pond", Vec3{1, 2, 3}}};
    model.shapes = {{.triangles = {Triangle{{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}}}, .areas = {0}}};
    model.parts = {{"yard", 0, Transform::translation({0, 7, 0}) * Transform::rotation({0, 90, 0})}};
    const BothInterfaces both(model);

    const navbake_blob_info info = navbake_describe_blob(both.blob);
    CHECK((info.format_version == kFormatVersion && info.up == NAVBAKE_AXIS_Z && info.settings == model.settings));
    CHECK((info.bytes == both.file->bytes.size() && info.layer_count == 1 && info.part_count == 1 &&
           info.note_count == 1));
    CHECK((navbake_get_layer(both.blob, 0) == both.layer && navbake_get_layer(both.blob, 1) == nullptr));

    navbake_part part{};
    REQUIRE(navbake_get_part(both.blob, 0, &part));
    CHECK((std::string_view(part.name) == "yard" && part.triangle_count == 1));
    CHECK((from_c(part.origin) == Vec3{0, 0, 7} && from_c(part.axes[0]) == Vec3{0, 1, 0}));
    std::array<navbake_vec3, 3> corners{};
    REQUIRE(navbake_get_triangle(both.blob, 0, 0, corners.data()));
    CHECK(from_c(corners[1]) == Vec3{0, 1, 7});
    navbake_note note{};
    REQUIRE(navbake_get_note(both.blob, 0, &note));
    CHECK((std::string_view(note.text) == "mind the pond" && from_c(note.position) == Vec3{3, 1, 2}));
    CHECK_FALSE((navbake_get_part(both.blob, 1, &part) || navbake_get_note(both.blob, 1, &note) ||
                 navbake_get_triangle(both.blob, 0, 1, corners.data()) ||
                 navbake_get_triangle(both.blob, 1, 0, corners.data())));
}

TEST_CASE("C lists a layer's areas, volumes and links, and tells those at a point") {
    const BothInterfaces both(pond_with_volume());
    const navbake_layer_info info = navbake_describe_layer(both.layer);
    CHECK((info.name == both.file.layer().name && std::string_view(navbake_layer_kind_name(info.kind)) == "walk"));
    CHECK((info.agent.radius == kBakedRadius && info.agent.ledge_margin == kBakedRadius &&
           info.default_snap == info.agent.height));
    CHECK((info.id_count == 4 && info.area_count == 2 && info.volume_count == 1 && info.link_count == 1 &&
           info.join_count == 1));

    navbake_area area{};
    CHECK((navbake_get_area(both.layer, 1, &area) && std::string_view(area.name) == "water" && area.cost == 3));
    navbake_volume volume{};
    REQUIRE(navbake_get_volume(both.layer, 0, &volume));
    CHECK((std::string_view(volume.name) == "yard/pool" && volume.area == 1 &&
           from_c(volume.bounds.hi) == Vec3{10, 20, 1}));
    CHECK(std::string_view(navbake_get_link(both.layer, 0)) == "lift");
    navbake_join join{};
    REQUIRE(navbake_get_join(both.layer, 0, &join));
    CHECK((std::string_view(join.name) == "lift" && std::string_view(navbake_join_kind_name(join.kind)) == "authored"));
    CHECK((from_c(join.start[0]) == Vec3{2, 29, 0} && from_c(join.end[1]) == Vec3{2, 41, 0}));
    navbake_region region{};
    CHECK((navbake_get_region(both.layer, both.query.locate({5, 15, 0})->region, &region) && region.area == 1));
    CHECK_FALSE((navbake_get_area(both.layer, 2, &area) || navbake_get_volume(both.layer, 1, &volume) ||
                 navbake_get_link(both.layer, 1) != nullptr || navbake_get_join(both.layer, 1, &join) ||
                 navbake_get_region(both.layer, 4, &region)));

    std::size_t type = 9;
    CHECK((!navbake_area_at(both.c, {5, 15, 50}, &type) && type == 9));
    CHECK((navbake_area_at(both.c, {5, 15, 1}, &type) && type == 1));
    CHECK((navbake_area_at(both.c, {5, 5, 0}, &type) && type == 0));
    std::uint32_t index = 9;
    CHECK((navbake_volumes_at(both.c, {5, 5, 0}, &index, 1) == 0 &&
           navbake_volumes_at(both.c, {5, 15, 0}, &index, 0) == 0));
    CHECK((navbake_volumes_at(both.c, {5, 15, 0}, &index, 1) == 1 && index == 0));
}

TEST_CASE("C switches volumes and kinds of link, sets their costs, and copies a filter") {
    const BothInterfaces both(pond_with_volume());
    navbake_query* c = both.c;
    const navbake_vec3 west{5, 5, 0}, east{5, 25, 0}, island{5, 45, 0};
    const std::uint32_t pond = both.query.locate({5, 15, 0})->region;
    CHECK((navbake_reachable(c, west, island) && !navbake_reachable(c, island, west)));

    CHECK((navbake_set_volume_open(c, "pool", false) && !navbake_is_volume_open(c, 0) &&
           !navbake_reachable(c, west, east)));
    CHECK(navbake_region_cost(c, pond) == Filter::kClosed);
    CHECK((navbake_set_volume_index_open(c, 0, true) && navbake_is_volume_open(c, 0) &&
           navbake_region_cost(c, pond) == 3));
    CHECK((navbake_set_link_cost(c, "lift", 2) && navbake_set_kind_cost(c, NAVBAKE_JOIN_AUTHORED, 3)));
    CHECK(navbake_join_cost(c, 0) == 6);
    CHECK((navbake_set_kind_open(c, NAVBAKE_JOIN_AUTHORED, false) && !navbake_reachable(c, east, island)));
    CHECK(navbake_join_cost(c, 0) == Filter::kClosed);
    CHECK((navbake_set_area_cost(c, "water", 0.5) && navbake_area_cost(c, 1) == 0.5 && navbake_lowest_cost(c) == 0.5));
    CHECK_FALSE((navbake_set_volume_open(c, "gate", false) || navbake_set_volume_index_open(c, 1, false) ||
                 navbake_set_link_cost(c, "lift", 0) || navbake_set_kind_cost(c, NAVBAKE_JOIN_PORTAL, 2) ||
                 navbake_set_kind_open(c, navbake_join_kind(kJoinKinds), false) || navbake_is_volume_open(c, 1)));
    CHECK(std::min<double>({navbake_area_cost(c, 2), navbake_region_cost(c, 4), navbake_join_cost(c, 1)}) ==
          Filter::kClosed);

    navbake_query* other = navbake_query_create(both.layer, 16);
    navbake_copy_filter(other, c);
    navbake_reset_filter(c);
    CHECK((navbake_reachable(c, east, island) && !navbake_reachable(other, east, island)));
    navbake_query_destroy(other);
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

    // Only a rough path goes straight through the water.
    for (const navbake_precision precision :
         {NAVBAKE_PRECISION_ROUGH, NAVBAKE_PRECISION_EXACT, NAVBAKE_PRECISION_DEFAULT}) {
        navbake_query_set_precision(both.c, precision);
        CHECK(navbake_find_path(both.c, {5, 0, 1}, {25, 0, 9}, nullptr).count ==
              (precision == NAVBAKE_PRECISION_ROUGH ? 2 : 4));
    }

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

    follower = navbake_follower_create_with_room(west, 1, 2, 64, nullptr, 16);
    CHECK(navbake_follower_update(follower, both.c, east, 1) == NAVBAKE_OK);
    std::size_t count = 0;
    const navbake_vec3* points = navbake_follower_path(follower, &count);
    REQUIRE(count >= 2);
    CHECK((points[0].x == Approx(6) && points[count - 1].x == Approx(east.x)));
    navbake_follower_destroy(follower);
}

}  // namespace navbake::test
