#include <fmt/core.h>

#include "inspect/verify/verify.hpp"
#include "runtime/query.hpp"
#include "support/toml.hpp"

namespace navbake::inspect {
namespace {

void add_groups(const toml::table& table, std::vector<PointGroup>& groups) {
    PointGroup group;
    for (const auto& [key, value] : members_of(table)) {
        if (value->is_table()) {
            add_groups(*value->as_table(), groups);
        } else if (key == "layer" && value->is_string()) {
            group.layer = value->as_string()->get();
        } else if (const auto numbers = numbers_of(*value); numbers && numbers->size() == 3) {
            group.points.emplace_back(key, Vec3{(*numbers)[0], (*numbers)[1], (*numbers)[2]});
        } else {
            throw Error(Exit::bad_settings,
                        fmt::format("{}: '{}' is no point; write it as [x, y, z]", location_of(*value), key));
        }
    }
    if (!group.points.empty()) groups.push_back(std::move(group));
}

}  // namespace

std::vector<PointGroup> parse_point_groups(std::string_view text, const std::filesystem::path& file) {
    const toml::table root = parse_toml(text, file);
    std::vector<PointGroup> groups;
    add_groups(root, groups);
    if (groups.empty())
        throw Error(Exit::bad_settings, file.string() + ": names no points; add lines like spawn = [0, 0, 0]");
    for (PointGroup& group : groups) {
        if (group.layer.empty()) group.layer = root["layer"].value_or(std::string());
    }
    return groups;
}

Faults check_connections(const Layer& layer, const PointGroup& group) {
    using runtime::Status;
    runtime::Query query(layer);
    Faults faults;
    const auto need_path = [&](const auto& from, const auto& to, Vec3 position) {
        const Status status = query.find_path(from.second, to.second).status;
        if (status == Status::ok || status == Status::too_long) return true;
        faults.push_back({fmt::format("no path leads from '{}' to '{}'", from.first, to.first), position});
        return false;
    };

    const std::pair<std::string, Vec3>* hub = nullptr;
    for (const auto& point : group.points) {
        if (query.find_path(point.second, point.second).status == Status::off_mesh) {
            faults.push_back({fmt::format("'{}' is off the layer", point.first), point.second});
        } else if (hub == nullptr) {
            hub = &point;
        } else if (need_path(*hub, point, point.second)) {
            need_path(point, *hub, point.second);
        }
    }
    return faults;
}

}  // namespace navbake::inspect
