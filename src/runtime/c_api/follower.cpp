#include "runtime/c_api/handles.hpp"

using namespace navbake::runtime;
using namespace navbake::runtime::c_api;

struct navbake_follower final : GameMemory, Follower {
    navbake_follower(const navbake_allocator* allocator, navbake::Vec3 position, const FollowSettings& settings,
                     std::size_t room)
        : GameMemory(allocator), Follower(position, settings, room, resource()) {}
};

navbake_follower* navbake_follower_create(navbake_vec3 position, double tolerance, double lead, uint32_t budget,
                                          const navbake_path_options* options) {
    return navbake_follower_create_with_room(position, tolerance, lead, budget, options, Follower::kDefaultRoom);
}

navbake_follower* navbake_follower_create_with_room(navbake_vec3 position, double tolerance, double lead,
                                                    uint32_t budget, const navbake_path_options* options, size_t room) {
    return navbake_follower_create_with_allocator(position, tolerance, lead, budget, options, room, nullptr);
}

navbake_follower* navbake_follower_create_with_allocator(navbake_vec3 position, double tolerance, double lead,
                                                         uint32_t budget, const navbake_path_options* options,
                                                         size_t room, const navbake_allocator* allocator) {
    return create_handle<navbake_follower>(allocator, from_c(position),
                                           FollowSettings{tolerance, lead, budget, from_c(options)}, room);
}

void navbake_follower_destroy(navbake_follower* follower) { destroy_handle(follower); }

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
