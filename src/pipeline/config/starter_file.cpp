#include <fmt/core.h>

#include "pipeline/config/settings_file.hpp"
#include "pipeline/config/statements.hpp"

namespace navbake::pipeline {
namespace {

constexpr std::string_view kOpening = R"(## Settings for every asset in and below this folder. Each key is also a flag.
## To set one, take away its `# `. `navbake config ASSET` shows what holds for an asset, and why.

## Ignore the navbake.toml files in the folders above.
# root = true
)";

constexpr std::string_view kClosing = R"(
## Several agents in one blob. Each starts from the values above, and gets layers of its own.
# [[agent]]
# name = "human"
# [[agent]]
# name = "tank"
# radius = 2.5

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
