/* World for C. Each call does what the member of the same name does in C++: world.hpp and snapshot.hpp have the
 * details. One thread at a time edits and updates a world. Any thread may take snapshots of it. */
#ifndef NAVBAKE_WORLD_H
#define NAVBAKE_WORLD_H

#include "runtime/navbake.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct navbake_world navbake_world;

/* A part or an obstacle. Zero is none. */
typedef uint64_t navbake_id;

/* A quaternion x, y, z, w, and then a move. An all-zero rotation, or a null pointer to a pose, does nothing. */
typedef struct navbake_pose {
    navbake_vec3 position;
    double rotation[4];
} navbake_pose;

/* An obstacle with an area type gives that to what it touches, and `name` closes it alone. Without one it blocks.
 * Either may be null, and so may a pointer to this. */
typedef struct navbake_marking {
    const char* area;
    const char* name;
} navbake_marking;

/* Do not copy one. */
typedef struct navbake_snapshot {
    void* opaque[2];
} navbake_snapshot;

typedef struct navbake_reference {
    uint32_t region, stamp;
    navbake_id part;
} navbake_reference;

/* NOLINTNEXTLINE(performance-enum-size) */
typedef enum navbake_validity { NAVBAKE_VALID, NAVBAKE_CHANGED, NAVBAKE_PART_GONE } navbake_validity;

/* `allocator` may be null. Release every snapshot before the world is destroyed. */
NAVBAKE_API navbake_world* navbake_world_create(const navbake_layer* like, const navbake_allocator* allocator);
NAVBAKE_API void navbake_world_destroy(navbake_world* world);

/* An edit that is refused gives zero or false, and sets `*error`, unless `error` is null, to the cause and the mend.
 * `name` may be null. The blob may be closed while a world has it, but the bytes that `navbake_open_memory` was given
 * must last until `navbake_blob_in_use` says false. */
NAVBAKE_API navbake_id navbake_world_add_part(navbake_world* world, const navbake_blob* blob, const navbake_pose* pose,
                                              const char* name, const char** error);
NAVBAKE_API navbake_id navbake_world_add_box(navbake_world* world, navbake_box box, const navbake_pose* pose,
                                             const navbake_marking* marking, const char** error);
NAVBAKE_API navbake_id navbake_world_add_cylinder(navbake_world* world, navbake_vec3 bottom, navbake_vec3 top,
                                                  double radius, const navbake_pose* pose,
                                                  const navbake_marking* marking, const char** error);
NAVBAKE_API navbake_id navbake_world_add_hull(navbake_world* world, const navbake_vec3* points, size_t count,
                                              const navbake_pose* pose, const navbake_marking* marking,
                                              const char** error);
NAVBAKE_API bool navbake_world_move(navbake_world* world, navbake_id id, const navbake_pose* pose, const char** error);
NAVBAKE_API bool navbake_world_remove(navbake_world* world, navbake_id id);

/* SIZE_MAX steps do all the work. */
NAVBAKE_API bool navbake_world_update(navbake_world* world, size_t steps);

/* Whether a world or a snapshot still reads the blob. An update lets go of the snapshots that have been released. */
NAVBAKE_API bool navbake_blob_in_use(const navbake_blob* blob);

NAVBAKE_API void navbake_snapshot_take(const navbake_world* world, navbake_snapshot* snapshot);
NAVBAKE_API void navbake_snapshot_release(navbake_snapshot* snapshot);
NAVBAKE_API uint64_t navbake_snapshot_version(const navbake_snapshot* snapshot);

/* For `navbake_query_create` and `navbake_query_use`. A layer lasts until its snapshot is released. */
NAVBAKE_API const navbake_layer* navbake_snapshot_layer(const navbake_snapshot* snapshot);
NAVBAKE_API const navbake_layer* navbake_snapshot_layer_for(const navbake_snapshot* snapshot, navbake_vec3 from,
                                                            navbake_vec3 to);

NAVBAKE_API navbake_reference navbake_snapshot_reference(const navbake_snapshot* snapshot, const navbake_layer* layer,
                                                         uint32_t region);
NAVBAKE_API navbake_validity navbake_snapshot_check(const navbake_snapshot* snapshot, navbake_reference reference);

#ifdef __cplusplus
}
#endif

#endif
