#include "pipeline/report.hpp"

#include <sys/resource.h>

#include "pipeline/version.hpp"

namespace navbake::pipeline {

std::string warning_text(const Warning& warning) {
    return warning.position ? warning.message + " (at " + to_string(*warning.position) + ')' : warning.message;
}

Value warning_list(const Warnings& warnings) {
    Value list = Value::list();
    for (const Warning& warning : warnings) {
        list.items.push_back(Value::table({{"message", warning.message}}));
        if (warning.position) list.items.back().add("position", *warning.position);
    }
    return list;
}

std::size_t peak_memory_bytes() {
    rusage own{}, children{};
    getrusage(RUSAGE_SELF, &own);
    getrusage(RUSAGE_CHILDREN, &children);
    return static_cast<std::size_t>(std::max(own.ru_maxrss, children.ru_maxrss)) * 1024;
}

Value bake_report(const Baked& baked, double seconds) {
    Value stages = Value::table();
    for (const auto& [name, stage_seconds] : baked.stages) stages.add(name, stage_seconds);
    return Value::table({
        {"version", version()},
        {"seconds", seconds},
        {"stages", stages},
        {"peak_memory_bytes", peak_memory_bytes()},
        {"triangles", baked.triangles},
        {"bytes", baked.blob.size()},
        {"remarks", Value::list({baked.remarks.begin(), baked.remarks.end()})},
        {"warnings", warning_list(baked.warnings)},
    });
}

}  // namespace navbake::pipeline
