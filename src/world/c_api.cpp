#include "runtime/c_api/handles.hpp"
#include "world/navbake_world.h"
#include "world/world.hpp"

using namespace navbake;
using namespace navbake::runtime::c_api;
using namespace navbake::world;

struct navbake_world final : GameMemory, World {
    navbake_world(const navbake_allocator* allocator, const Layer& like)
        : GameMemory(allocator), World(like, {.memory = resource() != nullptr ? resource() : Settings{}.memory}) {}
};

namespace {

static_assert(sizeof(navbake_snapshot) == sizeof(Snapshot));
static_assert(alignof(navbake_snapshot) % alignof(Snapshot) == 0);
static_assert(NAVBAKE_CHANGED == int(Validity::changed) && NAVBAKE_PART_GONE == int(Validity::part_gone));

const Snapshot& held(const navbake_snapshot* snapshot) {
    return *std::launder(reinterpret_cast<const Snapshot*>(snapshot));
}

Transform transform_of(const navbake_pose* pose) {
    if (pose == nullptr) return {};
    const Vec3 axis{pose->rotation[0], pose->rotation[1], pose->rotation[2]};
    return Transform::translation(from_c(pose->position)) *
           (axis == Vec3{} ? Transform{} : Transform::quaternion(axis, pose->rotation[3]));
}

const char* or_empty(const char* text) { return text != nullptr ? text : ""; }

bool succeeded(Refusal refusal, const char** error) {
    if (refusal != Refusal::none && error != nullptr) *error = describe(refusal);
    return refusal == Refusal::none;
}

navbake_id id_of(const Added& added, const char** error) {
    return succeeded(added.refusal, error) ? navbake_id(added.id) : 0;
}

navbake_id add(navbake_world* world, Obstacle obstacle, const navbake_pose* pose, const navbake_marking* marking,
               const char** error) {
    if (marking != nullptr) {
        obstacle.area = or_empty(marking->area);
        obstacle.name = or_empty(marking->name);
    }
    return id_of(world->add(obstacle, transform_of(pose)), error);
}

}  // namespace

navbake_world* navbake_world_create(const navbake_layer* like, const navbake_allocator* allocator) {
    return create_handle<navbake_world>(allocator, from_c(like));
}

void navbake_world_destroy(navbake_world* world) { destroy_handle(world); }

navbake_id navbake_world_add_part(navbake_world* world, const navbake_blob* blob, const navbake_pose* pose,
                                  const char* name, const char** error) {
    return id_of(world->add({blob->self, &blob->blob}, transform_of(pose), or_empty(name)), error);
}

navbake_id navbake_world_add_box(navbake_world* world, navbake_box box, const navbake_pose* pose,
                                 const navbake_marking* marking, const char** error) {
    return add(world, Obstacle::box({from_c(box.lo), from_c(box.hi)}), pose, marking, error);
}

navbake_id navbake_world_add_cylinder(navbake_world* world, navbake_vec3 bottom, navbake_vec3 top, double radius,
                                      const navbake_pose* pose, const navbake_marking* marking, const char** error) {
    return add(world, Obstacle::cylinder(from_c(bottom), from_c(top), radius), pose, marking, error);
}

navbake_id navbake_world_add_hull(navbake_world* world, const navbake_vec3* points, size_t count,
                                  const navbake_pose* pose, const navbake_marking* marking, const char** error) {
    return add(world, Obstacle::hull({reinterpret_cast<const Vec3*>(points), count}), pose, marking, error);
}

bool navbake_world_move(navbake_world* world, navbake_id id, const navbake_pose* pose, const char** error) {
    return succeeded(world->move(Id{id}, transform_of(pose)), error);
}

bool navbake_world_remove(navbake_world* world, navbake_id id) { return world->remove(Id{id}) == Refusal::none; }

bool navbake_world_update(navbake_world* world, size_t steps) { return world->update(steps); }

bool navbake_blob_in_use(const navbake_blob* blob) { return blob->self.use_count() > 1; }

void navbake_snapshot_take(const navbake_world* world, navbake_snapshot* snapshot) {
    std::construct_at(reinterpret_cast<Snapshot*>(snapshot), world->snapshot());
}

void navbake_snapshot_release(navbake_snapshot* snapshot) { std::destroy_at(&held(snapshot)); }

uint64_t navbake_snapshot_version(const navbake_snapshot* snapshot) { return held(snapshot).version(); }

const navbake_layer* navbake_snapshot_layer(const navbake_snapshot* snapshot) { return to_c(&held(snapshot).layer()); }

const navbake_layer* navbake_snapshot_layer_for(const navbake_snapshot* snapshot, navbake_vec3 from, navbake_vec3 to) {
    return to_c(&held(snapshot).layer_for(from_c(from), from_c(to)));
}

navbake_reference navbake_snapshot_reference(const navbake_snapshot* snapshot, const navbake_layer* layer,
                                             uint32_t region) {
    const Reference reference = held(snapshot).reference(from_c(layer), region);
    return {reference.region, reference.stamp, navbake_id(reference.part)};
}

navbake_validity navbake_snapshot_check(const navbake_snapshot* snapshot, navbake_reference reference) {
    return navbake_validity(held(snapshot).check({reference.region, reference.stamp, Id{reference.part}}));
}
