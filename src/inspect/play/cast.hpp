#pragma once

#include <map>

#include "agents/formation.hpp"
#include "inspect/play/script_line.hpp"

namespace navbake::inspect {

/// The agents and formations of a script. Each operation throws an `Error` before it changes anything.
class Cast {
public:
    /// Takes the settings of `filter`. With `is_recorded` it keeps every step.
    Cast(const world::Snapshot& snapshot, const runtime::Filter& filter, bool is_recorded);

    [[nodiscard]] bool has(const std::string& id) const { return agents_.contains(id) || groups_.contains(id); }
    [[nodiscard]] agents::Crowd& crowd() { return crowd_; }

    /// Adds an agent, or changes one.
    void agent(const ScriptLine& line);
    /// Forms a formation, or gives one another target.
    void formation(const ScriptLine& line);
    /// Both take a line whose id it `has`.
    void move(const ScriptLine& line);
    void remove(const ScriptLine& line);

    void step(double seconds);
    /// The keys `agents` and `states`, each with a comma after it.
    [[nodiscard]] std::string agents_json() const;
    /// Rows of CSV, without a heading.
    [[nodiscard]] const std::string& recording() const { return recording_; }

private:
    struct Group {
        std::vector<agents::AgentId> members;
        std::unique_ptr<agents::Formation> formation;
    };

    [[nodiscard]] agents::AgentId known(const std::string& id) const;
    /// Ends the formation that the agent is in.
    void disband(agents::AgentId agent);
    void record();

    agents::Crowd crowd_;
    std::map<std::string, agents::AgentId> agents_;
    std::map<std::string, Group> groups_;

    bool is_recorded_;
    double time_ = 0;
    std::string recording_;
};

}  // namespace navbake::inspect
