#include "scene/limits.hpp"

#include <fmt/core.h>

#include "support/error.hpp"

namespace navbake::scene {

void Limit::refuse(std::uint64_t count) const {
    throw Error(Exit::limit_passed, fmt::format("{} {} pass the limit of {}; {}", count, what, most, mend));
}

}  // namespace navbake::scene
