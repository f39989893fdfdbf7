#pragma once

#include <string>

#include "runtime/query.hpp"

namespace navbake::inspect {

/// A path as one line of JSON, with numbers that read back exactly. `why` is JSON too, or empty.
[[nodiscard]] std::string path_json(const runtime::Path& path, double micros, std::string_view why = {});

}  // namespace navbake::inspect
