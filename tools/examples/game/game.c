/* A game loop: a guard chases a thief, who drops a crate on the way.
 *
 *     game BLOB X Y Z      where X Y Z is a point near navigable space */

#include <runtime/navbake.h>
#include <stdio.h>
#include <stdlib.h>

static double distance_squared(navbake_vec3 a, navbake_vec3 b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
}

/* Returns the frame in which the thief is caught, or -1. Each agent searches in slices, so each has its own query. */
static int chase(const navbake_layer* layer, navbake_query* queries[2], navbake_vec3 start, navbake_vec3 hideout) {
    const double seconds = 1.0 / 30, thief_speed = 4, guard_speed = 5;
    const navbake_path_options options = {.partial = true, .smooth = true};
    navbake_follower* thief = navbake_follower_create(start, 1, 2, 256, &options);
    navbake_follower* guard = navbake_follower_create(start, 0.5, 2, 256, &options);
    navbake_overlay* overlay = NULL;
    navbake_vec3 trail = start;

    int caught = -1;
    for (int frame = 0; frame < 9000 && caught < 0; ++frame) {
        navbake_follower_update(thief, queries[0], hideout, thief_speed * seconds);
        const navbake_vec3 target = navbake_follower_position(thief);
        if (frame == 30) trail = target;
        if (frame == 60) {
            const navbake_box crate = {{trail.x - 0.2, trail.y - 0.2, trail.z - 0.2},
                                       {trail.x + 0.2, trail.y + 0.2, trail.z + 0.2}};
            overlay = navbake_overlay_create(layer, &crate, 1, 0);
            navbake_query_use(queries[1], navbake_overlay_layer(overlay));
        }
        if (frame < 60) continue; /* the thief's head start */

        navbake_follower_update(guard, queries[1], target, guard_speed * seconds);
        if (distance_squared(navbake_follower_position(guard), target) < 2 * 2) caught = frame;
    }

    navbake_query_use(queries[1], layer);
    navbake_overlay_destroy(overlay);
    navbake_follower_destroy(guard);
    navbake_follower_destroy(thief);
    return caught;
}

int main(int argc, char** argv) {
    if (argc != 5) return fputs("usage: game BLOB X Y Z\n", stderr), 2;
    const char* error = NULL;
    navbake_blob* blob = navbake_open_file(argv[1], false, &error);
    if (blob == NULL) return fprintf(stderr, "%s: %s\n", argv[1], error), 3;

    const navbake_layer* layer = navbake_find_layer(blob, NULL);
    navbake_query* queries[2] = {navbake_query_create(layer, 4096), navbake_query_create(layer, 4096)};
    navbake_vec3 start = {atof(argv[2]), atof(argv[3]), atof(argv[4])}, hideout;
    int caught = -1;
    if (navbake_nearest(queries[0], start, 10, &start) && navbake_random_point(queries[0], start, 50, 1, &hideout)) {
        caught = chase(layer, queries, start, hideout);
    }
    caught < 0 ? puts("the thief got away") : printf("caught in frame %d\n", caught);

    navbake_query_destroy(queries[0]);
    navbake_query_destroy(queries[1]);
    navbake_close(blob);
    return caught < 0;
}
