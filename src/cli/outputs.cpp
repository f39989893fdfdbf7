#include "cli/outputs.hpp"

#include <fmt/core.h>

#include <set>

#include "support/error.hpp"

namespace navbake::cli {

namespace fs = std::filesystem;

void check_outputs(std::span<const fs::path> outputs, std::span<const fs::path> inputs) {
    std::error_code ignored;
    std::set<fs::path> taken;
    for (const fs::path& output : outputs) {
        // Devices such as /dev/null take any number of outputs.
        if (output.empty() || is_other(output, ignored)) continue;
        const auto fail = [&](Exit code, std::string_view cause) {
            throw Error(code, fmt::format("{}: {}", output.string(), cause));
        };
        for (const fs::path& input : inputs) {
            if (equivalent(output, input, ignored)) fail(Exit::bad_settings, "is an input; name another output");
        }
        if (is_directory(output, ignored)) fail(Exit::cannot_write, "cannot write: it is a folder; name a file");
        if (!is_directory(absolute(output).parent_path(), ignored)) {
            fail(Exit::cannot_write, "cannot write: its folder does not exist; create it first");
        }
        if (!taken.insert(weakly_canonical(absolute(output), ignored)).second) {
            fail(Exit::bad_settings, "is named for two outputs; give each a file of its own");
        }
    }
}

}  // namespace navbake::cli
