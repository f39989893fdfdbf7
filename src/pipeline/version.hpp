#pragma once

namespace navbake::pipeline {

/// The release, then a hash of the sources, compiler and libraries of this build: `0.1.0+3fa9c01b77de`.
[[nodiscard]] const char* version();

}  // namespace navbake::pipeline
