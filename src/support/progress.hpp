#pragma once

#include <functional>

namespace navbake {

/// Told what share of a stage is done, from 0 to 1. It may be called from any thread, and may be empty.
using Progress = std::function<void(double)>;

}  // namespace navbake
