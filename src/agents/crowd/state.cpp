#include "agents/crowd/state.hpp"

namespace navbake::agents {
namespace {

/// The most regions that a move, a shortcut or a straight line to a target crosses.
constexpr std::size_t kProbeRoom = 512;
/// Above the stamps of a live layer, so that an agent that changes its size mistakes no region for another.
constexpr std::uint32_t kFirstGeneration = 1U << 31;
/// Seconds.
constexpr double kGroundPatience = 2;

std::uint32_t slot_of(AgentId agent) { return std::uint32_t(agent); }

}  // namespace

Crowd::State::State(std::optional<world::Snapshot> snapshot, const Layer& layer, const CrowdSettings& crowd_settings)
    : settings(crowd_settings),
      spaces(std::move(snapshot), layer, kFirstGeneration, settings.memory),
      planner(spaces.layer(), settings),
      members_(settings.memory),
      vacant_(settings.memory),
      probes_(settings.memory),
      bodies_(settings.memory),
      body_indices_(settings.memory),
      hash_(settings.memory) {
    probes_.reserve(std::max<std::size_t>(settings.tasks, 1));
    while (probes_.size() < probes_.capacity()) probes_.emplace_back(spaces.layer(), kProbeRoom, settings.memory);
}

Member* Crowd::State::find(AgentId agent) {
    if (slot_of(agent) >= members_.size()) return nullptr;
    Member& member = members_[slot_of(agent)];
    return member.space != nullptr && member.serial == std::uint64_t(agent) >> 32 ? &member : nullptr;
}

AgentId Crowd::State::occupy(const Space& space) {
    if (vacant_.empty()) {
        vacant_.push_back(std::uint32_t(members_.size()));
        members_.push_back({.corridor = Corridor(settings.corridor_room, settings.memory)});
        bodies_.reserve(members_.capacity());
        body_indices_.reserve(members_.capacity());
        hash_.reserve(members_.capacity());
        planner.reserve(members_.capacity());
    }

    const std::uint32_t slot = vacant_.back();
    vacant_.pop_back();
    Member& member = members_[slot];
    member.space = &space;
    // Agents take turns at their upkeep.
    constexpr std::uint32_t kTurns = 32;
    member.until_upkeep = kUpkeepPeriod * (slot % kTurns) / kTurns;
    return AgentId{std::uint64_t{++member.serial} << 32 | slot};
}

void Crowd::State::vacate(AgentId agent) {
    Member& member = members_[slot_of(agent)];
    member = {.serial = member.serial, .corridor = std::move(member.corridor)};
    vacant_.push_back(slot_of(agent));
}

Navigation Crowd::State::navigation_of(const Member& member, std::size_t task) {
    const Space& space = *member.space;
    probes_[task].use(space.layer);
    return {space.layer, planner.filter(member.settings.filter), probes_[task], space.generation};
}

void Crowd::State::use(std::optional<world::Snapshot> snapshot, const Layer& layer) {
    // The members' old spaces are read until each has moved to its new one.
    const Spaces before = std::exchange(spaces, {std::move(snapshot), layer, spaces.generation(), settings.memory});
    planner.use(spaces.layer());
    has_edited_filter = false;

    for (Member& member : members_) {
        if (member.space == nullptr) continue;
        const Vec3 position = member.space->layer.to_input(member.position);
        change_space(member, spaces.of(*member.settings.radius, position, member.target.value_or(position)));
        revalidate(member, navigation_of(member));
    }
}

void Crowd::State::gather(const StepContext& context) {
    bodies_.clear();
    body_indices_.assign(members_.size(), kNoBody);
    double ranges = 0;
    for (std::uint32_t index = 0; index < members_.size(); ++index) {
        const Member& member = members_[index];
        if (member.space == nullptr || member.state == AgentState::off_mesh) continue;
        if (member.need != Need::none) planner.enqueue(member, index);
        if (!member.settings.is_solid) continue;

        body_indices_[index] = std::uint32_t(bodies_.size());
        bodies_.push_back(body_of(member, index, context));
        ranges += member.reach + 2 * bodies_.back().radius;
    }

    const Layer& layer = spaces.layer();
    const double cell = std::max(ranges / double(std::max<std::size_t>(bodies_.size(), 1)), layer.agent.cell);
    hash_.build(bodies_, cell, layer.kind == LayerKind::walk ? std::optional(layer.agent.height) : std::nullopt);
}

void Crowd::State::step(double seconds, TaskRunner run) {
    if (std::exchange(has_edited_filter, false)) {
        planner.use(spaces.layer());
        for (Member& member : members_) {
            if (member.space != nullptr) revalidate(member, navigation_of(member));
        }
    }

    const double patience =
        settings.patience.value_or(spaces.layer().kind == LayerKind::walk ? kGroundPatience : kHuge);
    const StepContext context{.hash = hash_, .seconds = seconds, .horizon = settings.horizon, .patience = patience};
    gather(context);
    planner.run(members_);

    // A filter works this out when it is first asked, which the tasks must not do at once.
    for (std::size_t i = 0; i < std::max<std::size_t>(settings.filters, 1); ++i)
        std::ignore = planner.filter(i).lowest_cost();
    const std::size_t tasks = probes_.size();
    run(tasks, [&](std::size_t task) {
        for (std::size_t i = members_.size() * task / tasks; i < members_.size() * (task + 1) / tasks; ++i) {
            Member& member = members_[i];
            const Body* body = body_indices_[i] != kNoBody ? &bodies_[body_indices_[i]] : nullptr;
            if (member.space != nullptr) advance(member, body, navigation_of(member, task), context);
        }
    });
}

}  // namespace navbake::agents
