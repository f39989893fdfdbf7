#pragma once

#include <optional>

namespace navbake::platform {

/// The columns of the terminal that standard error goes to. Nothing unless that understands control codes.
[[nodiscard]] std::optional<int> terminal_width();

/// From now on, a reader that closes standard output ends the program, with success.
void end_when_output_closes();

}  // namespace navbake::platform
