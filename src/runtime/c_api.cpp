#include "runtime/blob.hpp"
#include "runtime/follower.hpp"
#include "runtime/mapped_file.hpp"
#include "runtime/navbake.h"
#include "runtime/overlay.hpp"

using namespace navbake;
using namespace navbake::runtime;

struct navbake_blob {
    MappedFile file;
    Blob blob;
};
struct navbake_overlay : Overlay {};
struct navbake_query : Query {};
struct navbake_follower : Follower {};

namespace {

// Arrays of these cross the boundary without a copy.
static_assert(sizeof(navbake_vec3) == sizeof(Vec3) && sizeof(navbake_box) == sizeof(Box));
static_assert(sizeof(navbake_reached) == sizeof(Reached) && offsetof(navbake_reached, cost) == offsetof(Reached, cost));
static_assert(NAVBAKE_SEARCHING == int(Status::searching));

Vec3 from_c(navbake_vec3 v) { return {v.x, v.y, v.z}; }
const Layer& from_c(const navbake_layer* layer) { return *reinterpret_cast<const Layer*>(layer); }
PathOptions from_c(const navbake_path_options* options) {
    if (options == nullptr) return {};
    return {options->snap > 0 ? std::optional(options->snap) : std::nullopt, options->partial, options->smooth};
}

double to_c(double value) { return value; }
double to_c(const NearestWall& wall) { return wall.distance; }
navbake_vec3 to_c(Vec3 v) { return {v.x, v.y, v.z}; }
navbake_vec3 to_c(const Place& place) { return to_c(place.point); }
navbake_hit to_c(const Hit& hit) { return {hit.fraction, to_c(hit.point), to_c(hit.normal)}; }
const navbake_layer* to_c(const Layer* layer) { return reinterpret_cast<const navbake_layer*>(layer); }
navbake_path to_c(const Path& path) {
    return {navbake_status(path.status), path.length, reinterpret_cast<const navbake_vec3*>(path.points.data()),
            path.points.size()};
}

template <class Answer, class Out>
bool give(const std::optional<Answer>& answer, Out* out) {
    if (answer) *out = to_c(*answer);
    return answer.has_value();
}

navbake_blob* refuse(const char* cause, const char** error) {
    if (error != nullptr) *error = cause;
    return nullptr;
}

navbake_blob* open(MappedFile file, std::span<const std::byte> bytes, bool trusted, const char** error) {
    Blob blob;
    const OpenError result = blob.open(bytes, trusted ? Checks::trusted : Checks::all);
    return result == OpenError::none ? new navbake_blob{std::move(file), std::move(blob)}
                                     : refuse(describe(result), error);
}

}  // namespace

navbake_blob* navbake_open_file(const char* path, bool trusted, const char** error) {
    MappedFile file(path);
    const std::span<const std::byte> bytes = file.bytes();
    if (bytes.empty()) return refuse("the file is missing, empty or unreadable; check its path", error);
    return open(std::move(file), bytes, trusted, error);
}

navbake_blob* navbake_open_memory(const void* bytes, size_t size, bool trusted, const char** error) {
    return open({}, {static_cast<const std::byte*>(bytes), size}, trusted, error);
}

void navbake_close(navbake_blob* blob) { delete blob; }

const navbake_layer* navbake_find_layer(const navbake_blob* blob, const char* name) {
    if (name != nullptr) return to_c(blob->blob.find_layer(name));
    return blob->blob.layers.empty() ? nullptr : to_c(blob->blob.layers.data());
}

navbake_overlay* navbake_overlay_create(const navbake_layer* base, const navbake_box* obstacles, size_t count,
                                        double radius) {
    return new navbake_overlay{{from_c(base), {reinterpret_cast<const Box*>(obstacles), count}, radius}};
}

void navbake_overlay_destroy(navbake_overlay* overlay) { delete overlay; }

const navbake_layer* navbake_overlay_layer(const navbake_overlay* overlay) { return to_c(&overlay->layer()); }

navbake_query* navbake_query_create(const navbake_layer* layer, size_t room) {
    return new navbake_query{Query(from_c(layer), room)};
}

void navbake_query_destroy(navbake_query* query) { delete query; }

void navbake_query_use(navbake_query* query, const navbake_layer* layer) { query->use(from_c(layer)); }

bool navbake_set_area_cost(navbake_query* query, const char* area, float cost) {
    return query->filter.set_area_cost(area, cost);
}

bool navbake_set_link_open(navbake_query* query, const char* link, bool open) {
    return query->filter.set_link_open(link, open);
}

navbake_path navbake_find_path(navbake_query* query, navbake_vec3 from, navbake_vec3 to,
                               const navbake_path_options* options) {
    return to_c(query->find_path(from_c(from), from_c(to), from_c(options)));
}

void navbake_begin_path(navbake_query* query, navbake_vec3 from, navbake_vec3 to, const navbake_path_options* options) {
    query->begin_path(from_c(from), from_c(to), from_c(options));
}

navbake_path navbake_continue_path(navbake_query* query, uint32_t budget) { return to_c(query->continue_path(budget)); }

const char* navbake_status_name(navbake_status status) { return name_of(Status(status)); }

bool navbake_connected(const navbake_query* query, navbake_vec3 a, navbake_vec3 b) {
    return query->connected(from_c(a), from_c(b));
}

bool navbake_reaches_directly(navbake_query* query, navbake_vec3 from, navbake_vec3 to) {
    return query->reaches_directly(from_c(from), from_c(to));
}

size_t navbake_flood(navbake_query* query, navbake_vec3 from, double limit, navbake_reached* reached, size_t room) {
    return query->flood(from_c(from), limit, {reinterpret_cast<Reached*>(reached), room}).size();
}

navbake_vec3 navbake_centre(const navbake_query* query, uint32_t region) { return to_c(query->centre(region)); }

bool navbake_locate(const navbake_query* query, navbake_vec3 p, uint32_t* region) {
    const std::optional<Place> place = query->locate(from_c(p));
    if (place) *region = place->region;
    return place.has_value();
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

navbake_follower* navbake_follower_create(navbake_vec3 position, double tolerance, double lead, uint32_t budget,
                                          const navbake_path_options* options) {
    return new navbake_follower{Follower(from_c(position), {tolerance, lead, budget, from_c(options)})};
}

void navbake_follower_destroy(navbake_follower* follower) { delete follower; }

navbake_status navbake_follower_update(navbake_follower* follower, navbake_query* query, navbake_vec3 target,
                                       double distance) {
    return navbake_status(follower->update(*query, from_c(target), distance));
}

void navbake_follower_reset(navbake_follower* follower, navbake_vec3 position) { follower->reset(from_c(position)); }

navbake_vec3 navbake_follower_position(const navbake_follower* follower) { return to_c(follower->position()); }
