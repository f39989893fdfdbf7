#include "inspect/view/view.hpp"

#include <fmt/core.h>

#include "blob/file.hpp"
#include "cli/commands.hpp"
#include "cli/log.hpp"
#include "cli/outputs.hpp"
#include "cli/source.hpp"
#include "pipeline/queries.hpp"
#include "runtime/query.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace navbake::cli {
namespace {

struct ViewFlags {
    std::filesystem::path blob, output, queries, recording, parts;
    std::vector<std::filesystem::path> sources;
    std::string layer;
    bool force = false;
};

void add_paths(inspect::ViewExtras& extras, const format::Layer& layer, const std::filesystem::path& file) {
    runtime::Query query(layer, std::max<std::size_t>(layer.id_count, 4096));
    int number = 0;
    for (const auto& [from, to] : pipeline::read_queries(file)) {
        ++number;
        const runtime::Path path = query.find_path(from, to);
        if (path.status == runtime::Status::ok) {
            std::vector<Vec3>& points = extras.paths.emplace_back();
            for (const Vec3& point : path.points) points.push_back(to_y_up(point, layer.up));
        } else {
            extras.failures.push_back({fmt::format("query {}: {} to {}", number, name_of(path.status), to_string(to)),
                                       to_y_up(from, layer.up), to_y_up(to, layer.up)});
        }
    }
}

std::string read_recording(const std::filesystem::path& file) {
    std::string text = read_text(file);
    if (text.starts_with("time,id,x,y,z,state")) return text;
    throw Error(Exit::bad_input, file.string() + ": is no recording; name the CSV that `navbake play --record` wrote");
}

Exit write_page(const ViewFlags& options) {
    std::vector<std::filesystem::path> inputs = options.sources;
    inputs.insert(inputs.end(), {options.blob, options.queries, options.recording});
    const Output outputs[] = {{options.output, OutputKind::page}};
    check_outputs(outputs, inputs, options.force);
    const blob::File file = blob::File::read(options.blob);
    const format::Layer& layer = file.layer(options.layer);

    inspect::ViewExtras extras{options.blob.filename().string(), std::size_t(&layer - file->layers.data())};
    extras.source = visible_triangles(read_source(file, options.sources, layer.name, {options.parts, options.blob}));
    if (!options.queries.empty()) add_paths(extras, layer, options.queries);
    if (!options.recording.empty()) extras.recording = read_recording(options.recording);
    if (inspect::viewer_runtime().empty())
        log_warning("the page cannot find paths, since navbake was built without a compiler for WebAssembly");
    check_outputs(outputs, inputs, options.force);
    write_file(options.output, view_page(*file, extras));
    return Exit::done;
}

}  // namespace

Command view_command() {
    const auto options = std::make_shared<ViewFlags>();
    Command command{
        .name = "view",
        .summary = "Write a web page that shows a blob in 3D, and works offline",
        .examples = "navbake view level.nav --source level.glb -o level.html",
        .run = [options] { return write_page(*options); },
    };
    command.add({"BLOB", "", "A baked .nav file.", true}, options->blob);
    command.add({"-o,--output", "FILE", "The HTML file to write.", true}, options->output);
    command.add({"--source", "MESH", "Draw this too. Repeatable. Default: the geometry in the blob, if any."},
                options->sources);
    command.add({"--queries", "FILE", "Draw these paths: six numbers a line."}, options->queries);
    command.add({"--recording", "FILE", "Play these agents: the CSV of play --record."}, options->recording);
    command.add({"--layer", "NAME", "The layer that opens, and that paths are found on. Default: the first."},
                options->layer);
    add_parts_flag(command, options->parts);
    add_force_flag(command, options->force);
    return command;
}

}  // namespace navbake::cli
