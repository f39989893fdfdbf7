#pragma once

#include <nlohmann/json.hpp>

#include "cli/assets.hpp"
#include "cli/program.hpp"
#include "support/files.hpp"
#include "support/json.hpp"

namespace navbake::test {

using Names = std::vector<std::string>;

struct BatchRun : Ran {
    /// The sources of each status in the report.
    Names baked, cached, failed;
};

/// Runs `navbake batch SOURCES -o OUTPUTS` with further flags.
inline BatchRun run_batch(const TempFolder& folder, Arguments flags = {}, const std::string& outputs = "out",
                          const std::string& sources = "art") {
    const TempFolder reports;
    flags.insert(flags.begin(), {"batch", sources, "-o", outputs, "--report", reports / "r.json"});
    BatchRun run{run_navbake(folder, flags)};
    const Json report = Json::parse(read_file(reports / "r.json"));
    for (const Json& asset : report["assets"]) {
        const std::string status = asset["status"];
        (status == "baked" ? run.baked : status == "cached" ? run.cached : run.failed).push_back(asset["source"]);
    }
    return run;
}

}  // namespace navbake::test
