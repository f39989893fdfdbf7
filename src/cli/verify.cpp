#include <fmt/core.h>

#include "blob/file.hpp"
#include "cli/commands.hpp"
#include "cli/source.hpp"
#include "inspect/plain_text.hpp"
#include "inspect/verify/verify.hpp"
#include "support/text.hpp"
#include "support/wording.hpp"

namespace navbake::cli {
namespace {

using inspect::Faults;

struct VerifyFlags {
    std::filesystem::path blob, connect, parts;
    std::vector<std::filesystem::path> against;
    std::string layer;
    bool full = false;
};

/// Returns whether the check passed.
bool report(const format::Layer& layer, std::string_view check, const Faults& faults, bool full) {
    constexpr std::size_t kShortList = 10;
    const std::string verdict = faults.empty() ? "ok" : counted(faults.size(), "fault");
    fmt::print("{}: {}: {}\n", inspect::one_line(layer.name), check, verdict);
    const std::size_t shown = full ? faults.size() : std::min(faults.size(), kShortList);
    for (const Warning& fault : std::span(faults).first(shown)) {
        fmt::print("  {} (at {})\n", inspect::one_line(fault.message), to_string(*fault.position));
    }
    if (shown < faults.size()) fmt::print("  and {} more; --full lists them\n", faults.size() - shown);
    return faults.empty();
}

Exit run_checks(const VerifyFlags& options) {
    const blob::File file = blob::File::read(options.blob);
    const std::span layers = options.layer.empty() ? std::span(file->layers) : std::span(&file.layer(options.layer), 1);
    std::vector<inspect::PointGroup> groups;
    if (!options.connect.empty()) groups = inspect::parse_point_groups(read_text(options.connect), options.connect);
    // A misspelt layer must not pass for want of a check.
    for (const inspect::PointGroup& group : groups) (void)file.layer(group.layer);

    bool passed = true;
    for (const format::Layer& layer : layers) {
        // Agents may differ in what they ignore.
        const inspect::SourceGeometry source =
            read_source(file, options.against, layer.name, {options.parts, options.blob});
        const inspect::SourceTree tree(source);
        passed &= report(layer, "structure", inspect::check_structure(layer), options.full);
        if (!options.against.empty()) {
            const auto check = layer.kind == LayerKind::fly ? inspect::check_flight : inspect::check_ground;
            passed &= report(layer, "safety", check(layer, tree), options.full);
            // Format 1 made no promise about arcs.
            const bool has_links = !std::ranges::all_of(layer.joins, inspect::is_continuous, &format::StoredJoin::kind);
            if (has_links && layer.kind != LayerKind::fly && file->format_version > 1)
                passed &= report(layer, "links", inspect::check_links(layer, tree), options.full);
        }
        for (const inspect::PointGroup& group : groups) {
            if (!group.layer.empty() && group.layer != layer.name) continue;
            passed &= report(layer, "connections", check_connections(layer, group), options.full);
        }
    }
    return passed ? Exit::done : Exit::answer_is_no;
}

}  // namespace

Command verify_command() {
    const auto options = std::make_shared<VerifyFlags>();
    Command command{
        .name = "verify",
        .summary = "Check a blob's structure, safety and connections; exit 1 on a fault",
        .examples = "navbake verify level.nav --against level.glb --connect places.toml",
        .run = [options] { return run_checks(*options); },
    };
    command.add({"BLOB", "", "A baked .nav file.", true}, options->blob);
    command.add(
        {"--against", "MESH", "Measure the safety guarantees on this source. Repeat it for each input of the bake."},
        options->against);
    add_parts_flag(command, options->parts);
    command.add({"--connect", "FILE", "TOML of name = [x, y, z]: points that must all reach each other."},
                options->connect);
    command.add({"--layer", "NAME", "Default: all layers."}, options->layer);
    command.add({"--full", "", "List every fault. Default: ten of each check."}, options->full);
    return command;
}

}  // namespace navbake::cli
