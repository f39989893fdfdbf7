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
    refuse_sector_flag(options.settings);
    options.folder.create();
    pipeline::Plan plan =
        plan_assets(options.inputs.front(), options.output, options.selection, cascade, options.settings.typed);
    if (plan.commands.empty())
        log_warning(options.inputs.front().string() + ": found no asset; check the folder, --include and --exclude");
    return plan;
}

pipeline::Plan plan_for_world(const PlanFlags& options, pipeline::Cascade& cascade) {
    const auto config = pipeline::config_with_parts(cascade, options.inputs.front());
    if (!config->run.sector || !options.selection.include.empty() || !options.selection.exclude.empty())
        throw Error(Exit::bad_settings,
                    "name one folder of assets, or the meshes of a world with --sector and no globs");
    pipeline::check_sector_folder(options.output);
    options.folder.create();

    ProgressBar bar;
    const pipeline::BakeRequest request{
        .inputs = options.inputs,
        .settings = config->settings,
        .sector = config->run.sector,
        .progress = [&](std::string_view stage, double share) { bar.update(stage, share); }};
    pipeline::Baked imported;
    pipeline::Plan plan = plan_world(request, options.folder, options.output, imported);
    std::set<std::string> sources;
    for (const auto& files : {config->files, imported.files}) {
        for (const std::filesystem::path& file : files) sources.insert(file.lexically_normal().generic_string());
    }
    plan.sources.assign(sources.begin(), sources.end());
    // A cost may name what only the bake of a sector will find.
    for (const auto& [name, cost] : config->settings.area_costs) imported.matches.costs.insert(name);
    for (const pipeline::AgentSettings& agent : config->settings.agents) {
        for (const auto& [name, cost] : agent.costs) imported.matches.costs.insert(name);
    }
    log_findings(*config, imported);
    if (!config->run.strict) return plan;
    if (!imported.warnings.empty())
        throw pipeline::strict_failure(options.inputs.front().string(), imported.warnings.size());
    for (pipeline::PlannedCommand& command : plan.commands) command.arguments.emplace_back("--strict");
    return plan;
}

Exit write_plan(const PlanFlags& options) {
    refuse_side_outputs(options.settings);
    pipeline::Cascade cascade = options.settings.cascade();
    const bool is_folder = options.inputs.size() == 1 && is_directory(options.inputs.front());
    const pipeline::Plan plan = is_folder ? plan_for_assets(options, cascade) : plan_for_world(options, cascade);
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
    options->settings.add_to(command);
    return command;
}

}  // namespace navbake::cli
