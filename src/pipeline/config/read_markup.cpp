#include "pipeline/config/read_markup.hpp"

#include <fmt/core.h>

#include "pipeline/config/read_value.hpp"
#include "pipeline/config/section.hpp"
#include "scene/area_types.hpp"
#include "support/text.hpp"
#include "support/wording.hpp"

namespace navbake::pipeline {
namespace {

constexpr std::string_view kVolumeKeys[] = {"name", "area",     "blocked", "box",   "position",
                                            "size", "rotation", "cost",    "agents"};
constexpr std::string_view kLinkKeys[] = {"name", "from", "to", "one-way", "one_way", "area", "cost", "agents"};

Section section_of(const toml::table& table, std::string_view kind, std::span<const std::string_view> keys) {
    const std::string name = table["name"].value_or(std::string());
    Section section{table, name.empty() ? std::string(kind) : fmt::format("{} {}", kind, in_quotes(name))};
    section.check_keys(keys);
    return section;
}

std::optional<double> cost_of(const Section& section) {
    const toml::node* given = section.table.get("cost");
    if (given == nullptr) return std::nullopt;
    const Setting& range = *find_setting("cost");
    const double cost = given->is_number() ? given->value_or(0.0) : 0;
    if (cost >= range.least && cost <= range.most) return cost;
    section.fail(
        "cost", fmt::format("cost must be a number from {} to {}, not {}", range.least, range.most, toml_text(*given)));
}

MarkupEntry entry_of(const Section& section, const std::string& agent) {
    MarkupEntry entry{.name = lower_case(section.text("name")),
                      .area = lower_case(section.text("area")),
                      .cost = cost_of(section),
                      .agents = section.texts("agents"),
                      .origin = location_of(section.table)};
    if (entry.name.find('/') != std::string::npos)
        section.fail("name", "a slash ends the name of a part; use another character");
    if (!entry.area.empty() && !is_plain_name(entry.area))
        section.fail("area", "an area type has only letters, digits, _ and -");
    for (const auto& [key, value] : section.table) {
        if (key != "agents") entry.text += fmt::format("{} = {}\n", key.str(), toml_text(value));
    }

    if (section.table.contains("agents") && (entry.agents.empty() || !agent.empty()))
        section.fail("agents", "agents must name one or more, and has no place within an agent; remove it");
    if (!agent.empty()) entry.agents = {agent};
    std::string names;
    for (const std::string& name : entry.agents) names += (names.empty() ? "" : ", ") + in_quotes(name);
    if (!names.empty()) entry.text += fmt::format("agents = [{}]\n", names);
    return entry;
}

Box box_of(const Section& section) {
    const toml::table& table = section.table;
    if (table.contains("box") == table.contains("size") || table.contains("size") != table.contains("position"))
        section.fail("box", "it needs either box = [[x, y, z], [x, y, z]], or a position and a size");
    if (!table.contains("box")) {
        const Vec3 half = abs(section.point("size")) / 2;
        return {section.point("position") - half, section.point("position") + half};
    }
    const std::vector<Vec3> corners = points_of(*table.get("box")).value_or(std::vector<Vec3>());
    if (corners.size() != 2)
        section.fail("box",
                     "box must be two corners, each x,y,z within 1e9 of zero, not " + toml_text(*table.get("box")));
    return {min(corners[0], corners[1]), max(corners[0], corners[1])};
}

MarkupVolume volume_of(const toml::table& table, const std::string& agent) {
    const Section section = section_of(table, "volume", kVolumeKeys);
    MarkupVolume volume{entry_of(section, agent), box_of(section), section.rotation()};
    const Vec3 size = volume.box.size();
    if (size.x * size.y + size.y * size.z + size.z * size.x == 0)
        section.fail("box", "it is a line or a point; give it a size along two axes at least");

    if (section.is_on("blocked")) {
        if (!volume.area.empty() || volume.cost)
            section.fail("blocked", "no agent enters a blocked volume; remove this, or its area and cost");
        return volume;
    }
    if (volume.area.empty()) volume.area = scene::type_named_by(volume.name);
    if (volume.area.empty()) section.fail("area", R"(it needs a type, such as area = "water", or blocked = true)");
    if (volume.name.empty()) volume.name = volume.area;
    return volume;
}

MarkupLink link_of(const toml::table& table, const std::string& agent) {
    const Section section = section_of(table, "link", kLinkKeys);
    MarkupLink link{entry_of(section, agent), section.point("from"), section.point("to"),
                    section.is_on("one-way") || section.is_on("one_way")};
    if (link.name.empty()) section.fail("name", R"(it needs a name, such as name = "ladder")");
    if (!table.contains("from") || !table.contains("to") || link.from == link.to)
        section.fail("to", "it needs two different ends, from = [x, y, z] and to = [x, y, z]");
    if (link.area.empty()) link.area = "default";
    return link;
}

}  // namespace

Markup read_markup(const toml::table& table, const std::string& agent) {
    Markup markup;
    for (std::string name : Section{table, "markup"}.texts("markup")) {
        std::ranges::replace(name, '\\', '/');
        const std::filesystem::path settings_file = *table.get("markup")->source().path;
        markup.add({.files = {settings_file.parent_path() / name}});
    }
    for (const toml::table* volume : sections_of(table, "volume")) markup.volumes.push_back(volume_of(*volume, agent));
    for (const toml::table* link : sections_of(table, "link")) markup.links.push_back(link_of(*link, agent));
    return markup;
}

}  // namespace navbake::pipeline
