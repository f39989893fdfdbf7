#include <fmt/core.h>

#include "pipeline/config/settings_file.hpp"
#include "pipeline/config/statements.hpp"

namespace navbake::pipeline {
namespace {

constexpr std::string_view kOpening = R"(## Settings for every asset in and below this folder. Each key is also a flag.
## To set one, take away its `# `. `navbake config ASSET` shows what holds for an asset, and why.

## Ignore the navbake.toml files in the folders above.
# root = true

## Mesh files with more volumes, links and seeds. Like [[volume]] and [[link]] below, this suits a rule, or a file
## beside one asset such as level.navbake.toml.
# markup = ["level_markup.glb"]
)";

constexpr std::string_view kClosing = R"(
## Several agents in one blob. Each starts from the values above, and gets layers of its own.
# [[agent]]
# name = "human"
# [[agent]]
# name = "tank"
# radius = 2.5
# ignore = ["fence*"]
# cost.water = 1

## A box with an area type, or with blocked = true. A game opens and closes it by its name.
# [[volume]]
# name = "door_01"
# area = "door"
# box = [[4, 0, -1], [4.1, 2, 1]]

## A jump, ladder or lift.
# [[link]]
# name = "ladder"
# from = [0, 0, 0]
# to = [1, 3, 0]
# agents = ["human"]

## Other values for the assets that fit a glob. Later rules win.
# [[rule]]
# match = "ships/*"
# mode = "fly"
)";

}  // namespace

std::string starter_file() {
    std::string text(kOpening);

    for (const Setting& setting : setting_table()) {
        // An output's name is of no use to a whole folder.
        if (setting.placeholder == "FILE") continue;
        const std::string value = setting.example.empty() ? value_text(setting, {}) : std::string(setting.example);
        const std::string unit = setting.placeholder == "METRES"    ? " In metres."
                                 : setting.placeholder == "DEGREES" ? " In degrees."
                                                                    : "";
        text += fmt::format("\n## {}{}\n# {}{} = {}\n", describe(setting), unit, setting.name,
                            setting.is_by_name() ? fmt::format(".{}", setting.sample_name()) : "", value);
    }
    return text.append(kClosing);
}

}  // namespace navbake::pipeline
