#include "cli/bake_job.hpp"

#include <fmt/core.h>

#include "blob/file.hpp"
#include "cli/log.hpp"
#include "cli/outputs.hpp"
#include "cli/progress_bar.hpp"
#include "cli/source.hpp"
#include "inspect/export/formats.hpp"
#include "pipeline/config/part_markup.hpp"
#include "pipeline/failure.hpp"
#include "pipeline/side_outputs.hpp"
#include "pipeline/unmatched.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "support/platform/interrupts.hpp"

namespace navbake::cli {
namespace {

namespace fs = std::filesystem;

void write_stage(const BakeJob& job, std::string_view stage, const inspect::Drawing& drawing) {
    const fs::path path = job.stages / (std::string(stage) + ".obj");
    check_outputs(std::array{Output{path, OutputKind::obj}}, job.inputs, job.force);
    write_obj(path, drawing);
}

pipeline::Baked bake_with_progress(const BakeJob& job, const pipeline::Config& config,
                                   const pipeline::Redirects& redirects) {
    ProgressBar bar;
    pipeline::BakeRequest request{
        .inputs = job.inputs,
        .settings = config.settings,
        .hull = !config.run.hull.empty(),
        .progress = [&](std::string_view stage, double share) { bar.update(stage, share); },
        .merge = job.merge,
        .redirects = redirects,
    };

    if (!job.stages.empty()) {
        std::error_code error;
        create_directories(job.stages, error);
        if (error)
            throw Error(Exit::cannot_write,
                        job.stages.string() + ": cannot make the folder for --stages: " + error.message());
        request.show_stage = [&](std::string_view stage, const StageMesh& mesh) {
            write_stage(job, stage, inspect::draw_groups(mesh));
        };
    }
    pipeline::Baked baked;
    with_threads(config.run.threads, [&] { baked = pipeline::bake(request); });
    if (job.stages.empty()) return baked;
    const blob::File file = blob::File::of(baked.blob);
    for (const auto& layer : file->layers) {
        write_stage(job, std::string(layer.name) + ".regions", draw_layer(layer, inspect::Colouring::region));
    }
    return baked;
}

void report_settings(const pipeline::Config& config, pipeline::Baked& baked) {
    const pipeline::Unmatched unmatched = pipeline::unmatched_in_bake(config, baked.matches, baked.files);
    baked.remarks.insert(baked.remarks.end(), config.overrides.begin(), config.overrides.end());
    baked.remarks.insert(baked.remarks.end(), unmatched.remarks.begin(), unmatched.remarks.end());
    baked.warnings.insert(baked.warnings.end(), unmatched.warnings.begin(), unmatched.warnings.end());
}

}  // namespace

void BakeJob::add_to(Command& command) {
    command.add({"-o,--output", "FILE", "The blob to write. Required.", true}, output);
    add_force_flag(command, force);
    add_parts_flag(command, parts);
    settings.add_to(command);
}

Exit BakeJob::run() const {
    const Stopwatch clock;
    pipeline::Cascade cascade = settings.cascade();
    const pipeline::Redirects redirects = pipeline::find_baked_parts(inputs.front(), {parts, output});
    const auto config = pipeline::config_with_parts(cascade, inputs.front(), redirects);
    const pipeline::RunSettings& wanted = config->run;
    const Output outputs[] = {{output, OutputKind::blob},
                              {wanted.hull, OutputKind::obj},
                              {wanted.report, OutputKind::report},
                              {wanted.depfile, OutputKind::depfile}};
    check_outputs(outputs, inputs, force);
    if (!wanted.hull.empty() && extension_of(wanted.hull) != ".obj") {
        throw Error(Exit::bad_settings, wanted.hull.string() + ": the hull is written as OBJ; end its name in .obj");
    }

    pipeline::Baked baked = bake_with_progress(*this, *config, redirects);
    report_settings(*config, baked);
    for (const std::string& remark : baked.remarks) log_remark(remark);
    for (const Warning& warning : baked.warnings) log_warning(pipeline::warning_text(warning));

    // Only now are the side files known.
    std::vector<fs::path> sources = baked.files;
    sources.insert(sources.end(), config->files.begin(), config->files.end());
    check_outputs(outputs, sources, force);

    const platform::Interrupts deferred;
    const std::string report = wanted.report.empty() ? "" : bake_report(baked, clock.seconds());
    if (wanted.strict && !baked.warnings.empty()) {
        if (!wanted.report.empty()) write_file(wanted.report, report);
        throw pipeline::strict_failure(inputs.front().string(), baked.warnings.size());
    }
    const std::string hull = inspect::obj_text({{.triangles = baked.hull}}, "");
    const std::string rule = wanted.depfile.empty() ? "" : pipeline::depfile_rule(wanted.depfile, output, sources);
    // The blob comes last, so that a build system never takes a failed step for a finished one.
    std::vector<FileContents> files{
        {wanted.hull, hull}, {wanted.depfile, rule}, {wanted.report, report}, {output, baked.blob}};
    std::erase_if(files, [](const FileContents& file) { return file.path.empty(); });
    write_files(files);
    log_remark(fmt::format("wrote {}: {} bytes in {:.2f} s", output.string(), baked.blob.size(), clock.seconds()));
    return Exit::done;
}

}  // namespace navbake::cli
