#include "agents/formation.hpp"
#include "agents/navbake_agents.h"
#include "runtime/c_api/crossings.hpp"

using namespace navbake;
using namespace navbake::agents;
using namespace navbake::runtime::c_api;

namespace {

static_assert(NAVBAKE_AGENT_OFF_MESH == int(AgentState::off_mesh) && NAVBAKE_AGENT_AT_LINK == int(AgentState::at_link));
static_assert(sizeof(navbake_slot) == sizeof(Slot) && offsetof(navbake_slot, behind) == offsetof(Slot, behind));

template <class Value, class Field>
void set_unless_zero(Field& field, Value value) {
    if (value != 0) field = value;
}

CrowdSettings crowd_settings(const navbake_crowd_settings& given, std::pmr::memory_resource* memory) {
    CrowdSettings settings{.memory = memory};
    set_unless_zero(settings.budget, given.budget);
    set_unless_zero(settings.nodes, given.nodes);
    set_unless_zero(settings.path_room, given.path_room);
    set_unless_zero(settings.corridor_room, given.corridor_room);
    set_unless_zero(settings.filters, given.filters);
    set_unless_zero(settings.tasks, given.tasks);
    set_unless_zero(settings.horizon, given.horizon);
    set_unless_zero(settings.patience, given.patience);
    return settings;
}

AgentSettings agent_settings(const navbake_agent_settings* given) {
    if (given == nullptr) return {};
    AgentSettings settings{.priority = given->priority,
                           .filter = given->filter,
                           .crosses_links = given->crosses_links,
                           .is_solid = !given->passes_through};
    set_unless_zero(settings.radius, given->radius);
    set_unless_zero(settings.speed, given->speed);
    set_unless_zero(settings.acceleration, given->acceleration);
    set_unless_zero(settings.turn_rate, given->turn_rate);
    return settings;
}

const world::Snapshot& held(const navbake_snapshot* snapshot) {
    return *std::launder(reinterpret_cast<const world::Snapshot*>(snapshot));
}

}  // namespace

struct navbake_crowd final : GameMemory, Crowd {
    /// `source` is a snapshot or a layer.
    template <class Source>
    navbake_crowd(const navbake_allocator* functions, const Source& source, const navbake_crowd_settings& settings)
        : GameMemory(functions),
          Crowd(source, crowd_settings(settings, resource())),
          allocator(functions != nullptr ? *functions : navbake_allocator{}),
          filters(std::max<size_t>(settings.filters, 1)) {}

    navbake_allocator allocator;
    size_t filters;
};

struct navbake_formation final : GameMemory, Formation {
    navbake_formation(const navbake_allocator* functions, Crowd* crowd, std::span<const Slot> slots)
        : GameMemory(functions), Formation(*crowd, slots, resource()) {}
};

// ---- Crowds

navbake_crowd* navbake_crowd_create(const navbake_snapshot* snapshot, const navbake_crowd_settings* settings) {
    const navbake_crowd_settings given = settings != nullptr ? *settings : navbake_crowd_settings{};
    return create_handle<navbake_crowd>(given.allocator, held(snapshot), given);
}

navbake_crowd* navbake_crowd_create_on_layer(const navbake_layer* layer, const navbake_crowd_settings* settings) {
    const navbake_crowd_settings given = settings != nullptr ? *settings : navbake_crowd_settings{};
    return create_handle<navbake_crowd>(given.allocator, from_c(layer), given);
}

void navbake_crowd_destroy(navbake_crowd* crowd) { destroy_handle(crowd); }
void navbake_crowd_use(navbake_crowd* crowd, const navbake_snapshot* snapshot) { crowd->use(held(snapshot)); }
void navbake_crowd_use_layer(navbake_crowd* crowd, const navbake_layer* layer) { crowd->use(from_c(layer)); }

bool navbake_crowd_set_filter(navbake_crowd* crowd, size_t index, const navbake_query* source) {
    if (index >= crowd->filters) return false;
    crowd->edit_filter(index) = source->filter;
    return true;
}

void navbake_crowd_step(navbake_crowd* crowd, double seconds, navbake_task_runner run, void* user) {
    if (run == nullptr) return crowd->step(seconds);
    crowd->step(seconds, [&](size_t count, Crowd::Task task) {
        const auto call = [](void* work, size_t index) { (*static_cast<Crowd::Task*>(work))(index); };
        run(user, count, call, &task);
    });
}

size_t navbake_crowd_searches(const navbake_crowd* crowd) { return crowd->searches(); }

// ---- Agents

navbake_agent_id navbake_crowd_add(navbake_crowd* crowd, navbake_vec3 position,
                                   const navbake_agent_settings* settings) {
    return navbake_agent_id(crowd->add(from_c(position), agent_settings(settings)));
}

bool navbake_crowd_remove(navbake_crowd* crowd, navbake_agent_id agent) { return crowd->remove(AgentId{agent}); }

bool navbake_crowd_configure(navbake_crowd* crowd, navbake_agent_id agent, const navbake_agent_settings* settings) {
    return crowd->configure(AgentId{agent}, agent_settings(settings));
}

bool navbake_crowd_set_target(navbake_crowd* crowd, navbake_agent_id agent, navbake_vec3 target) {
    return crowd->set_target(AgentId{agent}, from_c(target));
}

bool navbake_crowd_stop(navbake_crowd* crowd, navbake_agent_id agent) { return crowd->stop(AgentId{agent}); }

bool navbake_crowd_push(navbake_crowd* crowd, navbake_agent_id agent, navbake_vec3 to) {
    return crowd->push(AgentId{agent}, from_c(to));
}

bool navbake_crowd_teleport(navbake_crowd* crowd, navbake_agent_id agent, navbake_vec3 position) {
    return crowd->teleport(AgentId{agent}, from_c(position));
}

bool navbake_crowd_finish_link(navbake_crowd* crowd, navbake_agent_id agent) {
    return crowd->finish_link(AgentId{agent});
}

bool navbake_crowd_view(const navbake_crowd* crowd, navbake_agent_id agent, navbake_agent_view* view) {
    const std::optional<AgentView> found = crowd->view(AgentId{agent});
    if (!found) return false;
    *view = {.state = navbake_agent_state(found->state),
             .position = to_c(found->position),
             .velocity = to_c(found->velocity),
             .heading = to_c(found->heading),
             .corner = to_c(found->corner),
             .remaining = found->remaining,
             .link = found->link ? to_c(*found->link) : navbake_link{}};
    return true;
}

const char* navbake_agent_state_name(navbake_agent_state state) { return name_of(AgentState(state)); }

// ---- Formations

size_t navbake_slots_in_rows(const navbake_crowd* crowd, const navbake_agent_id* agents, size_t count,
                             navbake_vec3 target, size_t columns, double spacing, navbake_slot* slots) {
    std::vector<AgentId> ids(count);
    std::transform(agents, agents + count, ids.begin(), [](navbake_agent_id id) { return AgentId{id}; });
    const std::vector<Slot> rows = slots_in_rows(*crowd, ids, from_c(target), columns, spacing);
    std::ranges::transform(rows, slots, [](const Slot& slot) { return std::bit_cast<navbake_slot>(slot); });
    return rows.size();
}

navbake_formation* navbake_formation_create(navbake_crowd* crowd, const navbake_slot* slots, size_t count) {
    return create_handle<navbake_formation>(&crowd->allocator, crowd,
                                            std::span(reinterpret_cast<const Slot*>(slots), count));
}

void navbake_formation_destroy(navbake_formation* formation) { destroy_handle(formation); }

bool navbake_formation_set_target(navbake_formation* formation, navbake_vec3 target) {
    return formation->set_target(from_c(target));
}

void navbake_formation_update(navbake_formation* formation, double seconds) { formation->update(seconds); }

navbake_agent_state navbake_formation_state(const navbake_formation* formation) {
    return navbake_agent_state(formation->state());
}
