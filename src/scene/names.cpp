#include "scene/names.hpp"

#include "support/text.hpp"

namespace navbake::scene {
namespace {

constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz", kNumbering = "0123456789._- ()";

bool is_letter(char c) { return kLetters.find(c) != std::string_view::npos || (c & 0x80) != 0; }

std::string_view first_word(std::string_view text) {
    return text.substr(0, std::find_if_not(text.begin(), text.end(), is_letter) - text.begin());
}

/// `text` is what follows `nav_link_`: `NAME_from` or `NAME_to`, then anything that does not continue the word.
Meaning as_link_end(std::string text, Meaning meaning) {
    if (const std::size_t at = text.find("_oneway"); at != std::string::npos) {
        meaning.one_way = true;
        text.erase(at, std::string_view("_oneway").size());
    }
    for (std::size_t at = text.size(); at-- > 0;) {
        if (text[at] != '_') continue;
        const std::string_view word = first_word(std::string_view(text).substr(at + 1));
        if (word != "from" && word != "to") continue;
        meaning.role = word == "from" ? Role::link_from : Role::link_to;
        // The number of a copy stays in the name, so that the ends of each copy pair up.
        const std::string rest = text.substr(at + 1 + word.size());
        meaning.link = text.substr(0, at) + (unnumbered(rest).empty() ? rest : "");
        break;
    }
    return meaning;
}

Meaning meaning_of_name(std::string_view written) {
    const std::string name = plain_name(written);
    const std::string_view stem = unnumbered(name);
    const auto starts = [&](auto... prefixes) { return (name.starts_with(prefixes) || ...); };
    const auto after = [&](std::string_view prefix) { return name.substr(prefix.size()); };

    if (starts("nav_ignore", "trigger")) return {Role::ignored};
    if (starts("nav_cut")) return {Role::cutter};
    if (starts("nav_block")) return {Role::blocked};
    if (starts("nav_seed")) return {Role::seed};
    if (starts("nav_area_")) return {Role::area, std::string(first_word(after("nav_area_")))};
    if (starts("ucx_", "ubx_", "usp_", "ucp_")) return {.role = Role::convex_hull, .hull_of = after("ucx_")};
    if (starts("nav_link_")) return as_link_end(after("nav_link_"), {});
    if (stem.ends_with("-convcolonly")) return {Role::convex_hull};
    if (stem.ends_with("-colonly")) return {Role::hull};
    return {.area = stem == "water" ? "water" : ""};
}

void apply(const Property& property, Meaning& meaning) {
    const std::string key = lower_case(property.key), value = lower_case(property.value);
    if (key == "nav_ignore") meaning.role = Role::ignored;
    if (key == "nav_cut") meaning.role = Role::cutter;
    if (key == "nav_block") meaning.role = Role::blocked;
    if (key == "nav_seed") meaning.role = Role::seed;
    if (key == "nav_collision") meaning.role = value == "convex" ? Role::convex_hull : Role::hull;
    if (key == "nav_link") meaning = as_link_end(value, meaning);
    if (key == "nav_oneway") meaning.one_way = true;
    if (key == "nav_surface" || key == "nav_area") meaning.area = value;
    if (key == "nav_area" && meaning.role == Role::art) meaning.role = Role::area;
}

}  // namespace

std::string_view meaningful_name(const SceneNode& node) {
    const auto has_role = [](const std::string& name) { return meaning_of_name(name).role != Role::art; };
    const auto alias = std::ranges::find_if(node.aliases, has_role);
    return alias == node.aliases.end() || has_role(node.name) ? node.name : *alias;
}

Meaning meaning_of(const SceneNode& node) {
    Meaning meaning = meaning_of_name(meaningful_name(node));
    for (const std::string& alias : node.aliases) {
        const Meaning other = meaning_of_name(alias);
        // One group may say that the faces are no obstacle, whatever the others make of them.
        if (other.role == Role::ignored && is_hull(meaning.role)) meaning.role = Role::ignored;
        if (meaning.area.empty()) meaning.area = other.area;
    }
    for (const Property& property : node.properties) apply(property, meaning);
    return meaning;
}

Meaning meaning_of(const SourceMesh& mesh) {
    // A material called `trigger_steel` describes a surface, and marks no trigger volume.
    Meaning meaning = plain_name(mesh.material).starts_with("trigger") ? Meaning{} : meaning_of_name(mesh.material);
    for (const Property& property : mesh.properties) apply(property, meaning);
    return {meaning.role == Role::ignored ? Role::ignored : Role::art, meaning.area};
}

std::string_view unnumbered(std::string_view name) { return name.substr(0, name.find_last_not_of(kNumbering) + 1); }

std::string plain_name(std::string_view name) { return lower_case(name.substr(name.find_last_of(":|") + 1)); }

std::string volume_name(std::string_view node) {
    constexpr std::string_view kPrefix = "nav_area_";
    std::string name = plain_name(node);
    std::ranges::replace(name, '/', '_');  // In a blob, a slash ends the name of a part.
    return name.starts_with(kPrefix) ? name.substr(kPrefix.size()) : name;
}

std::vector<std::string> replaced_names(std::string_view hull_of) {
    // Blender numbers copies at the very end: `UCX_Wall_00.001` belongs to `Wall.001`.
    const std::size_t dot = hull_of.rfind('.');
    const bool is_copy = dot != std::string_view::npos && unnumbered(hull_of.substr(dot)).empty();
    const std::string_view base = is_copy ? hull_of.substr(0, dot) : hull_of;

    constexpr std::size_t kLongestName = 256;
    std::vector<std::string> names;
    for (const std::string_view copy : {hull_of.substr(base.size()), std::string_view()}) {
        for (std::size_t size = std::min(base.size(), kLongestName); size > 0; --size) {
            // Neither words nor numbers are split: `UCX_Wallpaper` is not for `Wall`, nor `UCX_Wall12` for `Wall1`.
            const bool at_break = size == base.size() ||
                                  std::string_view("_.- ").find(base[size]) != std::string_view::npos ||
                                  (!is_letter(base[size]) && is_letter(base[size - 1]));
            if (at_break) names.push_back(std::string(base.substr(0, size)).append(copy));
        }
        if (!is_copy) break;
    }
    return names;
}

}  // namespace navbake::scene
