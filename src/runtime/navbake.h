/* The runtime for C. Each call does what the member of the same name does in query.hpp, which has the details.
 * Points are in metres and in the input's axes. No pointer may be null unless that is said.
 * A blob or an overlay serves any number of threads; a query or a follower serves one at a time. */
#ifndef NAVBAKE_H
#define NAVBAKE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct navbake_blob navbake_blob;
typedef struct navbake_layer navbake_layer;
typedef struct navbake_overlay navbake_overlay;
typedef struct navbake_query navbake_query;
typedef struct navbake_follower navbake_follower;

typedef struct navbake_vec3 {
    double x, y, z;
} navbake_vec3;

typedef struct navbake_box {
    navbake_vec3 lo, hi;
} navbake_box;

typedef enum navbake_status { /* NOLINT(performance-enum-size): C has no narrower enum */
                              NAVBAKE_OK,
                              NAVBAKE_NO_PATH,
                              NAVBAKE_OFF_MESH,
                              NAVBAKE_TOO_LONG,
                              NAVBAKE_PARTIAL,
                              NAVBAKE_SEARCHING
} navbake_status;

/* All zero gives the defaults, as does a null pointer to it. */
typedef struct navbake_path_options {
    double snap;
    bool partial, smooth;
} navbake_path_options;

/* `points` is valid until the query's next path. */
typedef struct navbake_path {
    navbake_status status;
    double length;
    const navbake_vec3* points;
    size_t count;
} navbake_path;

typedef struct navbake_hit {
    double fraction;
    navbake_vec3 point, normal;
} navbake_hit;

typedef struct navbake_reached {
    uint32_t region;
    double cost;
} navbake_reached;

/* ---- Blobs. On failure these return null and point `*error`, unless `error` is null, at the cause in words.
 * `trusted` skips the checks that read every byte. Memory must be aligned to 8 bytes and outlive the blob. */

navbake_blob* navbake_open_file(const char* path, bool trusted, const char** error);
navbake_blob* navbake_open_memory(const void* bytes, size_t size, bool trusted, const char** error);
void navbake_close(navbake_blob* blob);
/* A null name gives the first layer. Returns null if there is no such layer. */
const navbake_layer* navbake_find_layer(const navbake_blob* blob, const char* name);

/* ---- Obstacles and wider agents. A radius of zero keeps the baked one. */

navbake_overlay* navbake_overlay_create(const navbake_layer* base, const navbake_box* obstacles, size_t count,
                                        double radius);
void navbake_overlay_destroy(navbake_overlay* overlay);
const navbake_layer* navbake_overlay_layer(const navbake_overlay* overlay);

/* ---- Queries. `room` is the most regions that a path may cross. Of these, only `create` and `use` allocate. */

navbake_query* navbake_query_create(const navbake_layer* layer, size_t room);
void navbake_query_destroy(navbake_query* query);
void navbake_query_use(navbake_query* query, const navbake_layer* layer);
/* A cost of INFINITY closes the area. Both return false for a name that the layer does not have. */
bool navbake_set_area_cost(navbake_query* query, const char* area, float cost);
bool navbake_set_link_open(navbake_query* query, const char* link, bool open);

navbake_path navbake_find_path(navbake_query* query, navbake_vec3 from, navbake_vec3 to,
                               const navbake_path_options* options);
void navbake_begin_path(navbake_query* query, navbake_vec3 from, navbake_vec3 to, const navbake_path_options* options);
navbake_path navbake_continue_path(navbake_query* query, uint32_t budget);
const char* navbake_status_name(navbake_status status);

bool navbake_connected(const navbake_query* query, navbake_vec3 a, navbake_vec3 b);
bool navbake_reaches_directly(navbake_query* query, navbake_vec3 from, navbake_vec3 to);
/* Returns how many of the `room` entries it filled. */
size_t navbake_flood(navbake_query* query, navbake_vec3 from, double limit, navbake_reached* reached, size_t room);
/* `region` must come from the layer that the query now uses. */
navbake_vec3 navbake_centre(const navbake_query* query, uint32_t region);

/* These return false, and leave their last argument alone, where there is no answer. */
bool navbake_locate(const navbake_query* query, navbake_vec3 p, uint32_t* region);
bool navbake_nearest(const navbake_query* query, navbake_vec3 p, double snap, navbake_vec3* nearest);
bool navbake_floor_height(const navbake_query* query, navbake_vec3 p, double* height);
bool navbake_raycast(navbake_query* query, navbake_vec3 from, navbake_vec3 to, navbake_hit* hit);
bool navbake_sweep(navbake_query* query, navbake_vec3 from, navbake_vec3 to, double radius, navbake_hit* hit);
bool navbake_wall_distance(navbake_query* query, navbake_vec3 p, double limit, double* distance);
bool navbake_move_along_surface(navbake_query* query, navbake_vec3 from, navbake_vec3 to, navbake_vec3* end);
bool navbake_random_point(navbake_query* query, navbake_vec3 from, double limit, uint64_t seed, navbake_vec3* point);

/* ---- Following a moving target: see follower.hpp. */

navbake_follower* navbake_follower_create(navbake_vec3 position, double tolerance, double lead, uint32_t budget,
                                          const navbake_path_options* options);
void navbake_follower_destroy(navbake_follower* follower);
navbake_status navbake_follower_update(navbake_follower* follower, navbake_query* query, navbake_vec3 target,
                                       double distance);
void navbake_follower_reset(navbake_follower* follower, navbake_vec3 position);
navbake_vec3 navbake_follower_position(const navbake_follower* follower);

#ifdef __cplusplus
}
#endif

#endif
