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

/// JSON holds only Unicode, and a name that is changed to fit would name another file.
std::string exact_text(const Json& json) {
    try {
        return json.dump();
    } catch (const Json::type_error&) {
        throw Error(Exit::bad_input, "a plan holds only names in UTF-8; rename the file in " + json_text(json));
    }
}

}  // namespace

std::unique_ptr<platform::FileLock> PlanFolder::claim() const {
    std::error_code failure;
    if (exists(path, failure) && !is_empty(path) && !exists(lock_file())) {
        throw Error(Exit::bad_settings,
                    path.string() + ": holds something else than a plan; name a new folder for --plan");
    }
    create_directories(path, failure);
    check_written(path, failure);
    auto lock = std::make_unique<platform::FileLock>(lock_file());
    if (!lock->try_exclusive_if_supported())
        throw Error(Exit::cannot_write, path.string() + ": its plan is running; plan again once that has ended");
    return lock;
}

void PlanFolder::write(const Plan& plan) const {
    // A line for each command keeps a large plan readable, and out of memory as a tree.
    std::string text =
        fmt::format(R"({{"navbake_plan":{},"working_folder":{},"sector_folder":{},"sources":{},)"
                    R"("closing_arguments":{},"commands":[)",
                    kPlanFormat, exact_text(proximate(plan.working_folder, path).generic_string()),
                    exact_text(plan.sector_folder), json_text(plan.sources), exact_text(plan.closing_arguments));
    for (const PlannedCommand& command : plan.commands) {
        text += &command == plan.commands.data() ? "\n" : ",\n";
        text += exact_text({{"name", command.name},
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
                  .sources = json.at("sources"),
                  .closing_arguments = json.at("closing_arguments")};
        std::set<std::string> names;
        for (const Json& command : json.at("commands")) {
            plan.commands.push_back({command.at("name"), command.at("arguments"), command.at("target"),
                                     command.at("inputs"), command.at("outputs")});
            const std::string& name = plan.commands.back().name;
            if (!names.insert(name).second)
                throw Error(Exit::bad_input, fmt::format("{}: has two commands named {}", file().string(), name));
        }
        return plan;
    } catch (const Json::exception& error) {
        throw Error(Exit::bad_input, fmt::format("{}: is no plan: {}; make it again", file().string(), error.what()));
    }
}

}  // namespace navbake::pipeline
