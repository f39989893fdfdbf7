#include "blob/file.hpp"
#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "inspect/export/obj.hpp"
#include "support/files.hpp"

namespace navbake::cli {
namespace {

using inspect::Colouring;

struct Options {
    std::filesystem::path blob, output;
    std::string layer;
    Colouring colouring = Colouring::region;
};

Flag colour_flag(Colouring& colouring) {
    Flag flag{"--colour,--color", "BY", "region, component, area or part. Default: region."};
    flag.take = [flag, &colouring](const std::string& text) {
        constexpr std::array<std::string_view, 4> kNames{"region", "component", "area", "part"};
        const auto* const found = std::find(kNames.begin(), kNames.end(), text);
        if (found == kNames.end()) refuse(flag, text, "region, component, area or part");
        colouring = Colouring(found - kNames.begin());
    };
    return flag;
}

void write_obj(const std::filesystem::path& path, const inspect::Drawing& drawing) {
    // Not NAME.mtl, which may belong to the source mesh.
    const std::filesystem::path library = path.string() + ".mtl";
    write_file(library, inspect::mtl_text(drawing));
    write_file(path, inspect::obj_text(drawing, library.filename().string()));
}

Exit run(const Options& options) {
    check_outputs({&options.output, 1}, {&options.blob, 1});
    const blob::File file = blob::File::read(options.blob);
    const runtime::Layer& layer = file.layer(options.layer);
    const std::string format = extension_of(options.output);
    if (format == ".obj") {
        write_obj(options.output, inspect::draw_layer(layer, options.colouring));
    } else {
        throw Error(Exit::bad_settings, options.output.string() + ": the extension picks the format; use .obj");
    }
    return Exit::done;
}

}  // namespace

Command export_command() {
    const auto options = std::make_shared<Options>();
    Command command{
        .name = "export",
        .summary = "Write a layer as a mesh",
        .examples = "navbake export level.nav -o surface.obj",
        .run = [options] { return run(*options); },
    };
    command.add({"BLOB", "", "A baked .nav file.", true}, options->blob);
    command.add({"-o,--output", "FILE", "The extension picks the format: .obj.", true}, options->output);
    command.add({"--layer", "NAME", "Default: the first layer."}, options->layer);
    command.flags.push_back(colour_flag(options->colouring));
    return command;
}

}  // namespace navbake::cli
