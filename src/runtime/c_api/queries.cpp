// The questions of a query.

#include "runtime/c_api/handles.hpp"

using namespace navbake;
using namespace navbake::runtime;
using namespace navbake::runtime::c_api;

namespace {

navbake_path path_to_c(const Path& path) {
    return {navbake_status(path.status), path.length, to_c(path.points), path.points.size()};
}

PathOptions options_of(const navbake_query& query, const navbake_path_options* given) {
    PathOptions options = from_c(given);
    options.exact = query.precision == NAVBAKE_PRECISION_EXACT;
    options.rough = query.precision == NAVBAKE_PRECISION_ROUGH;
    return options;
}

// The type that the caller has room for decides how much of an answer it gets.
void store(double value, double& out) { out = value; }
void store(std::uint8_t area, size_t& out) { out = area; }
void store(const NearestWall& wall, double& out) { out = wall.distance; }
void store(const NearestWall& wall, navbake_wall& out) { out = {wall.distance, to_c(wall.point)}; }
void store(const Place& place, uint32_t& out) { out = place.region; }
void store(const Place& place, navbake_vec3& out) { out = to_c(place.point); }
void store(const Place& place, navbake_place& out) { out = {place.region, to_c(place.point)}; }
void store(const Hit& hit, navbake_hit& out) { out = {hit.fraction, to_c(hit.point), to_c(hit.normal)}; }

template <class Answer, class Out>
bool give(const std::optional<Answer>& answer, Out* out) {
    if (answer) store(*answer, *out);
    return answer.has_value();
}

}  // namespace

navbake_query* navbake_query_create(const navbake_layer* layer, size_t room) {
    return create_handle<navbake_query>(nullptr, from_c(layer), QueryMemory{.room = room});
}

navbake_query* navbake_query_create_with_memory(const navbake_layer* layer, const navbake_query_memory* memory) {
    QueryMemory sizes;
    if (memory->room != 0) sizes.room = memory->room;
    if (memory->nodes != 0) sizes.nodes = memory->nodes;
    if (memory->most_nodes != 0) sizes.most_nodes = memory->most_nodes;
    return create_handle<navbake_query>(memory->allocator, from_c(layer), sizes);
}

void navbake_query_destroy(navbake_query* query) { destroy_handle(query); }

void navbake_query_use(navbake_query* query, const navbake_layer* layer) { query->use(from_c(layer)); }

const navbake_layer* navbake_query_layer(const navbake_query* query) { return to_c(&query->layer()); }

void navbake_query_set_precision(navbake_query* query, navbake_precision precision) { query->precision = precision; }

navbake_path navbake_find_path(navbake_query* query, navbake_vec3 from, navbake_vec3 to,
                               const navbake_path_options* options) {
    return path_to_c(query->find_path(from_c(from), from_c(to), options_of(*query, options)));
}

void navbake_begin_path(navbake_query* query, navbake_vec3 from, navbake_vec3 to, const navbake_path_options* options) {
    query->begin_path(from_c(from), from_c(to), options_of(*query, options));
}

navbake_path navbake_continue_path(navbake_query* query, uint32_t budget) {
    return path_to_c(query->continue_path(budget));
}

const char* navbake_status_name(navbake_status status) { return name_of(Status(status)); }

bool navbake_connected(const navbake_query* query, navbake_vec3 a, navbake_vec3 b) {
    return query->connected(from_c(a), from_c(b));
}

bool navbake_reachable(navbake_query* query, navbake_vec3 from, navbake_vec3 to) {
    return query->reachable(from_c(from), from_c(to));
}

bool navbake_reaches_directly(navbake_query* query, navbake_vec3 from, navbake_vec3 to) {
    return query->reaches_directly(from_c(from), from_c(to));
}

size_t navbake_flood(navbake_query* query, navbake_vec3 from, double limit, navbake_reached* reached, size_t room) {
    return query->flood(from_c(from), limit, {reinterpret_cast<Reached*>(reached), room}).size();
}

navbake_vec3 navbake_centre(const navbake_query* query, uint32_t region) { return to_c(query->centre(region)); }

bool navbake_locate(const navbake_query* query, navbake_vec3 p, uint32_t* region) {
    return give(query->locate(from_c(p)), region);
}

bool navbake_nearest(const navbake_query* query, navbake_vec3 p, double snap, navbake_vec3* nearest) {
    return give(query->nearest(from_c(p), snap), nearest);
}

bool navbake_floor_height(const navbake_query* query, navbake_vec3 p, double* height) {
    return give(query->floor_height(from_c(p)), height);
}

bool navbake_raycast(navbake_query* query, navbake_vec3 from, navbake_vec3 to, navbake_hit* hit) {
    return give(query->raycast(from_c(from), from_c(to)), hit);
}

bool navbake_sweep(navbake_query* query, navbake_vec3 from, navbake_vec3 to, double radius, navbake_hit* hit) {
    return give(query->sweep(from_c(from), from_c(to), radius), hit);
}

bool navbake_wall_distance(navbake_query* query, navbake_vec3 p, double limit, double* distance) {
    return give(query->nearest_wall(from_c(p), limit), distance);
}

bool navbake_move_along_surface(navbake_query* query, navbake_vec3 from, navbake_vec3 to, navbake_vec3* end) {
    return give(query->move_along_surface(from_c(from), from_c(to)), end);
}

bool navbake_random_point(navbake_query* query, navbake_vec3 from, double limit, uint64_t seed, navbake_vec3* point) {
    return give(query->random_point(from_c(from), limit, seed), point);
}

bool navbake_area_at(const navbake_query* query, navbake_vec3 p, size_t* area) {
    return give(query->area_at(from_c(p)), area);
}

size_t navbake_volumes_at(const navbake_query* query, navbake_vec3 p, uint32_t* volumes, size_t room) {
    return query->volumes_at(from_c(p), {volumes, room}).size();
}

bool navbake_locate_place(const navbake_query* query, navbake_vec3 p, navbake_place* place) {
    return give(query->locate(from_c(p)), place);
}

bool navbake_nearest_place(const navbake_query* query, navbake_vec3 p, double snap, navbake_place* place) {
    return give(query->nearest(from_c(p), snap), place);
}

bool navbake_move_to_place(navbake_query* query, navbake_vec3 from, navbake_vec3 to, navbake_place* place) {
    return give(query->move_along_surface(from_c(from), from_c(to)), place);
}

bool navbake_random_place(navbake_query* query, navbake_vec3 from, double limit, uint64_t seed, navbake_place* place) {
    return give(query->random_point(from_c(from), limit, seed), place);
}

bool navbake_nearest_wall(navbake_query* query, navbake_vec3 p, double limit, navbake_wall* wall) {
    return give(query->nearest_wall(from_c(p), limit), wall);
}

bool navbake_sweep_to_region(navbake_query* query, navbake_vec3 from, navbake_vec3 to, double radius, navbake_hit* hit,
                             uint32_t* region) {
    const std::optional<Hit> found = query->sweep(from_c(from), from_c(to), radius);
    if (found) *region = found->region;
    return give(found, hit);
}
