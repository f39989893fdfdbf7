#include "pipeline/batch/batch.hpp"

#include <fmt/core.h>

#include "cli/bake_job.hpp"
#include "cli/commands.hpp"
#include "cli/log.hpp"
#include "cli/outputs.hpp"
#include "cli/progress_bar.hpp"
#include "cli/setting_flags.hpp"
#include "cli/size_flag.hpp"
#include "pipeline/batch/build_step.hpp"
#include "pipeline/batch/reports.hpp"
#include "pipeline/side_outputs.hpp"
#include "support/files.hpp"
#include "support/numbers.hpp"
#include "support/platform/files.hpp"
#include "support/platform/interrupts.hpp"
#include "support/text.hpp"
#include "support/wording.hpp"

namespace navbake::cli {
namespace {

namespace fs = std::filesystem;
using pipeline::BatchResult;
using pipeline::Outcome;
using Status = Outcome::Status;

struct BatchFlags {
    pipeline::BatchRequest request;
    SettingFlags settings;
    std::optional<int> jobs;
    std::optional<std::uint64_t> memory_bytes, cache_bytes;
    fs::path junit, stamp;
};

Flag shard_flag(Flag flag, pipeline::Selection& selection) {
    flag.take = [flag, &selection](const std::string& text) {
        const std::size_t slash = text.find('/');
        const double k = parse_number(text.substr(0, slash)).value_or(0);
        const double n = slash == std::string::npos ? 0 : parse_number(text.substr(slash + 1)).value_or(0);
        if (k != floor_to_int(k) || n != floor_to_int(n) || k < 1 || k > n) {
            refuse(flag, text, "K/N with K from 1 to N, such as 2/4");
        }
        selection.shard = static_cast<int>(k);
        selection.shard_count = static_cast<int>(n);
    };
    return flag;
}

/// Fills in what depends on the machine.
pipeline::BatchRequest request_of(const BatchFlags& options, const pipeline::RunSettings& run) {
    pipeline::BatchRequest request = options.request;
    request.threads = run.threads > 0 ? run.threads : platform::core_count();
    request.jobs = options.jobs.value_or(request.threads);
    const std::uint64_t fair_share = platform::physical_memory_bytes() / request.jobs;
    request.limits.memory_bytes = options.memory_bytes.value_or(std::max(fair_share, request.limits.memory_bytes));
    request.cache_bytes = options.cache_bytes.value_or(request.cache_bytes);
    request.always_trim = options.cache_bytes.has_value();
    request.list_files =
        !run.depfile.empty() || !run.report.empty() || !options.junit.empty() || !options.stamp.empty();
    return request;
}

void log_outcome(const Outcome& outcome, bool dry_run) {
    // The warnings of a blob were printed when it was written.
    if (outcome.status == Status::up_to_date) return;
    for (const Warning& warning : outcome.warnings) {
        log_warning(fmt::format("{}: {}", outcome.name, pipeline::warning_text(warning)));
    }
    const bool is_baked = outcome.status == Status::baked;
    if (outcome.failure) {
        log_error(fmt::format("{}: {}", outcome.name, outcome.failure->what()));
    } else if (dry_run) {
        fmt::print("would {} {}: {}\n", is_baked ? "bake" : "restore", outcome.name, outcome.reason);
    } else if (is_baked) {
        log_remark(fmt::format("baked {} in {:.2f} s: {}", outcome.name, outcome.seconds, outcome.reason));
    } else {
        log_remark(fmt::format("restored {} from the cache: {}", outcome.name, outcome.reason));
    }
}

BatchResult run_with_progress(pipeline::BatchRequest request, pipeline::Cascade& cascade) {
    ProgressBar bar;
    request.on_outcome = [&](const Outcome& outcome) { log_outcome(outcome, request.dry_run); };
    if (!request.dry_run) {
        request.on_progress = [&](double share, std::size_t done, std::size_t total) {
            bar.update("baking", share, fmt::format("{} of {} assets", done, total));
        };
    }
    return run_batch(request, cascade);
}

void print_summary(const BatchResult& result, bool dry_run, double seconds) {
    for (const std::string& remark : result.remarks) log_remark(remark);
    for (const Warning& warning : result.warnings) log_warning(pipeline::warning_text(warning));
    for (const std::string& name : result.pruned) fmt::print("{} {}\n", dry_run ? "would prune" : "pruned", name);
    for (const Outcome& outcome : result.outcomes) {
        if (outcome.failure) fmt::print("failed {}\n", outcome.name);
    }
    fmt::print("{} {}, {} cached, {} failed in {:.2f} s\n", result.count(Status::baked), dry_run ? "to bake" : "baked",
               result.count(Status::up_to_date) + result.count(Status::restored), result.count(Status::failed),
               seconds);
}

std::vector<Output> side_outputs(const BatchFlags& options, const pipeline::RunSettings& run) {
    return {{run.report, OutputKind::report},
            {options.junit, OutputKind::junit},
            {run.depfile, OutputKind::depfile},
            {options.stamp, OutputKind::stamp}};
}

void write_reports(const BatchFlags& options, const pipeline::RunSettings& run, const BatchResult& result,
                   double seconds) {
    const pipeline::BatchRequest& request = options.request;
    std::vector<fs::path> taken = inputs_of(request, result.outcomes);
    std::ranges::move(blobs_of(request, result), std::back_inserter(taken));
    check_outputs(side_outputs(options, run), taken, request.force);

    if (!run.report.empty()) write_file(run.report, batch_report(result, seconds));
    if (!options.junit.empty()) write_file(options.junit, junit_report(result, seconds));
    if (run.depfile.empty() || request.dry_run) return;
    if (!options.stamp.empty()) return write_file(run.depfile, stamp_rule(run.depfile, options.stamp, request, result));
    write_file(run.depfile, blob_rules(run.depfile, request, result));
    renew_blob_times(request, result);
}

/// After a failure there is no stamp, so that the next build tries again.
void update_stamp(const fs::path& stamp, bool succeeded) {
    if (!succeeded) {
        if (std::error_code ignored; !is_stream(stamp)) remove(stamp, ignored);
        return;
    }
    write_file(stamp, "");
    // Its own renaming has changed a folder that it may depend on.
    platform::touch(stamp);
}

Exit bake_folder(const BatchFlags& options) {
    const Stopwatch clock;
    pipeline::Cascade cascade = options.settings.cascade();
    const pipeline::RunSettings run = cascade.of_folder(options.request.folder)->run;
    if (!run.hull.empty()) throw Error(Exit::bad_settings, "--hull names one file; use it with bake or merge");
    refuse_sector_flag(options.settings);
    const pipeline::BatchRequest request = request_of(options, run);

    const platform::Interrupts deferred;
    // A side output that is not there yet replaces nothing, and its folder may be one that the batch makes.
    std::vector<Output> existing = side_outputs(options, run);
    std::erase_if(existing, [](const Output& output) { return !exists(output.path); });
    check_outputs(existing, {}, request.force);

    const BatchResult result = run_with_progress(request, cascade);
    if (result.interrupted) {
        log_error("interrupted; every output is whole, and the next run goes on from here");
        return Exit::answer_is_no;
    }
    if (result.outcomes.empty() && request.selection.shard_count == 1) {
        log_warning(request.folder.string() + ": found no asset to bake; check the folder, --include and --exclude");
    }
    print_summary(result, request.dry_run, clock.seconds());
    write_reports(options, run, result, clock.seconds());
    const bool fails_strict = run.strict && result.unmatched > 0, has_baked_all = result.exit_code() == Exit::done;
    if (!options.stamp.empty() && !request.dry_run) update_stamp(options.stamp, has_baked_all && !fails_strict);
    if (fails_strict && has_baked_all) {
        throw Error(Exit::answer_is_no, fmt::format("{}: --strict fails on {} in the settings", request.folder.string(),
                                                    counted(result.unmatched, "warning")));
    }
    return result.exit_code();
}

}  // namespace

Command batch_command() {
    const auto options = std::make_shared<BatchFlags>();
    Command command{
        .name = "batch",
        .summary = "Bake every asset below a folder that is out of date",
        .examples =
            "navbake batch assets -o baked --prune\n"
            "navbake batch assets -o baked --cache /mnt/navcache --shard 2/4 --junit navbake.xml",
        .run = [options] { return bake_folder(*options); },
    };
    pipeline::BatchRequest& request = options->request;
    command.add({"DIR", "", "The folder of meshes, voxel maps and assemblies.", true}, request.folder);
    command.add({"-o,--output", "OUTDIR", "Gets a .nav for each asset, in the same tree. Required.", true},
                request.output_folder);
    command.add({"--include", "GLOB", "Bake only the assets that fit. Default: all."}, request.selection.include);
    command.add({"--exclude", "GLOB", "Leave out the assets that fit."}, request.selection.exclude);
    command.add({"--only", "NAME", "Bake only this asset, named by its path below DIR. Repeatable."},
                request.selection.only);
    command.flags.push_back(
        shard_flag({"--shard", "K/N", "Bake the Kth of N shares, counted from 1. Default: 1/1."}, request.selection));
    command.add({"-n,--dry-run", "", "Say what would be baked and why, and write no blob."}, request.dry_run);
    command.add({"--force", "",
                 "Bake everything, whatever is up to date or cached. A report may replace any file but an input."},
                request.force);
    command.add({"--prune", "", "Remove the blobs that a batch wrote for sources that are gone."}, request.prune);
    command.add({"--cache", "DIR", "May be shared by checkouts, machines and runs. Default: OUTDIR/.navbake/cache."},
                request.cache_folder);
    command.flags.push_back(
        size_flag({"--cache-size", "SIZE", "Most that the cache keeps, such as 500M. Default: 5G.", false, 0},
                  options->cache_bytes));
    command.add(
        {"-j,--jobs", "COUNT", "Assets to bake at once. They share --threads. Default: one a thread.", false, 1, 1024},
        options->jobs);
    command.add({"--time-limit", "SECONDS", "Longest bake of one asset. Default: 3600.", false, 0.001},
                request.limits.seconds);
    command.flags.push_back(
        size_flag({"--memory-limit", "SIZE",
                   "Most memory for one asset. Default: the machine's, divided by --jobs, and at least 2G.", false, 1},
                  options->memory_bytes));
    command.add({"--junit", "FILE", "Write a test case for each asset, as JUnit XML."}, options->junit);
    command.add({"--stamp", "FILE", "Renew this empty file on success, and make it the one target of --depfile."},
                options->stamp);
    options->settings.add_to(command);
    return command;
}

}  // namespace navbake::cli
