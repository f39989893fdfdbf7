#pragma once

#include "cli/command.hpp"

namespace navbake::cli {

/// Makes the flag take a number of mebibytes, or a number and K, M, G or T.
[[nodiscard]] Flag size_flag(Flag flag, std::optional<std::uint64_t>& bytes);

}  // namespace navbake::cli
