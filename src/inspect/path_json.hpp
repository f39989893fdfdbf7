#pragma once

#include <string>

#include "runtime/query.hpp"

namespace navbake::inspect {

/// A point as JSON, with numbers that read back exactly.
[[nodiscard]] std::string point_json(Vec3 point);

/// The query's latest path as one line of JSON. `why` is JSON too, or empty.
[[nodiscard]] std::string path_json(const runtime::Query& query, const runtime::Path& path, double micros,
                                    std::string_view why = {});

}  // namespace navbake::inspect
