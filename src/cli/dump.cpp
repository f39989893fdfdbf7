#include "inspect/dump/dump.hpp"

#include <cstdio>

#include "blob/file.hpp"
#include "cli/commands.hpp"
#include "support/platform/console.hpp"

namespace navbake::cli {
namespace {

struct DumpFlags {
    std::filesystem::path blob;
    std::string layer;
    bool json = false, full = false;
    std::optional<int> region;
    std::optional<Vec3> near;
};

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
        throw Error(Exit::cannot_write, "cannot write to standard output");
    }
}

Exit run(const DumpFlags& options) {
    if (int(options.full) + int(options.region.has_value()) + int(options.near.has_value()) > 1) {
        throw Error(Exit::bad_settings, "give only one of --full, --region and --near");
    }
    // A reader that has seen enough, such as `head`, is no failure.
    platform::end_when_output_closes();

    const blob::File file = blob::File::read(options.blob);
    const format::Layer& layer = file.layer(options.layer);
    if (options.region) {
        print(inspect::dump_region(layer, *options.region, options.json));
    } else if (options.near) {
        print(inspect::dump_near(layer, *options.near, options.json));
    } else {
        inspect::dump(*file, {options.json, options.full, options.layer.empty() ? nullptr : &layer}, print);
    }
    return Exit::done;
}

}  // namespace

Command dump_command() {
    const auto options = std::make_shared<DumpFlags>();
    Command command{
        .name = "dump",
        .summary = "Print what a blob holds, and where its bytes go",
        .examples =
            "navbake dump level.nav\nnavbake dump level.nav --near 4,0,-2\nnavbake dump level.nav --json --full",
        .run = [options] { return run(*options); },
    };
    command.add({"BLOB", "", "A baked .nav file.", true}, options->blob);
    command.add({"--json", "", "Print JSON."}, options->json);
    command.add({"--full", "", "Add every region's record."}, options->full);
    command.add({.names = "--region",
                 .placeholder = "ID",
                 .help = "Print this region's record alone.",
                 .least = 0,
                 .most = kMaxRegions},
                options->region);
    command.add({"--near", "X,Y,Z", "Print the record of the region nearest to this point."}, options->near);
    command.add({"--layer", "NAME", "Default: all layers, or the first for --region and --near."}, options->layer);
    return command;
}

}  // namespace navbake::cli
