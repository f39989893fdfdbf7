#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "geometry/vec.hpp"

namespace navbake {

/// The exit codes of the command line.
enum class Exit {
    done = 0,
    answer_is_no = 1,
    bad_settings = 2,
    bad_input = 3,
    nothing_navigable = 4,
    limit_passed = 4,
    cannot_write = 5,
};

/// The one exception that the baker throws. Its text names the cause and the mend. Code that knows the file names it.
class Error : public std::runtime_error {
public:
    Error(Exit code, const std::string& message) : std::runtime_error(message), code_(code) {}
    [[nodiscard]] Exit code() const { return code_; }

private:
    Exit code_;
};

struct Warning {
    std::string message;
    /// Where to look. It is printed after the message.
    std::optional<Vec3> position;
};

using Warnings = std::vector<Warning>;

/// A point as the command line takes it, to the millimetre: `1.5,0,-2`.
[[nodiscard]] std::string to_string(Vec3 point);

}  // namespace navbake
