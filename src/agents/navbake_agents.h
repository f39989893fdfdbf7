/* Crowds and formations for C. Each call does what the member of the same name does in C++: agent.hpp, crowd.hpp and
 * formation.hpp have the details. One thread at a time calls a crowd and its formations. */
#ifndef NAVBAKE_AGENTS_H
#define NAVBAKE_AGENTS_H

#include "world/navbake_world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct navbake_crowd navbake_crowd;
typedef struct navbake_formation navbake_formation;

/* Zero is none. */
typedef uint64_t navbake_agent_id;

/* A field that is zero or null has its default, and so have all for a null pointer to this. */
typedef struct navbake_crowd_settings {
    uint32_t budget;
    size_t nodes, path_room, corridor_room, filters, tasks;
    double horizon, patience;
    const navbake_allocator* allocator;
} navbake_crowd_settings;

/* The same holds here. */
typedef struct navbake_agent_settings {
    double radius, speed, acceleration, turn_rate;
    uint8_t priority, filter;
    bool crosses_links;
    /* The opposite of `is_solid`. */
    bool passes_through;
} navbake_agent_settings;

/* NOLINTNEXTLINE(performance-enum-size) */
typedef enum navbake_agent_state {
    NAVBAKE_AGENT_IDLE,
    NAVBAKE_AGENT_SEARCHING,
    NAVBAKE_AGENT_MOVING,
    NAVBAKE_AGENT_AT_LINK,
    NAVBAKE_AGENT_ON_LINK,
    NAVBAKE_AGENT_ARRIVED,
    NAVBAKE_AGENT_NO_PATH,
    NAVBAKE_AGENT_OFF_MESH
} navbake_agent_state;

typedef struct navbake_agent_view {
    navbake_agent_state state;
    navbake_vec3 position, velocity, heading, corner;
    double remaining;
    /* All zero unless the agent is at a link or on it. */
    navbake_link link;
} navbake_agent_view;

typedef struct navbake_slot {
    navbake_agent_id agent;
    double right, up, behind;
} navbake_slot;

/* Calls `task(work, index)` once for each index below `count`, on any threads, and returns when all are done. */
typedef void (*navbake_task_runner)(void* user, size_t count, void (*task)(void* work, size_t index), void* work);

/* ---- Crowds. A crowd keeps a snapshot of its own, so destroy it before its world. */
NAVBAKE_API navbake_crowd* navbake_crowd_create(const navbake_snapshot* snapshot,
                                                const navbake_crowd_settings* settings);
NAVBAKE_API navbake_crowd* navbake_crowd_create_on_layer(const navbake_layer* layer,
                                                         const navbake_crowd_settings* settings);
NAVBAKE_API void navbake_crowd_destroy(navbake_crowd* crowd);
NAVBAKE_API void navbake_crowd_use(navbake_crowd* crowd, const navbake_snapshot* snapshot);
NAVBAKE_API void navbake_crowd_use_layer(navbake_crowd* crowd, const navbake_layer* layer);
/* Gives one of the crowd's filters the settings of a query's, which must use the same layer or world. False if there is
 * no filter of that index. */
NAVBAKE_API bool navbake_crowd_set_filter(navbake_crowd* crowd, size_t index, const navbake_query* source);

/* `run` may be null, for a step on this thread alone. */
NAVBAKE_API void navbake_crowd_step(navbake_crowd* crowd, double seconds, navbake_task_runner run, void* user);
NAVBAKE_API size_t navbake_crowd_searches(const navbake_crowd* crowd);

/* ---- Agents */
NAVBAKE_API navbake_agent_id navbake_crowd_add(navbake_crowd* crowd, navbake_vec3 position,
                                               const navbake_agent_settings* settings);
NAVBAKE_API bool navbake_crowd_remove(navbake_crowd* crowd, navbake_agent_id agent);
NAVBAKE_API bool navbake_crowd_configure(navbake_crowd* crowd, navbake_agent_id agent,
                                         const navbake_agent_settings* settings);
NAVBAKE_API bool navbake_crowd_set_target(navbake_crowd* crowd, navbake_agent_id agent, navbake_vec3 target);
NAVBAKE_API bool navbake_crowd_stop(navbake_crowd* crowd, navbake_agent_id agent);
NAVBAKE_API bool navbake_crowd_push(navbake_crowd* crowd, navbake_agent_id agent, navbake_vec3 to);
NAVBAKE_API bool navbake_crowd_teleport(navbake_crowd* crowd, navbake_agent_id agent, navbake_vec3 position);
NAVBAKE_API bool navbake_crowd_finish_link(navbake_crowd* crowd, navbake_agent_id agent);
NAVBAKE_API bool navbake_crowd_view(const navbake_crowd* crowd, navbake_agent_id agent, navbake_agent_view* view);
NAVBAKE_API const char* navbake_agent_state_name(navbake_agent_state state);

/* ---- Formations. Destroy each before its crowd, whose allocator it uses. */
/* Fills up to `count` slots, and returns how many of the agents are in the crowd. */
NAVBAKE_API size_t navbake_slots_in_rows(const navbake_crowd* crowd, const navbake_agent_id* agents, size_t count,
                                         navbake_vec3 target, size_t columns, double spacing, navbake_slot* slots);
NAVBAKE_API navbake_formation* navbake_formation_create(navbake_crowd* crowd, const navbake_slot* slots, size_t count);
NAVBAKE_API void navbake_formation_destroy(navbake_formation* formation);
NAVBAKE_API bool navbake_formation_set_target(navbake_formation* formation, navbake_vec3 target);
NAVBAKE_API void navbake_formation_update(navbake_formation* formation, double seconds);
NAVBAKE_API navbake_agent_state navbake_formation_state(const navbake_formation* formation);

#ifdef __cplusplus
}
#endif

#endif
