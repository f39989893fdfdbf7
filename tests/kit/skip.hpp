#pragma once

#include <string>

namespace navbake::test {

/// Ends the running test case as skipped. CTest shows it so, and counts it neither as passed nor as failed.
[[noreturn]] void skip(const std::string& reason);

}  // namespace navbake::test
