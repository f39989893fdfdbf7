#include "blob/file.hpp"
#include "cli/commands.hpp"
#include "cli/log.hpp"
#include "cli/outputs.hpp"
#include "inspect/export/formats.hpp"
#include "pipeline/side_outputs.hpp"
#include "support/files.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace navbake::cli {
namespace {

using inspect::Colouring;

struct ExportFlags {
    std::filesystem::path blob, output;
    std::string layer;
    inspect::PictureSettings picture;
    bool force = false;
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

Flag section_flag(std::optional<inspect::SectionPlane>& section) {
    Flag flag{"--section", "AXIS=METRES", "Cut a PNG at this plane, such as x=-4. Default: a plan from above."};
    flag.take = [flag, &section](const std::string& text) {
        const std::size_t axis =
            text.find('=') == 1 ? std::string_view("xyz").find(lower_case(text)[0]) : std::string::npos;
        const std::optional<double> at = axis < 3 ? parse_number(std::string_view(text).substr(2)) : std::nullopt;
        if (!at) refuse(flag, text, "an axis and a place on it, such as y=2.5");
        section = {Axis(axis), *at};
    };
    return flag;
}

OutputKind kind_of(const std::filesystem::path& output) {
    const std::string extension = extension_of(output);
    if (extension == ".obj") return OutputKind::obj;
    if (extension == ".glb") return OutputKind::glb;
    if (extension == ".png") return OutputKind::png;
    if (extension == ".navmesh") return OutputKind::navmesh;
    throw Error(Exit::bad_settings,
                output.string() + ": the extension picks the format; use .obj, .glb, .png or .navmesh");
}

void write_export(const format::Layer& layer, const ExportFlags& options, OutputKind kind) {
    const std::filesystem::path& output = options.output;
    const auto drawing = [&] { return inspect::draw_layer(layer, options.picture.colouring); };
    if (kind == OutputKind::obj) return write_obj(output, drawing());
    if (kind == OutputKind::glb) return write_file(output, inspect::glb_bytes(drawing(), layer.name));
    if (kind == OutputKind::png) return write_file(output, inspect::png_bytes(layer, options.picture));
    Warnings warnings;
    write_file(output, inspect::detour_bytes(layer, {}, &warnings));
    for (const Warning& warning : warnings) log_warning(pipeline::warning_text(warning));
}

Exit run_export(const ExportFlags& options) {
    const OutputKind kind = kind_of(options.output);
    if (options.picture.section && kind != OutputKind::png)
        throw Error(Exit::bad_settings, "--section needs a .png output");
    check_outputs(std::array{Output{options.output, kind}}, {&options.blob, 1}, options.force);
    const blob::File file = blob::File::read(options.blob);
    write_export(file.layer(options.layer), options, kind);
    return Exit::done;
}

}  // namespace

Command export_command() {
    const auto options = std::make_shared<ExportFlags>();
    Command command{
        .name = "export",
        .summary = "Write a layer as a mesh, a picture or Detour tiles",
        .examples =
            "navbake export level.nav -o surface.glb\n"
            "navbake export station.nav -o deck.png --section y=2\n"
            "navbake export level.nav -o level.navmesh",
        .run = [options] { return run_export(*options); },
    };
    command.add({"BLOB", "", "A baked .nav file.", true}, options->blob);
    command.add({"-o,--output", "FILE", "The extension picks the format: .obj, .glb, .png or .navmesh.", true},
                options->output);
    command.add({"--layer", "NAME", "Default: the first layer."}, options->layer);
    command.flags.push_back(colour_flag(options->picture.colouring));
    command.flags.push_back(section_flag(options->picture.section));
    command.add({.names = "--size",
                 .placeholder = "PIXELS",
                 .help = "The longer side of a PNG. Default: 1024.",
                 .least = 64,
                 .most = 8192},
                options->picture.size);
    add_force_flag(command, options->force);
    return command;
}

}  // namespace navbake::cli
