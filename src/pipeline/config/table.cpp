#include "pipeline/config/table.hpp"

#include <fmt/core.h>

#include "pipeline/config/statements.hpp"

namespace navbake::pipeline {
namespace {

using Scope = Setting::Scope;

// Each of these makes the function that finds one member among the fields.
template <auto member>
FieldPointer agent(SettingFields& fields) {
    return &(fields.agent.*member);
}
template <auto member>
FieldPointer bake(SettingFields& fields) {
    return &(fields.bake.*member);
}
template <auto member>
FieldPointer input(SettingFields& fields) {
    return &(fields.bake.import.*member);
}
template <auto member>
FieldPointer run(SettingFields& fields) {
    return &(fields.run.*member);
}

/// The range of most lengths, in metres.
constexpr double kFinest = 1e-4, kLongest = 1e5;
constexpr double kLeastCost = 0.001, kMostCost = 1e6;

// clang-format off
constexpr Setting kTable[] = {
    {Scope::agent, "mode", "MODES", "Layers to bake: walk, fly, graph, or several joined by commas",
     agent<&AgentSettings::modes>, 0, 0, "walk; fly for a .3dmap", R"("walk,fly")"},
    {Scope::agent, "cell", "METRES", "Edge of a voxel. Smaller cells find narrower gaps, and bake more slowly",
     agent<&AgentSettings::cell>, kFinest, kLongest, "0.3 on the ground; from the extent in flight; 1 for a .3dmap", "0.3"},
    {Scope::agent, "cell-height", "METRES", "Height of a voxel on the ground",
     agent<&AgentSettings::cell_height>, kFinest, kLongest},
    {Scope::agent, "radius", "METRES", "Distance that the agent keeps from every obstacle",
     agent<&AgentSettings::radius>, 0, kLongest, "0.6 on the ground; one cell in flight; 0 for a .3dmap", "0.6"},
    {Scope::agent, "height", "METRES", "Headroom that a walking agent needs",
     agent<&AgentSettings::height>, kFinest, kLongest},
    {Scope::agent, "climb", "METRES", "Highest step that it walks up",
     agent<&AgentSettings::climb>, 0, kLongest},
    {Scope::agent, "slope", "DEGREES", "Steepest floor that it walks on",
     agent<&AgentSettings::slope>, 0, 89.9},
    {Scope::agent, "gap", "METRES", "Widest gap in a floor that it steps over, as between planks",
     agent<&AgentSettings::gap>, 0, kLongest, "0.02", "0.15"},
    {Scope::agent, "ledge-margin", "METRES", "Distance that it keeps from ledges",
     agent<&AgentSettings::ledge_margin>, 0, kLongest, "the radius", "0.1"},
    {Scope::agent, "jump-down", "METRES", "Link ledges to floors at most this far below; 0 for no such links",
     agent<&AgentSettings::jump_down>, 0, 1000},
    {Scope::agent, "jump-across", "METRES", "Link floors across gaps at most this wide; 0 for no such links",
     agent<&AgentSettings::jump_across>, 0, 1000},
    {Scope::agent, "mantle", "METRES", "Link floors to ledges at most this far above; 0 for no such links",
     agent<&AgentSettings::mantle>, 0, 1000},
    {Scope::agent, "spacing", "METRES", "Distance between waypoints",
     agent<&AgentSettings::spacing>, 0.001, kLongest},
    {Scope::agent, "sparse", "", "Drop waypoints in the middle of flat convex regions",
     agent<&AgentSettings::sparse>},
    {Scope::agent, "ignore-links", "GLOB", "Authored links that it cannot take, by name",
     agent<&AgentSettings::ignore_links>, 0, 0, "none", R"(["ladder*"])"},

    {Scope::scene, "seed", "X,Y,Z", "Keep only what is reachable from here",
     bake<&Settings::seeds>, 0, 0, "the outside in flight; everywhere on the ground", "[[0, 1, 0]]"},
    {Scope::scene, "keep-islands", "", "Keep unreachable and tiny pockets too",
     bake<&Settings::keep_islands>},
    {Scope::scene, "hollow", "", "Treat closed meshes as shells with space inside, rather than as solids",
     bake<&Settings::hollow>},
    {Scope::scene, "bounds", "X,Y,Z,X,Y,Z", "Lowest and highest corner of the volume to bake",
     bake<&Settings::bounds>, 0, 0, "the geometry and the margin", "[[-50, 0, -50], [50, 20, 50]]"},
    {Scope::scene, "margin", "METRES", "Room to fly round the geometry",
     bake<&Settings::margin>, 0, 1e7, "from the radius and the cell", "10"},
    {Scope::scene, "up", "AXIS", "The input's up axis: x, y or z",
     input<&scene::ImportSettings::up>, 0, 0, "from the file, else y", R"("z")"},
    {Scope::scene, "scale", "METRES", "Length of one unit of the input",
     input<&scene::ImportSettings::scale>, 1e-9, 1e9, "from the file, else 1", "0.01"},
    {Scope::scene, "ignore", "GLOB", "Nodes or materials to skip",
     input<&scene::ImportSettings::ignore>, 0, 0, "none", R"(["*foliage*", "decal_*"])"},
    {Scope::scene, "collision", "GLOB", "Nodes or materials to use alone",
     input<&scene::ImportSettings::collision>, 0, 0, "all", R"(["*_col"])"},
    {Scope::scene, "area", "TYPE=GLOB", "Nodes or materials that have this area type",
     input<&scene::ImportSettings::areas>, 0, 0, "none", R"(["*river*", "*lake*"])"},
    {Scope::scene, "treat-as", "NAME=GLOB", "Nodes that act as if they had this name, such as nav_cut or nav_block",
     input<&scene::ImportSettings::treat_as>, 0, 0, "none", R"(["door_*"])"},
    {Scope::scene, "cost", "NAME=COST", "What a metre costs in this area type or volume, or on this link or kind of link",
     bake<&Settings::area_costs>, kLeastCost, kMostCost, "1", "4"},
    {Scope::scene, "part", "", "Embed the collision geometry that a merge needs",
     bake<&Settings::part>},
    {Scope::scene, "stitch", "COUNT", "Most bridges over one seam of a merge",
     bake<&Settings::stitch>, 0, 1000},
    {Scope::scene, "ship", "", "Leave out of a merged blob what only a later merge needs",
     bake<&Settings::ship>},

    {Scope::run, "threads", "COUNT", "Threads to use, or 0 for one on each core. The blob does not depend on it",
     run<&RunSettings::threads>, 0, 1024},
    {Scope::run, "strict", "", "Fail on a warning, and write no blob",
     run<&RunSettings::strict>},
    {Scope::run, "sector", "METRES", "For bake: cut the level into squares of this side, and write a blob for each",
        run<&RunSettings::sector>, 0.01, 1e7, "one blob", "128"},
    {Scope::run, "hull", "FILE", "Also write the watertight collision hull as a mesh",
     run<&RunSettings::hull>, 0, 0, "none", R"("hull.obj")"},
    {Scope::run, "report", "FILE", "Write times, memory and warnings as JSON",
     run<&RunSettings::report>, 0, 0, "none", R"("report.json")"},
    {Scope::run, "depfile", "FILE", "List every file that was read, in Make syntax",
     run<&RunSettings::depfile>, 0, 0, "none", R"("level.d")"},
};

constexpr Setting kOwnTable[] = {
    {Scope::agent, "seed", "X,Y,Z", "", agent<&AgentSettings::seeds>},
    {Scope::agent, "ignore", "GLOB", "", agent<&AgentSettings::ignore>},
    {Scope::agent, "cost", "NAME=COST", "", agent<&AgentSettings::costs>, kLeastCost, kMostCost, "", "4"},
};
// clang-format on

template <class... Types>
bool has_type(const Setting& setting) {
    SettingFields fields;
    return (std::holds_alternative<Types*>(setting.field(fields)) || ...);
}

}  // namespace

bool Setting::is_by_name() const { return has_type<GlobRules, AreaCosts>(*this); }

bool Setting::is_repeatable() const {
    return is_by_name() || has_type<std::vector<Vec3>, std::vector<std::string>, std::vector<LayerKind>>(*this);
}

std::span<const Setting> setting_table() { return kTable; }

std::span<const Setting> own_setting_table() { return kOwnTable; }

const Setting* find_agent_setting(std::string_view name) {
    const auto* own = std::ranges::find(kOwnTable, name, &Setting::name);
    return own != std::end(kOwnTable) ? own : find_setting(name);
}

const Setting* find_setting(std::string_view name) {
    std::string dashed(name);
    std::replace(dashed.begin(), dashed.end(), '_', '-');
    for (const Setting& setting : kTable) {
        if (setting.name == dashed) return &setting;
    }
    return nullptr;
}

std::string describe(const Setting& setting) {
    std::string usual(setting.placeholder.empty() ? "off" : setting.unset);
    if (usual.empty()) usual = value_text(setting, {});
    const std::string range = setting.most > 0 ? fmt::format("From {} to {}. ", setting.least, setting.most) : "";
    return fmt::format("{}. {}Default: {}.", setting.help, range, usual);
}

bool is_plain_name(std::string_view name) {
    return !name.empty() && std::all_of(name.begin(), name.end(), [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
    });
}

}  // namespace navbake::pipeline
