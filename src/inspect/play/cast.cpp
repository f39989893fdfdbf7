#include "inspect/play/cast.hpp"

#include <fmt/format.h>

#include "inspect/path_json.hpp"
#include "support/error.hpp"
#include "support/wording.hpp"

namespace navbake::inspect {
namespace {

using agents::AgentId, agents::AgentSettings;

/// A script has no frame rate to keep, so its agents get their paths at once.
const agents::CrowdSettings kCrowdSettings{.budget = 1U << 18, .nodes = 1U << 19, .path_room = 1U << 15, .tasks = 1};
/// Seconds: the most that formations go without an update.
constexpr double kLongestPart = 0.1;
constexpr double kLargestSetting = 1e6, kSmallestLimit = 1e-6;
/// In radii of the widest agent.
constexpr double kDefaultSpacing = 3;

[[noreturn]] void fail_off_mesh(const std::string& id, Vec3 position) {
    fail_line(fmt::format("the agent {} finds no navigable space of its size near {}; give a position on the mesh",
                          in_quotes(id), point_json(position)));
}

AgentSettings settings_of(const ScriptLine& line, AgentSettings settings) {
    if (line.has("radius")) settings.radius = line.number("radius", 0, kLargestSetting);
    if (line.has("speed")) {
        const double speed = line.number("speed", 0, kLargestSetting);
        if (speed != settings.speed) settings.acceleration.reset();
        settings.speed = speed;
    }
    if (line.has("acceleration")) settings.acceleration = line.number("acceleration", kSmallestLimit, kLargestSetting);
    if (line.has("turn_rate")) settings.turn_rate = line.number("turn_rate", kSmallestLimit, kLargestSetting);
    if (line.has("priority")) settings.priority = std::uint8_t(line.whole_number("priority", 0, UINT8_MAX));
    return settings;
}

std::string csv_field(const std::string& text) {
    if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
    std::string field = "\"";
    for (const char c : text) field.append(c == '"' ? 2 : 1, c);
    return field + '"';
}

}  // namespace

Cast::Cast(const world::Snapshot& snapshot, const runtime::Filter& filter, bool is_recorded)
    : crowd_(snapshot, kCrowdSettings), is_recorded_(is_recorded) {
    crowd_.edit_filter() = filter;
}

AgentId Cast::known(const std::string& id) const {
    const auto found = agents_.find(id);
    if (found == agents_.end()) fail_line(fmt::format("no agent has the id {}; add it first", in_quotes(id)));
    return found->second;
}

void Cast::disband(AgentId agent) {
    std::erase_if(groups_, [&](const auto& entry) { return std::ranges::count(entry.second.members, agent) > 0; });
}

void Cast::agent(const ScriptLine& line) {
    line.allow({"id", "position", "target", "speed", "radius", "acceleration", "turn_rate", "priority"});
    const std::string id = line.text("id");
    const std::optional<Vec3> target = line.has("target") ? std::optional(line.point("target")) : std::nullopt;

    if (!has(id)) {
        const AgentId added = crowd_.add(line.point("position"), settings_of(line, {.crosses_links = true}));
        if (added == AgentId::none) fail_off_mesh(id, line.point("position"));
        agents_.emplace(id, added);
    } else if (line.has("position")) {
        fail_line(fmt::format(R"(the id {} is in use; leave out "position" to change that agent, or move it)",
                              in_quotes(id)));
    } else if (!crowd_.configure(known(id), settings_of(line, *crowd_.settings_of(known(id))))) {
        fail_off_mesh(id, crowd_.view(known(id))->position);
    }

    if (!target) return;
    disband(known(id));
    crowd_.set_target(known(id), *target);
}

void Cast::formation(const ScriptLine& line) {
    line.allow({"id", "agents", "target", "columns", "spacing"});
    const std::string id = line.text("id");
    const Vec3 target = line.point("target");
    if (groups_.contains(id) && !line.has("agents") && !line.has("columns") && !line.has("spacing")) {
        groups_.at(id).formation->set_target(target);
        return;
    }
    if (has(id)) fail_line(fmt::format("the id {} is in use; remove that one, or give only a target", in_quotes(id)));

    Group group;
    double widest = 0;
    for (const std::string& name : line.texts("agents")) {
        const AgentId member = known(name);
        if (std::ranges::count(group.members, member) > 0) line.refuse("agents", "a list that names each agent once");
        group.members.push_back(member);
        widest = std::max({widest, *crowd_.settings_of(member)->radius, crowd_.layer_of(member)->agent.cell / 2});
    }
    const auto count = double(group.members.size());
    const int columns =
        line.has("columns") ? line.whole_number("columns", 1, UINT16_MAX) : ceil_to_int(std::sqrt(count));
    const double spacing =
        line.has("spacing") ? line.number("spacing", kSmallestLimit, kLargestSetting) : kDefaultSpacing * widest;

    group.formation =
        std::make_unique<agents::Formation>(crowd_, slots_in_rows(crowd_, group.members, target, columns, spacing));
    if (!group.formation->set_target(target))
        fail_line(fmt::format("the front of the formation {} is off the mesh; move its agents first", in_quotes(id)));
    for (const AgentId member : group.members) disband(member);
    groups_.emplace(id, std::move(group));
}

void Cast::move(const ScriptLine& line) {
    line.allow({"id", "position"});
    if (!crowd_.teleport(known(line.text("id")), line.point("position")))
        fail_off_mesh(line.text("id"), line.point("position"));
}

void Cast::remove(const ScriptLine& line) {
    line.allow({"id"});
    if (groups_.erase(line.text("id")) > 0) return;
    crowd_.remove(known(line.text("id")));
    agents_.erase(line.text("id"));
}

void Cast::step(double seconds) {
    const int parts = std::max(ceil_to_int(seconds / kLongestPart - tolerance::kLooseRatio), 1);
    for (int part = 0; part < parts; ++part) {
        for (const auto& [id, group] : groups_) group.formation->update(seconds / parts);
        crowd_.step(seconds / parts);
    }
    time_ += seconds;
    if (is_recorded_) record();
}

void Cast::record() {
    for (const auto& [id, agent] : agents_) {
        const agents::AgentView view = *crowd_.view(agent);
        recording_ += fmt::format("{:.9g},{},{},{},{},{}\n", time_, csv_field(id), view.position.x, view.position.y,
                                  view.position.z, name_of(view.state));
    }
}

std::string Cast::agents_json() const {
    std::string positions, states;
    for (const auto& [id, agent] : agents_) {
        const agents::AgentView view = *crowd_.view(agent);
        const std::string key = (positions.empty() ? "" : ",") + json_text(id);
        positions += fmt::format("{}:{}", key, point_json(view.position));
        states += fmt::format(R"({}:"{}")", key, name_of(view.state));
    }
    return fmt::format(R"("agents":{{{}}},"states":{{{}}},)", positions, states);
}

}  // namespace navbake::inspect
