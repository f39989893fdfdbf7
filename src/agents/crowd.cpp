#include "agents/crowd.hpp"

#include "agents/crowd/links.hpp"
#include "agents/crowd/state.hpp"

namespace navbake::agents {
namespace {

/// Seconds. An agent closes at most half of the gap to another in one step, so longer ones would slow a crowd.
constexpr double kLongestStep = 0.1;
/// Seconds to full speed, unless an acceleration is set.
constexpr double kStartingTime = 0.25;
/// The largest setting, and the longest call of `step` in seconds.
constexpr double kLargest = 1e6;
constexpr int kMostSlides = 4;

bool is_valid(const AgentSettings& settings, const CrowdSettings& crowd) {
    const auto is_size = [](double value) { return value >= 0 && value <= kLargest; };
    const auto is_limit = [](std::optional<double> value) { return !value || (*value > 0 && std::isfinite(*value)); };
    return is_size(settings.radius.value_or(0)) && is_size(settings.speed) && is_limit(settings.acceleration) &&
           is_limit(settings.turn_rate) && settings.filter < std::max<std::size_t>(crowd.filters, 1);
}

AgentSettings completed(AgentSettings settings, const Layer& layer) {
    settings.radius = settings.radius.value_or(layer.agent.radius);
    settings.acceleration = settings.acceleration.value_or(std::max(settings.speed, layer.agent.cell) / kStartingTime);
    return settings;
}

std::optional<Place> snapped(const Space& space, Vec3 position) {
    return runtime::locate(space.layer, space.layer.from_input(position), runtime::default_snap(space.layer));
}

}  // namespace

const char* name_of(AgentState state) {
    constexpr const char* kNames[] = {"idle",    "searching", "moving",  "at_link",
                                      "on_link", "arrived",   "no_path", "off_mesh"};
    return kNames[std::size_t(state)];
}

Crowd::Crowd(const world::Snapshot& snapshot, const CrowdSettings& settings)
    : state_(std::make_unique<State>(snapshot, snapshot.layer(), settings)) {}
Crowd::Crowd(const Layer& layer, const CrowdSettings& settings)
    : state_(std::make_unique<State>(std::nullopt, layer, settings)) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

// ---- The world

void Crowd::use(const world::Snapshot& snapshot) {
    const std::optional<world::Snapshot>& present = state_->spaces.snapshot();
    if (present && present->version() == snapshot.version() && &present->layer() == &snapshot.layer()) return;
    state_->use(snapshot, snapshot.layer());
}

void Crowd::use(const Layer& layer) { state_->use(std::nullopt, layer); }

runtime::Filter& Crowd::edit_filter(std::size_t index) {
    state_->has_edited_filter = true;
    return state_->planner.filter(index);
}

const runtime::Filter& Crowd::filter(std::size_t index) const { return state_->planner.filter(index); }

// ---- Agents

AgentId Crowd::add(Vec3 position, const AgentSettings& settings) {
    if (!is_finite(position) || !is_valid(settings, state_->settings)) return AgentId::none;
    const AgentSettings complete = completed(settings, state_->spaces.layer());
    const Space& space = state_->spaces.of(*complete.radius, position, position);
    const std::optional<Place> place = snapped(space, position);
    if (!place) return AgentId::none;

    const AgentId agent = state_->occupy(space);
    Member& member = *state_->find(agent);
    member.settings = complete;
    member.reach = complete.speed * state_->settings.horizon;
    seat(member, state_->navigation_of(member), *place);
    return agent;
}

bool Crowd::remove(AgentId agent) {
    if (state_->find(agent) == nullptr) return false;
    state_->vacate(agent);
    return true;
}

bool Crowd::configure(AgentId agent, const AgentSettings& settings) {
    Member* member = state_->find(agent);
    if (member == nullptr || !is_valid(settings, state_->settings)) return false;
    const AgentSettings complete = completed(settings, state_->spaces.layer());

    const Vec3 position = member->space->layer.to_input(member->position);
    const Space& space = complete.radius == member->settings.radius
                             ? *member->space
                             : state_->spaces.of(*complete.radius, position, position);
    if (&space != member->space && !snapped(space, position)) return false;

    const bool has_other_ways = &space != member->space || complete.filter != member->settings.filter;
    member->settings = complete;
    change_space(*member, space);
    if (has_other_ways) revalidate(*member, state_->navigation_of(*member));
    return true;
}

bool Crowd::set_target(AgentId agent, Vec3 target) {
    Member* member = state_->find(agent);
    if (member == nullptr || !is_finite(target)) return false;

    // Tilted parts have layers of their own, and the target may call for another.
    const Vec3 position = member->space->layer.to_input(member->position);
    const Space& space = state_->spaces.of(*member->settings.radius, position, target);
    if (&space != member->space && snapped(space, position)) {
        change_space(*member, space);
        revalidate(*member, state_->navigation_of(*member));
    }
    retarget(*member, state_->navigation_of(*member), target);
    return true;
}

bool Crowd::stop(AgentId agent) {
    Member* member = state_->find(agent);
    if (member == nullptr) return false;
    member->target.reset();
    member->need = Need::none;
    if (member->state == AgentState::off_mesh) return true;

    member->corridor.reset(state_->navigation_of(*member), member->corridor.place());
    if (!member->is_on_link()) member->state = AgentState::idle;
    return true;
}

bool Crowd::push(AgentId agent, Vec3 to) {
    Member* member = state_->find(agent);
    if (member == nullptr || !is_finite(to) || member->is_on_link() || member->state == AgentState::off_mesh)
        return false;

    const Navigation navigation = state_->navigation_of(*member);
    to = navigation.layer.from_input(to);
    for (int slides = 0; slides < kMostSlides; ++slides) {
        const runtime::Hit hit = member->corridor.move(navigation, to);
        if (hit.is_clear()) break;
        to += hit.normal * (tolerance::kSingle * navigation.layer.agent.cell - dot(to - hit.point, hit.normal));
    }

    member->position = member->corridor.place().point;
    member->progress.milestone = kHuge;
    if (member->target && !member->corridor.shorten(navigation)) member->ask(Need::urgent);
    return true;
}

bool Crowd::teleport(AgentId agent, Vec3 position) {
    Member* member = state_->find(agent);
    if (member == nullptr || !is_finite(position)) return false;
    const Space& space = state_->spaces.of(*member->settings.radius, position, member->target.value_or(position));
    const std::optional<Place> place = snapped(space, position);
    if (!place) return false;

    change_space(*member, space);
    seat(*member, state_->navigation_of(*member), *place);
    return true;
}

bool Crowd::finish_link(AgentId agent) {
    Member* member = state_->find(agent);
    if (member == nullptr || !member->is_on_link()) return false;
    land(*member);
    return true;
}

std::optional<AgentView> Crowd::view(AgentId agent) const {
    const Member* member = state_->find(agent);
    if (member == nullptr) return std::nullopt;

    const Layer& layer = member->space->layer;
    const bool has_corridor = member->target && member->state != AgentState::off_mesh;
    const Vec3 corner = has_corridor ? member->corridor.corner(state_->navigation_of(*member)).point : member->position;
    AgentView view{.state = member->state,
                   .position = layer.to_input(member->position),
                   .velocity = layer.to_input(member->velocity),
                   .heading = layer.to_input(member->heading),
                   .corner = layer.to_input(member->is_on_link() ? member->crossing.end : corner),
                   .remaining = has_corridor ? std::max(member->progress.remaining, 0.0) : 0};
    if (member->is_on_link())
        view.link = runtime::link_of(layer, member->crossing.join, member->crossing.start, member->crossing.end);
    return view;
}

std::optional<AgentSettings> Crowd::settings_of(AgentId agent) const {
    const Member* member = state_->find(agent);
    return member != nullptr ? std::optional(member->settings) : std::nullopt;
}

const Layer* Crowd::layer_of(AgentId agent) const {
    const Member* member = state_->find(agent);
    return member != nullptr ? &member->space->layer : nullptr;
}

// ---- Time

void Crowd::step(double seconds) {
    step(seconds, [](std::size_t count, Task task) {
        for (std::size_t index = 0; index < count; ++index) task(index);
    });
}

void Crowd::step(double seconds, TaskRunner run) {
    if (!(seconds >= tolerance::kArithmetic && seconds <= kLargest)) return;
    const int parts = std::max(ceil_to_int(seconds / kLongestStep - tolerance::kLooseRatio), 1);
    for (int part = 0; part < parts; ++part) state_->step(seconds / parts, run);
}

std::size_t Crowd::searches() const { return state_->planner.searches(); }

}  // namespace navbake::agents
