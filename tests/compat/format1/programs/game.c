/* Calls every function of the C API of format 1, on yard.nav. */

#include <math.h>
#include <runtime/navbake.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(fact) ((fact) ? (void)0 : (printf("line %d: %s\n", __LINE__, #fact), exit(1)))

static bool is_near(double value, double wanted) { return fabs(value - wanted) < 0.1; }

int main(int argc, char** argv) {
    const char* error = NULL;
    CHECK(argc == 2);
    CHECK(navbake_open_memory("not a blob", 8, false, &error) == NULL && error != NULL);
    navbake_blob* blob = navbake_open_file(argv[1], false, &error);
    CHECK(blob != NULL);
    const navbake_layer* layer = navbake_find_layer(blob, "human.walk");
    navbake_query* query = navbake_query_create(layer, 256);

    const navbake_vec3 west = {2, 0, 6}, east = {18, 0, 6}, by_wall = {8, 0, 2}, past_wall = {12, 0, 2};
    const navbake_path_options options = {1, false, true};
    navbake_path path = navbake_find_path(query, west, east, &options);
    CHECK(path.status == NAVBAKE_OK && is_near(path.length, 16) && is_near(path.points[path.count - 1].x, 18));
    navbake_begin_path(query, by_wall, past_wall, NULL);
    do path = navbake_continue_path(query, 1);
    while (path.status == NAVBAKE_SEARCHING);
    CHECK(strcmp(navbake_status_name(path.status), "ok") == 0 && path.length > 7);

    CHECK(navbake_set_area_cost(query, "door", INFINITY) && navbake_set_link_open(query, "ladder", false));
    CHECK(navbake_find_path(query, west, east, NULL).status == NAVBAKE_NO_PATH);
    CHECK(navbake_set_area_cost(query, "door", 1));
    CHECK(navbake_connected(query, west, east) && navbake_reaches_directly(query, west, east));

    uint32_t region = 0;
    navbake_vec3 point;
    navbake_hit hit;
    navbake_reached reached[64];
    double value = 1;
    CHECK(navbake_locate(query, west, &region) && navbake_centre(query, region).x < 10);
    CHECK(navbake_flood(query, west, 100, reached, 64) > 3 && reached[0].region == region && reached[0].cost == 0);
    CHECK(navbake_nearest(query, (navbake_vec3){-1, 0, 6}, 2, &point) && is_near(point.x, 0.4));
    CHECK(navbake_floor_height(query, west, &value) && is_near(value, 0));
    CHECK(navbake_raycast(query, by_wall, past_wall, &hit) && is_near(hit.point.x, 9.4) && hit.normal.x < -0.9);
    CHECK(navbake_sweep(query, by_wall, past_wall, 1, &hit) && is_near(hit.point.x, 8.8) && hit.fraction < 1);
    CHECK(navbake_wall_distance(query, by_wall, 5, &value) && is_near(value, 1.4));
    CHECK(navbake_move_along_surface(query, by_wall, past_wall, &point) && is_near(point.x, 9.4));
    CHECK(navbake_random_point(query, west, 100, 7, &point) && navbake_connected(query, west, point));

    const navbake_box crate = {{9, 0, 4}, {11, 2, 8}};
    navbake_overlay* overlay = navbake_overlay_create(layer, &crate, 1, 0);
    navbake_query_use(query, navbake_overlay_layer(overlay));
    CHECK(navbake_find_path(query, west, east, NULL).status == NAVBAKE_NO_PATH);
    navbake_query_use(query, layer);
    navbake_overlay_destroy(overlay);

    navbake_follower* follower = navbake_follower_create(east, 1, 2, 64, NULL);
    navbake_follower_reset(follower, west);
    for (int frame = 0; frame < 50; ++frame) navbake_follower_update(follower, query, east, 0.5);
    CHECK(is_near(navbake_follower_position(follower).x, 18));
    navbake_follower_destroy(follower);

    navbake_query_destroy(query);
    navbake_close(blob);
    return 0;
}
