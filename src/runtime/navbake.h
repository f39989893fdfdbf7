/* The runtime for C. Each call does what the member of the same name does in C++: query.hpp and filter.hpp have the
 * details. Strings belong to the blob.
 * Points are in metres and in the input's axes. No pointer may be null unless that is said.
 * A blob or an overlay serves any number of threads; a query or a follower serves one at a time. */
#ifndef NAVBAKE_H
#define NAVBAKE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "geometry/export.h"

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

/* As `rough` and `exact` of PathOptions in query.hpp. */
typedef enum navbake_precision { /* NOLINT(performance-enum-size) */
                                 NAVBAKE_PRECISION_DEFAULT,
                                 NAVBAKE_PRECISION_EXACT,
                                 NAVBAKE_PRECISION_ROUGH
} navbake_precision;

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

/* A game's own memory. `allocate` may not fail. The struct is copied. */
typedef struct navbake_allocator {
    void* (*allocate)(void* user, size_t bytes, size_t alignment);
    void (*release)(void* user, void* memory, size_t bytes, size_t alignment);
    void* user;
} navbake_allocator;

/* A field that is zero or null has its default. */
typedef struct navbake_query_memory {
    size_t room, nodes, most_nodes;
    const navbake_allocator* allocator;
} navbake_query_memory;

/* Where a flight layer is open outside its bounds, the region of a point out there. */
#define NAVBAKE_NO_REGION UINT32_MAX

typedef struct navbake_place {
    uint32_t region;
    navbake_vec3 point;
} navbake_place;

typedef struct navbake_wall {
    double distance;
    navbake_vec3 point;
} navbake_wall;

/* NOLINTBEGIN(performance-enum-size) */
typedef enum navbake_axis { NAVBAKE_AXIS_X, NAVBAKE_AXIS_Y, NAVBAKE_AXIS_Z } navbake_axis;
typedef enum navbake_layer_kind { NAVBAKE_WALK, NAVBAKE_FLY, NAVBAKE_GRAPH } navbake_layer_kind;
typedef enum navbake_join_kind {
    NAVBAKE_JOIN_PORTAL,
    NAVBAKE_JOIN_BRIDGE,
    NAVBAKE_JOIN_JUMP_DOWN,
    NAVBAKE_JOIN_JUMP_ACROSS,
    NAVBAKE_JOIN_MANTLE,
    NAVBAKE_JOIN_AUTHORED
} navbake_join_kind;
/* NOLINTEND(performance-enum-size) */

typedef struct navbake_blob_info {
    uint32_t format_version;
    navbake_axis up;
    /* TOML. */
    const char* settings;
    size_t bytes, layer_count, part_count, note_count;
} navbake_blob_info;

/* A placed part of an assembly. `axes` are where its own X, Y and Z point. */
typedef struct navbake_part {
    const char* name;
    navbake_vec3 origin, axes[3];
    /* Of its collision geometry, if the blob holds that. */
    size_t triangle_count;
} navbake_part;

/* A warning of the bake. */
typedef struct navbake_note {
    const char* text;
    navbake_vec3 position;
} navbake_note;

/* Metres, and degrees for the slope. */
typedef struct navbake_agent {
    double radius, height, climb, slope, cell, cell_height, gap, ledge_margin;
} navbake_agent;

typedef struct navbake_layer_info {
    const char* name;
    navbake_layer_kind kind;
    navbake_agent agent;
    navbake_box bounds;
    bool open_outside;
    double default_snap;
    /* Region ids are below `id_count`, but not each of those exists. */
    uint32_t id_count, component_count;
    size_t area_count, volume_count, link_count, join_count;
} navbake_layer_info;

typedef struct navbake_region {
    uint32_t component;
    size_t area, part;
} navbake_region;

typedef struct navbake_area {
    const char* name;
    /* As baked. */
    float cost;
} navbake_area;

/* A door, a pool or the like. */
typedef struct navbake_volume {
    const char* name;
    size_t area;
    navbake_box bounds;
} navbake_volume;

/* One direction of a link. An agent leaves at some fraction along `start`, and arrives as far along `end`. */
typedef struct navbake_join {
    navbake_join_kind kind;
    /* Empty unless the link is authored. */
    const char* name;
    size_t area;
    uint32_t from, to;
    navbake_vec3 start[2], end[2];
} navbake_join;

/* A jump, a mantle or an authored link on a path. `from` is the path's point of index `point`, and `to` the next. */
typedef struct navbake_link {
    navbake_join_kind kind;
    /* Empty unless the link is authored. */
    const char* name;
    size_t area;
    navbake_vec3 from, to;
    size_t point;
} navbake_link;

/* A part of a path in one area type. */
typedef struct navbake_stretch {
    size_t area;
    navbake_vec3 from, to;
    double length;
} navbake_stretch;

/* ---- Blobs. On failure these return null and point `*error`, unless `error` is null, at the cause in words.
 * `trusted` skips the checks that read every byte. Memory must be aligned to 8 bytes and outlive the blob. */

NAVBAKE_API navbake_blob* navbake_open_file(const char* path, bool trusted, const char** error);
NAVBAKE_API navbake_blob* navbake_open_memory(const void* bytes, size_t size, bool trusted, const char** error);
NAVBAKE_API void navbake_close(navbake_blob* blob);
/* A null name gives the first layer. Returns null if there is no such layer. */
NAVBAKE_API const navbake_layer* navbake_find_layer(const navbake_blob* blob, const char* name);

/* ---- Lists. Past the end of one, a `get` returns null, or returns false and leaves its last argument alone. */

NAVBAKE_API navbake_blob_info navbake_describe_blob(const navbake_blob* blob);
NAVBAKE_API const navbake_layer* navbake_get_layer(const navbake_blob* blob, size_t index);
NAVBAKE_API bool navbake_get_part(const navbake_blob* blob, size_t index, navbake_part* part);
/* A collision triangle of a part, as it is placed. */
NAVBAKE_API bool navbake_get_triangle(const navbake_blob* blob, size_t part, size_t index, navbake_vec3 corners[3]);
NAVBAKE_API bool navbake_get_note(const navbake_blob* blob, size_t index, navbake_note* note);

NAVBAKE_API navbake_layer_info navbake_describe_layer(const navbake_layer* layer);
NAVBAKE_API bool navbake_get_region(const navbake_layer* layer, uint32_t id, navbake_region* region);
NAVBAKE_API bool navbake_get_area(const navbake_layer* layer, size_t index, navbake_area* area);
NAVBAKE_API bool navbake_get_volume(const navbake_layer* layer, size_t index, navbake_volume* volume);
/* The name of an authored link. */
NAVBAKE_API const char* navbake_get_link(const navbake_layer* layer, size_t index);
NAVBAKE_API bool navbake_get_join(const navbake_layer* layer, size_t index, navbake_join* join);
NAVBAKE_API const char* navbake_layer_kind_name(navbake_layer_kind kind);
NAVBAKE_API const char* navbake_join_kind_name(navbake_join_kind kind);

/* ---- Obstacles and wider agents. A radius of zero keeps the baked one. */

NAVBAKE_API navbake_overlay* navbake_overlay_create(const navbake_layer* base, const navbake_box* obstacles,
                                                    size_t count, double radius);
NAVBAKE_API void navbake_overlay_destroy(navbake_overlay* overlay);
NAVBAKE_API const navbake_layer* navbake_overlay_layer(const navbake_overlay* overlay);

/* ---- Queries. `room` is the most regions that a path may cross. query_memory.hpp says when they allocate. */

NAVBAKE_API navbake_query* navbake_query_create(const navbake_layer* layer, size_t room);
NAVBAKE_API navbake_query* navbake_query_create_with_memory(const navbake_layer* layer,
                                                            const navbake_query_memory* memory);
NAVBAKE_API void navbake_query_destroy(navbake_query* query);
NAVBAKE_API void navbake_query_use(navbake_query* query, const navbake_layer* layer);
NAVBAKE_API const navbake_layer* navbake_query_layer(const navbake_query* query);

/* Holds for the paths that the next two begin from now on. */
NAVBAKE_API void navbake_query_set_precision(navbake_query* query, navbake_precision precision);
NAVBAKE_API navbake_path navbake_find_path(navbake_query* query, navbake_vec3 from, navbake_vec3 to,
                                           const navbake_path_options* options);
NAVBAKE_API void navbake_begin_path(navbake_query* query, navbake_vec3 from, navbake_vec3 to,
                                    const navbake_path_options* options);
NAVBAKE_API navbake_path navbake_continue_path(navbake_query* query, uint32_t budget);
NAVBAKE_API const char* navbake_status_name(navbake_status status);

/* What the query's latest path crosses, in order. Both fill up to `room` entries, and return how many there are. */
NAVBAKE_API size_t navbake_path_links(const navbake_query* query, const navbake_path* path, navbake_link* links,
                                      size_t room);
NAVBAKE_API size_t navbake_path_stretches(const navbake_query* query, const navbake_path* path,
                                          navbake_stretch* stretches, size_t room);

NAVBAKE_API bool navbake_connected(const navbake_query* query, navbake_vec3 a, navbake_vec3 b);
NAVBAKE_API bool navbake_reachable(navbake_query* query, navbake_vec3 from, navbake_vec3 to);
NAVBAKE_API bool navbake_reaches_directly(navbake_query* query, navbake_vec3 from, navbake_vec3 to);
/* These two return how many of the `room` entries they filled. */
NAVBAKE_API size_t navbake_volumes_at(const navbake_query* query, navbake_vec3 p, uint32_t* volumes, size_t room);
NAVBAKE_API size_t navbake_flood(navbake_query* query, navbake_vec3 from, double limit, navbake_reached* reached,
                                 size_t room);
/* `region` must come from the layer that the query now uses. */
NAVBAKE_API navbake_vec3 navbake_centre(const navbake_query* query, uint32_t region);

/* These return false, and leave their last argument alone, where there is no answer. */
NAVBAKE_API bool navbake_locate(const navbake_query* query, navbake_vec3 p, uint32_t* region);
NAVBAKE_API bool navbake_nearest(const navbake_query* query, navbake_vec3 p, double snap, navbake_vec3* nearest);
NAVBAKE_API bool navbake_area_at(const navbake_query* query, navbake_vec3 p, size_t* area);
NAVBAKE_API bool navbake_floor_height(const navbake_query* query, navbake_vec3 p, double* height);
NAVBAKE_API bool navbake_raycast(navbake_query* query, navbake_vec3 from, navbake_vec3 to, navbake_hit* hit);
NAVBAKE_API bool navbake_sweep(navbake_query* query, navbake_vec3 from, navbake_vec3 to, double radius,
                               navbake_hit* hit);
NAVBAKE_API bool navbake_wall_distance(navbake_query* query, navbake_vec3 p, double limit, double* distance);
NAVBAKE_API bool navbake_move_along_surface(navbake_query* query, navbake_vec3 from, navbake_vec3 to,
                                            navbake_vec3* end);
NAVBAKE_API bool navbake_random_point(navbake_query* query, navbake_vec3 from, double limit, uint64_t seed,
                                      navbake_vec3* point);

/* The same questions with their whole answers. */
NAVBAKE_API bool navbake_locate_place(const navbake_query* query, navbake_vec3 p, navbake_place* place);
NAVBAKE_API bool navbake_nearest_place(const navbake_query* query, navbake_vec3 p, double snap, navbake_place* place);
NAVBAKE_API bool navbake_sweep_to_region(navbake_query* query, navbake_vec3 from, navbake_vec3 to, double radius,
                                         navbake_hit* hit, uint32_t* region);
NAVBAKE_API bool navbake_nearest_wall(navbake_query* query, navbake_vec3 p, double limit, navbake_wall* wall);
NAVBAKE_API bool navbake_move_to_place(navbake_query* query, navbake_vec3 from, navbake_vec3 to, navbake_place* place);
NAVBAKE_API bool navbake_random_place(navbake_query* query, navbake_vec3 from, double limit, uint64_t seed,
                                      navbake_place* place);

/* ---- A query's filter. A cost of INFINITY means closed. Each `set` returns false for something that the layer does
 * not have, and for a cost or factor that is not above zero. */

NAVBAKE_API bool navbake_set_area_cost(navbake_query* query, const char* area, float cost);
NAVBAKE_API bool navbake_set_volume_open(navbake_query* query, const char* volume, bool open);
NAVBAKE_API bool navbake_set_volume_index_open(navbake_query* query, size_t index, bool open);
NAVBAKE_API bool navbake_set_link_open(navbake_query* query, const char* link, bool open);
NAVBAKE_API bool navbake_set_link_cost(navbake_query* query, const char* link, float factor);
NAVBAKE_API bool navbake_set_kind_open(navbake_query* query, navbake_join_kind kind, bool open);
NAVBAKE_API bool navbake_set_kind_cost(navbake_query* query, navbake_join_kind kind, float factor);

/* What the layer does not have counts as closed. Costs are those of a metre. */
NAVBAKE_API bool navbake_is_volume_open(const navbake_query* query, size_t index);
NAVBAKE_API float navbake_area_cost(const navbake_query* query, size_t area);
NAVBAKE_API double navbake_region_cost(const navbake_query* query, uint32_t region);
NAVBAKE_API double navbake_join_cost(const navbake_query* query, size_t join);
NAVBAKE_API double navbake_lowest_cost(const navbake_query* query);

/* Back to the baked costs, with everything open. It allocates. */
NAVBAKE_API void navbake_reset_filter(navbake_query* query);
/* `source` must use the same layer, an overlay of it or another snapshot of it. */
NAVBAKE_API void navbake_copy_filter(navbake_query* query, const navbake_query* source);

/* ---- Following a moving target: see follower.hpp. */

NAVBAKE_API navbake_follower* navbake_follower_create(navbake_vec3 position, double tolerance, double lead,
                                                      uint32_t budget, const navbake_path_options* options);
/* `room` is the most points of a path. */
NAVBAKE_API navbake_follower* navbake_follower_create_with_room(navbake_vec3 position, double tolerance, double lead,
                                                                uint32_t budget, const navbake_path_options* options,
                                                                size_t room);
/* `allocator` may be null. */
NAVBAKE_API navbake_follower* navbake_follower_create_with_allocator(navbake_vec3 position, double tolerance,
                                                                     double lead, uint32_t budget,
                                                                     const navbake_path_options* options, size_t room,
                                                                     const navbake_allocator* allocator);
NAVBAKE_API void navbake_follower_destroy(navbake_follower* follower);
NAVBAKE_API navbake_status navbake_follower_update(navbake_follower* follower, navbake_query* query,
                                                   navbake_vec3 target, double distance);
NAVBAKE_API void navbake_follower_reset(navbake_follower* follower, navbake_vec3 position);
NAVBAKE_API navbake_vec3 navbake_follower_position(const navbake_follower* follower);
/* From the agent's position on. Valid until the next update or reset. */
NAVBAKE_API const navbake_vec3* navbake_follower_path(const navbake_follower* follower, size_t* count);

#ifdef __cplusplus
}
#endif

#endif
