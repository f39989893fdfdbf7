#include "inspect/path_json.hpp"

#include <fmt/format.h>

namespace navbake::inspect {

std::string path_json(const runtime::Path& path, double micros, std::string_view why) {
    std::string points;
    for (const Vec3& p : path.points) points += fmt::format("{}[{},{},{}]", points.empty() ? "" : ",", p.x, p.y, p.z);
    return fmt::format(R"({{"status":"{}","length":{},"points":[{}],"micros":{:.2f}{}{}}})", name_of(path.status),
                       path.length, points, micros, why.empty() ? "" : R"(,"why":)", why);
}

}  // namespace navbake::inspect
