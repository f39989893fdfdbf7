#include "pipeline/plan/plan.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr int kPlanFormat = 1;

}  // namespace

void PlanFolder::create() const {
    std::error_code failure;
    if (exists(path, failure) && !is_empty(path) && !exists(file()) && !exists(receipts())) {
        throw Error(Exit::bad_settings,
                    path.string() + ": holds something else than a plan; name a new folder for --plan");
    }
    create_directories(receipts(), failure);
    check_written(path, failure);
}

void PlanFolder::write(const Plan& plan) const {
    // A line for each command keeps a large plan readable, and out of memory as a tree.
    std::string text =
        fmt::format(R"({{"navbake_plan":{},"working_folder":{},"sector_folder":{},"sources":{},"commands":[)",
                    kPlanFormat, json_text(proximate(plan.working_folder, path).generic_string()),
                    json_text(plan.sector_folder), json_text(plan.sources));
    for (const PlannedCommand& command : plan.commands) {
        text += &command == plan.commands.data() ? "\n" : ",\n";
        text += json_text({{"name", command.name},
                           {"arguments", command.arguments},
                           {"target", command.target},
                           {"inputs", command.inputs},
                           {"outputs", command.outputs}});
    }
    write_file(file(), text + "\n]}\n");
}

Plan PlanFolder::read() const {
    try {
        const Json json = Json::parse(read_text(file()));
        if (json.at("navbake_plan") != kPlanFormat)
            throw Error(Exit::bad_input, file().string() + ": is the plan of a newer navbake; upgrade navbake");
        Plan plan{.working_folder = weakly_canonical(absolute(path) / json.at("working_folder").get<std::string>()),
                  .sector_folder = json.at("sector_folder"),
                  .sources = json.at("sources")};
        for (const Json& command : json.at("commands")) {
            plan.commands.push_back({command.at("name"), command.at("arguments"), command.at("target"),
                                     command.at("inputs"), command.at("outputs")});
        }
        return plan;
    } catch (const Json::exception& error) {
        throw Error(Exit::bad_input, fmt::format("{}: is no plan: {}; make it again", file().string(), error.what()));
    }
}

}  // namespace navbake::pipeline
