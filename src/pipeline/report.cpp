#include "pipeline/side_outputs.hpp"

#include <nlohmann/json.hpp>

#include "pipeline/version.hpp"
#include "support/worker.hpp"

namespace navbake::pipeline {

std::string warning_text(const Warning& warning) {
    return warning.position ? warning.message + " (at " + to_string(*warning.position) + ')' : warning.message;
}

Json warning_list(const Warnings& warnings) {
    Json list = Json::array();
    for (const Warning& warning : warnings) {
        list.push_back({{"message", warning.message}});
        if (warning.position) list.back()["position"] = *warning.position;
    }
    return list;
}

std::string bake_report(const Baked& baked, double seconds) {
    Json stages = Json::object();
    for (const auto& [name, stage_seconds] : baked.stages) stages[name] = stage_seconds;
    Json report{
        {"version", version()},
        {"seconds", seconds},
        {"stages", stages},
        {"peak_memory_bytes", peak_memory_bytes()},
        {"triangles", baked.triangles},
        {"bytes", baked.blob.size()},
        {"remarks", baked.remarks},
        {"warnings", warning_list(baked.warnings)},
    };
    return json_text(std::move(report), true) + '\n';
}

}  // namespace navbake::pipeline
