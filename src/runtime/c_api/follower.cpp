#include "runtime/c_api/handles.hpp"

using namespace navbake::runtime;
using namespace navbake::runtime::c_api;

struct navbake_follower : Follower {};

navbake_follower* navbake_follower_create(navbake_vec3 position, double tolerance, double lead, uint32_t budget,
                                          const navbake_path_options* options) {
    return new navbake_follower{Follower(from_c(position), {tolerance, lead, budget, from_c(options)})};
}

navbake_follower* navbake_follower_create_with_room(navbake_vec3 position, double tolerance, double lead,
                                                    uint32_t budget, const navbake_path_options* options, size_t room) {
    return new navbake_follower{Follower(from_c(position), {tolerance, lead, budget, from_c(options)}, room)};
}

void navbake_follower_destroy(navbake_follower* follower) { delete follower; }

navbake_status navbake_follower_update(navbake_follower* follower, navbake_query* query, navbake_vec3 target,
                                       double distance) {
    return navbake_status(follower->update(*query, from_c(target), distance));
}

void navbake_follower_reset(navbake_follower* follower, navbake_vec3 position) { follower->reset(from_c(position)); }

navbake_vec3 navbake_follower_position(const navbake_follower* follower) { return to_c(follower->position()); }

const navbake_vec3* navbake_follower_path(const navbake_follower* follower, size_t* count) {
    *count = follower->path().size();
    return to_c(follower->path());
}
