#include <fmt/format.h>

#include "blob/file.hpp"
#include "cli/commands.hpp"
#include "cli/source.hpp"
#include "inspect/explain/explain.hpp"
#include "inspect/path_json.hpp"
#include "pipeline/queries.hpp"
#include "runtime/overlay.hpp"
#include "runtime/query.hpp"
#include "support/stopwatch.hpp"

namespace navbake::cli {
namespace {

struct PathFlags {
    std::filesystem::path blob, queries;
    std::optional<Vec3> from, to;
    std::string layer;
    runtime::PathOptions path;
    inspect::PathConditions conditions;
    bool explain = false;
    std::vector<std::filesystem::path> sources;
};

/// Prints the path as one line of JSON, with numbers that read back exactly.
runtime::Status answer(runtime::Query& query, const pipeline::PathQuery& ends, const runtime::PathOptions& options,
                       std::optional<inspect::Explainer>& explainer) {
    const Stopwatch watch;
    const runtime::Path path = query.find_path(ends.from, ends.to, options);
    const double micros = watch.seconds() * 1e6;

    const bool is_explained = explainer && path.status != runtime::Status::ok;
    fmt::print("{}\n", inspect::path_json(query, path, micros, is_explained ? explainer->why(ends.from, ends.to) : ""));
    return path.status;
}

void close(runtime::Filter& filter, const std::string& name, const std::filesystem::path& blob) {
    if (inspect::close_named(filter, name)) return;
    throw Error(Exit::bad_settings,
                fmt::format("{} has no area type, volume or link '{}'; navbake dump lists them", blob.string(), name));
}

Exit print_paths(const PathFlags& options) {
    const bool one = options.from && options.to && options.queries.empty();
    if (!one && (options.from || options.to || options.queries.empty())) {
        throw Error(Exit::bad_settings, "give either both --from and --to, or --queries");
    }
    if (!options.sources.empty() && !options.explain)
        throw Error(Exit::bad_settings, "--source only serves --explain; add that");
    const blob::File file = blob::File::read(options.blob);
    const format::Layer& baked = file.layer(options.layer);
    const bool is_wider = options.conditions.radius > baked.agent.radius;
    if (is_wider && baked.kind == LayerKind::graph) {
        throw Error(Exit::bad_settings, fmt::format("{}: a waypoint graph has no walls to keep --radius {} from; bake "
                                                    "it with that radius, or search a walk layer",
                                                    options.blob.string(), options.conditions.radius));
    }
    std::optional<runtime::Overlay> overlay;
    if (is_wider || !options.conditions.obstacles.empty())
        overlay.emplace(baked, options.conditions.obstacles, options.conditions.radius);
    const format::Layer& layer = overlay ? overlay->layer() : baked;
    runtime::Query query(layer, std::size_t{layer.id_count} * 2 + 1024);
    for (const std::string& name : options.conditions.closed) close(query.filter, name, options.blob);
    std::optional<inspect::Explainer> explainer;
    if (options.explain)
        explainer.emplace(*file, baked, options.conditions,
                          read_source(file, options.sources, baked.name, {.whole = options.blob}));
    runtime::PathOptions path = options.path;
    path.snap = options.conditions.snap;
    if (one) {
        const bool is_found = answer(query, {*options.from, *options.to}, path, explainer) == runtime::Status::ok;
        return is_found ? Exit::done : Exit::answer_is_no;
    }

    for (const pipeline::PathQuery& ends : pipeline::read_queries(options.queries))
        answer(query, ends, path, explainer);
    return Exit::done;
}

}  // namespace

Command path_command() {
    const auto options = std::make_shared<PathFlags>();
    Command command{
        .name = "path",
        .summary = "Find paths in a blob, and print each as a line of JSON",
        .examples = "navbake path station.nav --from 0,0,-60 --to 28,0,9\nnavbake path level.nav --queries pairs.txt",
        .run = [options] { return print_paths(*options); },
    };
    command.add({"BLOB", "", "A .nav file.", true}, options->blob);
    command.add({"--from", "X,Y,Z", "Where the path starts."}, options->from);
    command.add({"--to", "X,Y,Z", "Where it ends."}, options->to);
    command.add({"--queries", "FILE", "Six numbers a line: a start and an end."}, options->queries);
    command.add({"--layer", "NAME", "The layer to search. Default: the first."}, options->layer);
    command.add({.names = "--snap",
                 .placeholder = "METRES",
                 .help = "How far an end may move onto the mesh. Default: the agent's height, or its radius and two "
                         "cells in flight.",
                 .least = 0,
                 .most = 1e9},
                options->conditions.snap);
    command.add({.names = "--radius",
                 .placeholder = "METRES",
                 .help = "Keep this clearance, if it is above the baked radius. Default: the baked radius.",
                 .least = 0,
                 .most = 1e6},
                options->conditions.radius);
    command.add({"--obstacle", "X,Y,Z,X,Y,Z", "Opposite corners of a box to go round. Repeatable."},
                options->conditions.obstacles);
    command.add({"--close", "NAME",
                 "An area type, a volume such as door_01 or dock/door_01, or a link to do without. Repeatable."},
                options->conditions.closed);
    command.add({"--smooth", "", "Round the bends with curves that stay in navigable space."}, options->path.smooth);
    command.add(
        {"--exact", "", "Find the true shortest path on the ground, also across links, area costs and waypoints."},
        options->path.exact);
    command.add({"--rough", "", "Find a long path in a large layer sooner, though it may be a quarter longer."},
                options->path.rough);
    command.add({"--partial", "", "Where the end cannot be reached, go as near to it as possible."},
                options->path.partial);
    command.add(
        {"--explain", "", "Where there is no whole path, say what is in the way and which setting would open it."},
        options->explain);
    command.add(
        {"--source", "MESH",
         "What was baked, for a closer look by --explain. Repeatable. Default: the geometry in the blob, if any."},
        options->sources);
    return command;
}

}  // namespace navbake::cli
