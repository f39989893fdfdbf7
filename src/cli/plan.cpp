#include "pipeline/plan/plan.hpp"

#include <fmt/core.h>

#include "cli/bake_job.hpp"
#include "cli/commands.hpp"
#include "cli/log.hpp"
#include "cli/progress_bar.hpp"
#include "pipeline/config/part_markup.hpp"
#include "pipeline/failure.hpp"
#include "pipeline/sector_files.hpp"
#include "support/wording.hpp"

namespace navbake::cli {
namespace {

struct PlanFlags {
    std::vector<std::filesystem::path> inputs;
    std::filesystem::path output;
    pipeline::PlanFolder folder;
    pipeline::Selection selection;
    std::optional<double> time_limit;
    bool prune = false;
    SettingFlags settings;
};

void refuse_side_outputs(const SettingFlags& flags) {
    for (const auto& given : flags.given.assignments) {
        const std::string_view name = given.setting->name;
        if (name == "hull" || name == "depfile" || name == "report" || name == "threads")
            throw Error(Exit::bad_settings, fmt::format("plan takes no --{}; see navbake run --help", name));
    }
}

pipeline::Plan plan_for_assets(const PlanFlags& options, pipeline::Cascade& cascade) {
    std::vector<std::string> flags = options.settings.typed;
    if (options.time_limit) flags.push_back(fmt::format("--time-limit={}", *options.time_limit));
    pipeline::Plan plan = plan_assets(options.inputs.front(), options.output, options.selection, cascade, flags);
    if (options.prune) plan.closing_arguments.emplace_back("--prune");
    if (plan.commands.empty())
        log_warning(options.inputs.front().string() + ": found no asset; check the folder, --include and --exclude");
    return plan;
}

void check_world_flags(const PlanFlags& options, const pipeline::Config& config) {
    for (const std::filesystem::path& input : options.inputs) {
        if (!exists(input)) throw Error(Exit::bad_input, input.string() + ": there is no such file or folder");
    }
    if (!config.run.sector)
        throw Error(Exit::bad_settings, "name one folder of assets, or the meshes of a world with --sector");
    if (!options.selection.include.empty() || !options.selection.exclude.empty() || options.time_limit)
        throw Error(Exit::bad_settings, "--include, --exclude and --time-limit are for a folder of assets");
    pipeline::check_sector_folder(options.output);
}

pipeline::Plan plan_for_world(const PlanFlags& options, const pipeline::Config& config) {
    ProgressBar bar;
    const pipeline::BakeRequest request{
        .inputs = options.inputs,
        .settings = config.settings,
        .sector = config.run.sector,
        .progress = [&](std::string_view stage, double share) { bar.update(stage, share); }};
    std::set<std::string> sources;
    pipeline::Plan plan = plan_world(request, options.folder, options.output, [&](pipeline::Baked& imported) {
        for (const auto& files : {config.files, imported.files}) {
            for (const std::filesystem::path& file : files) sources.insert(file.lexically_normal().generic_string());
        }
        log_findings(config, imported);
        if (config.run.strict && !imported.warnings.empty())
            throw pipeline::strict_failure(options.inputs.front().string(), imported.warnings.size());
    });
    plan.sources.assign(sources.begin(), sources.end());
    if (!config.run.strict) return plan;
    for (pipeline::PlannedCommand& command : plan.commands) command.arguments.emplace_back("--strict");
    return plan;
}

Exit write_plan(const PlanFlags& options) {
    refuse_side_outputs(options.settings);
    pipeline::Cascade cascade = options.settings.cascade();
    std::shared_ptr<const pipeline::Config> world;
    if (options.inputs.size() == 1 && is_directory(options.inputs.front())) {
        refuse_sector_flag(options.settings);
    } else {
        world = pipeline::config_with_parts(cascade, options.inputs.front());
        check_world_flags(options, *world);
    }
    const auto lock = options.folder.claim();
    const pipeline::Plan plan = world ? plan_for_world(options, *world) : plan_for_assets(options, cascade);
    options.folder.write(plan);
    log_remark(fmt::format("wrote {}: {}", options.folder.file().string(), counted(plan.commands.size(), "command")));
    return Exit::done;
}

}  // namespace

Command plan_command() {
    const auto options = std::make_shared<PlanFlags>();
    Command command{
        .name = "plan",
        .summary = "Split a folder of assets, or one world in sectors, into commands that can run anywhere",
        .examples =
            "navbake plan world/*.glb --sector 256 -o sectors --plan work\nnavbake plan assets -o baked --plan work",
        .run = [options] { return write_plan(*options); },
    };
    command.add({"INPUT", "", "One folder of assets, or the meshes or the assembly of one world.", true},
                options->inputs);
    command.add({"-o,--output", "OUTDIR", "Where the commands will write their blobs. Required.", true},
                options->output);
    command.add({"--plan", "DIR", "Gets plan.json, and the slices of a world. Required.", true}, options->folder.path);
    command.add({"--include", "GLOB", "Plan only the assets that fit. Default: all."}, options->selection.include);
    command.add({"--exclude", "GLOB", "Leave out the assets that fit."}, options->selection.exclude);
    command.add({"--prune", "", "Have run remove the blobs of assets that are gone. Old sectors always go."},
                options->prune);
    command.add({"--time-limit", "SECONDS", "Longest bake of one asset. Default: 3600.", false, 0.001},
                options->time_limit);
    options->settings.add_to(command);
    return command;
}

}  // namespace navbake::cli
