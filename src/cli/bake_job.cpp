#include "cli/bake_job.hpp"

#include <fmt/core.h>

#include "blob/file.hpp"
#include "cli/log.hpp"
#include "cli/outputs.hpp"
#include "cli/progress_bar.hpp"
#include "cli/source.hpp"
#include "cli/watch.hpp"
#include "inspect/export/formats.hpp"
#include "pipeline/config/part_markup.hpp"
#include "pipeline/failure.hpp"
#include "pipeline/sector_files.hpp"
#include "pipeline/side_outputs.hpp"
#include "pipeline/step_caches.hpp"
#include "pipeline/unmatched.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "support/platform/interrupts.hpp"
#include "support/wording.hpp"

namespace navbake::cli {
namespace {

namespace fs = std::filesystem;

void write_stage(const BakeJob& job, std::string_view stage, const inspect::Drawing& drawing) {
    const fs::path path = job.stages / (std::string(stage) + ".obj");
    check_outputs(std::array{Output{path, OutputKind::obj}}, job.inputs, job.force);
    write_obj(path, drawing);
}

pipeline::Baked bake_with_progress(const BakeJob& job, const pipeline::Config& config,
                                   const pipeline::Redirects& redirects, StepCache* cache) {
    ProgressBar bar;
    pipeline::BakeRequest request{
        .inputs = job.inputs,
        .settings = config.settings,
        .hull = !config.run.hull.empty(),
        .sector = job.merge ? std::nullopt : config.run.sector,
        .apart = job.apart,
        .progress = [&](std::string_view stage, double share) { bar.update(stage, share); },
        .cache = cache,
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

/// Writes it together with the other `files`. Returns how much it is, in words.
std::string write_result(const fs::path& output, const pipeline::Baked& baked, std::vector<FileContents> files) {
    if (baked.sectors.empty()) {
        files.push_back({output, baked.blob});
        write_files(files);
        return fmt::format("{} bytes", baked.blob.size());
    }
    pipeline::write_sectors(output, baked.sectors, std::move(files));
    std::size_t bytes = 0;
    for (const pipeline::SectorFile& sector : baked.sectors) bytes += sector.blob.size();
    return fmt::format("{} of {} bytes together", counted(baked.sectors.size(), "sector"), bytes);
}

/// Returns the files that it read. `memory` serves if the job names no folder, and may be null.
std::vector<fs::path> bake_once(const BakeJob& job, StepCache* memory) {
    const Stopwatch clock;
    pipeline::Cascade cascade = job.settings.cascade();
    const pipeline::Redirects redirects = pipeline::find_baked_parts(job.inputs.front(), {job.parts, job.output});
    const auto config = pipeline::config_with_parts(cascade, job.inputs.front(), redirects);
    const pipeline::RunSettings& wanted = config->run;
    if (job.merge) refuse_sector_flag(job.settings);
    const bool has_sectors = wanted.sector && !job.merge;
    if (job.apart && (!has_sectors || !wanted.hull.empty() || !job.stages.empty()))
        throw Error(Exit::bad_settings, "--apart needs --sector, and takes neither --hull nor --stages");
    if (has_sectors) pipeline::check_sector_folder(job.output);
    const Output outputs[] = {{has_sectors ? fs::path() : job.output, OutputKind::blob},
                              {wanted.hull, OutputKind::obj},
                              {wanted.report, OutputKind::report},
                              {wanted.depfile, OutputKind::depfile}};
    check_outputs(outputs, job.inputs, job.force);
    if (!wanted.hull.empty() && extension_of(wanted.hull) != ".obj") {
        throw Error(Exit::bad_settings, wanted.hull.string() + ": the hull is written as OBJ; end its name in .obj");
    }

    std::optional<pipeline::FolderStepCache> folder;
    StepCache* const cache = job.cache_folder.empty() ? memory : &folder.emplace(job.cache_folder);
    pipeline::Baked baked = bake_with_progress(job, *config, redirects, cache);
    log_findings(*config, baked);

    // Only now are the side files known.
    std::vector<fs::path> sources = baked.files;
    sources.insert(sources.end(), config->files.begin(), config->files.end());
    check_outputs(outputs, sources, job.force);

    const platform::Interrupts deferred;
    const std::string report = wanted.report.empty() ? "" : bake_report(baked, clock.seconds());
    if (wanted.strict && !baked.warnings.empty()) {
        if (!wanted.report.empty()) write_file(wanted.report, report);
        throw pipeline::strict_failure(job.inputs.front().string(), baked.warnings.size());
    }
    const std::string hull = inspect::obj_text({{.triangles = baked.hull}}, "");
    const std::string rule = wanted.depfile.empty() ? "" : pipeline::depfile_rule(wanted.depfile, job.output, sources);
    // The blob comes last, so that a build system never takes a failed step for a finished one.
    std::vector<FileContents> files{{wanted.hull, hull}, {wanted.depfile, rule}, {wanted.report, report}};
    std::erase_if(files, [](const FileContents& file) { return file.path.empty(); });
    const std::string written = write_result(job.output, baked, std::move(files));
    log_remark(fmt::format("wrote {}: {} in {:.2f} s", job.output.string(), written, clock.seconds()));
    if (const auto failure =
            folder ? folder->close(job.cache_bytes.value_or(pipeline::kUsualCacheBytes)) : std::nullopt)
        log_warning(*failure + "; the next bake will repeat what is missing from the cache");
    return sources;
}

/// A bake that fails leaves the last blob in place.
[[noreturn]] void bake_whenever_saved(const BakeJob& job) {
    FileWatch watch;
    watch.add(job.inputs);
    watch.add(pipeline::settings_places(job.inputs.front()));
    pipeline::MemoryStepCache memory;
    for (bool is_first = true;; is_first = false) {
        try {
            watch.add(bake_once(job, &memory));
            memory.drop_unused();
        } catch (...) {
            const Error error = pipeline::current_failure();
            if (is_first && (error.code() == Exit::bad_settings || error.code() == Exit::cannot_write)) throw;
            log_error(error.what());
            watch.add(files_read());
        }
        log_remark("watching for changes; Ctrl-C stops");
        log_remark(watch.wait().string() + " has changed");
    }
}

}  // namespace

void log_findings(const pipeline::Config& config, pipeline::Baked& baked) {
    const pipeline::Unmatched unmatched = pipeline::unmatched_in_bake(config, baked.matches, baked.files);
    baked.remarks.insert(baked.remarks.end(), config.overrides.begin(), config.overrides.end());
    baked.remarks.insert(baked.remarks.end(), unmatched.remarks.begin(), unmatched.remarks.end());
    baked.warnings.insert(baked.warnings.end(), unmatched.warnings.begin(), unmatched.warnings.end());
    for (const std::string& remark : baked.remarks) log_remark(remark);
    for (const Warning& warning : baked.warnings) log_warning(pipeline::warning_text(warning));
}

void refuse_sector_flag(const SettingFlags& flags) {
    const auto is_sector = [](const auto& given) { return given.setting->name == "sector"; };
    if (std::ranges::any_of(flags.given.assignments, is_sector))
        throw Error(Exit::bad_settings, "--sector cuts one level; use it with bake");
}

void BakeJob::add_to(Command& command) {
    command.add(
        {"-o,--output", "FILE",
         merge ? "The blob to write. Required." : "The blob to write, or with --sector the folder. Required.", true},
        output);
    add_force_flag(command, force);
    add_parts_flag(command, parts);
    settings.add_to(command);
}

Exit BakeJob::run() const {
    if (watch) bake_whenever_saved(*this);
    bake_once(*this, nullptr);
    return Exit::done;
}

}  // namespace navbake::cli
