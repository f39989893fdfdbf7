#include "inspect/path_json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "runtime/crossings.hpp"
#include "support/json.hpp"

namespace navbake::inspect {
namespace {

void append(std::string& list, std::string_view item) {
    if (!list.empty()) list += ',';
    list += item;
}

std::string area_json(const format::Layer& layer, std::uint8_t area) {
    return json_text(area < layer.areas.size() ? layer.areas[area].name : std::string_view());
}

std::string links_json(const runtime::Query& query, const runtime::Path& path) {
    std::string links;
    for_each_link(query, path, [&](const runtime::PathLink& link) {
        const std::string name = link.name.empty() ? "" : R"("name":)" + json_text(link.name) + ",";
        append(links, fmt::format(R"({{"kind":"{}",{}"area":{},"from":{},"to":{}}})", name_of(link.kind), name,
                                  area_json(query.layer(), link.area), point_json(link.from), point_json(link.to)));
    });
    return links;
}

std::string stretches_json(const runtime::Query& query, const runtime::Path& path) {
    std::string stretches;
    for_each_stretch(query, path, [&](const runtime::Stretch& stretch) {
        append(stretches,
               fmt::format(R"({{"area":{},"from":{},"to":{},"length":{}}})", area_json(query.layer(), stretch.area),
                           point_json(stretch.from), point_json(stretch.to), stretch.length));
    });
    return stretches;
}

}  // namespace

std::string point_json(Vec3 point) { return fmt::format("[{},{},{}]", point.x, point.y, point.z); }

std::string path_json(const runtime::Query& query, const runtime::Path& path, double micros, std::string_view why) {
    std::string points;
    for (const Vec3& point : path.points) append(points, point_json(point));
    return fmt::format(
        R"({{"status":"{}","length":{},"points":[{}],"links":[{}],"stretches":[{}],"micros":{:.2f}{}{}}})",
        name_of(path.status), path.length, points, links_json(query, path), stretches_json(query, path), micros,
        why.empty() ? "" : R"(,"why":)", why);
}

}  // namespace navbake::inspect
