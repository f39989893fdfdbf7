#pragma once
// How navbake writes JSON. A source that builds a document includes <nlohmann/json.hpp> as well.

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "geometry/box.hpp"

namespace navbake {

/// Keeps members in the order that they were added.
using Json = nlohmann::ordered_json;

/// `[x, y, z]`.
void to_json(Json& json, const Vec3& point);
/// The lowest corner and the highest.
void to_json(Json& json, const Box& box);

/// Without a final newline; on one line unless `indented`. Whole numbers have no `.0`, and bytes that are not UTF-8
/// become U+FFFD.
[[nodiscard]] std::string json_text(Json json, bool indented = false);

}  // namespace navbake
