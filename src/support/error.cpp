#include "support/error.hpp"

#include <fmt/core.h>

namespace navbake {

std::string to_string(Vec3 point) {
    const auto tidy = [](double value) { return std::round(value * 1000) / 1000 + 0.0; };
    return fmt::format("{:.12g},{:.12g},{:.12g}", tidy(point.x), tidy(point.y), tidy(point.z));
}

}  // namespace navbake
