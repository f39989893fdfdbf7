#pragma once

#include <cstddef>

namespace navbake::test {

/// How often this thread has called `operator new`.
[[nodiscard]] std::size_t allocations();

}  // namespace navbake::test
