#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace navbake::inspect {

/// Drives one `World` by the lines of a script, through the public runtime. docs/world.md and docs/agents.md have the
/// operations.
class Player {
public:
    /// Blobs are named from `folder`. An empty `layer` is the first layer of the first blob.
    Player(std::filesystem::path folder, std::string layer, bool is_recorded = false);
    ~Player();

    /// One line of JSON. A line that fails changes nothing, and its answer names `number` as the line.
    [[nodiscard]] std::string answer(std::string_view line, std::size_t number);

    /// CSV with a row for each agent after each step, if it `is_recorded`.
    [[nodiscard]] std::string recording() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace navbake::inspect
