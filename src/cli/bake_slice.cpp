#include "cli/commands.hpp"
#include "cli/log.hpp"
#include "cli/outputs.hpp"
#include "pipeline/failure.hpp"
#include "pipeline/plan/slice.hpp"
#include "pipeline/sector_files.hpp"
#include "pipeline/side_outputs.hpp"
#include "support/parallel.hpp"

namespace navbake::cli {
namespace {

struct SliceFlags {
    std::filesystem::path slice, output;
    int threads = 0;
    bool strict = false;
};

Exit bake_one_sector(const SliceFlags& options) {
    const std::filesystem::path folder = absolute(options.output).parent_path();
    std::error_code failure;
    create_directories(folder, failure);
    check_written(folder, failure);
    check_outputs(std::array{Output{options.output, OutputKind::blob}}, {&options.slice, 1}, false);

    std::string bytes = read_file(options.slice);
    pipeline::Baked baked;
    try {
        with_threads(options.threads, [&] { baked = pipeline::bake_slice(pipeline::read_slice(std::move(bytes))); });
    } catch (const Error& error) {
        throw Error(error.code(), options.slice.string() + ": " + error.what());
    }
    for (const Warning& warning : baked.warnings) log_warning(pipeline::warning_text(warning));
    if (options.strict && !baked.warnings.empty())
        throw pipeline::strict_failure(options.slice.string(), baked.warnings.size());
    write_file(options.output, baked.blob);
    return Exit::done;
}

}  // namespace

Command bake_slice_command() {
    const auto options = std::make_shared<SliceFlags>();
    Command command{
        .name = "bake-slice",
        .summary = "Bake one sector from the slice that plan wrote for it",
        .examples = "navbake bake-slice plan/slices/sector_0_0.slice -o sectors/sector_0_0.nav",
        .run = [options] { return bake_one_sector(*options); },
    };
    command.add({"SLICE", "", "It holds the settings too.", true}, options->slice);
    command.add({"-o,--output", "FILE", "The blob to write. Required.", true}, options->output);
    command.add({"--threads", "COUNT", "Default: one on each core.", false, 0, 1024}, options->threads);
    command.add({"--strict", "", "Fail on a warning, and write no blob."}, options->strict);
    return command;
}

}  // namespace navbake::cli
