#pragma once

#include "cli/assets.hpp"
#include "cli/program.hpp"
#include "pipeline/value.hpp"
#include "support/files.hpp"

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
    const pipeline::Value report = pipeline::parse_json(read_file(reports / "r.json"));
    for (const pipeline::Value& asset : report["assets"].items) {
        const std::string& status = asset["status"].text;
        (status == "baked" ? run.baked : status == "cached" ? run.cached : run.failed).push_back(asset["source"].text);
    }
    return run;
}

}  // namespace navbake::test
