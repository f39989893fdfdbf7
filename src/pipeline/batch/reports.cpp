#include "pipeline/batch/reports.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "pipeline/side_outputs.hpp"
#include "pipeline/version.hpp"

namespace navbake::pipeline {
namespace {

using Status = Outcome::Status;

Json asset_report(const Outcome& outcome) {
    Json report{
        {"source", outcome.name},
        {"output", outcome.output_name},
        {"status", outcome.status == Status::baked ? "baked"
                   : outcome.failure               ? "failed"
                                                   : "cached"},
        {"reason", outcome.reason},
        {"exit", outcome.failure ? static_cast<int>(outcome.failure->code()) : 0},
        {"seconds", outcome.seconds},
        {"peak_memory_bytes", outcome.peak_memory_bytes},
        {"warnings", warning_list(outcome.warnings)},
    };
    if (outcome.failure) report["error"] = outcome.failure->what();
    return report;
}

/// The bytes of the first character, if it is UTF-8 that XML allows; else zero.
std::size_t character_size(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return lead >= 0x20 || lead == '\n' || lead == '\t' ? 1 : 0;
    const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead > 0xF4 || text.size() < size) return 0;
    char32_t code = lead & (0x7F >> size);
    for (const char next : text.substr(1, size - 1)) {
        if ((next & 0xC0) != 0x80) return 0;
        code = code << 6 | (next & 0x3F);
    }
    constexpr char32_t kLeast[] = {0, 0, 0x80, 0x800, 0x10000};
    const bool is_character = code < 0xD800 || (code >= 0xE000 && code < 0xFFFE) || (code > 0xFFFF && code < 0x110000);
    return code >= kLeast[size] && is_character ? size : 0;
}

std::string xml_text(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t size = character_size(text);
        switch (text.front()) {
            case '<': result += "&lt;"; break;
            case '>': result += "&gt;"; break;
            case '&': result += "&amp;"; break;
            case '"': result += "&quot;"; break;
            default: result += size > 0 ? text.substr(0, size) : "\xEF\xBF\xBD";
        }
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return result;
}

}  // namespace

std::string batch_report(const BatchResult& result, double seconds) {
    Json assets = Json::array();
    for (const Outcome& outcome : result.outcomes) assets.push_back(asset_report(outcome));
    Json report{
        {"version", version()},
        {"seconds", seconds},
        {"peak_memory_bytes", peak_memory_bytes()},
        {"baked", result.count(Status::baked)},
        {"cached", result.count(Status::up_to_date) + result.count(Status::restored)},
        {"failed", result.count(Status::failed)},
        {"pruned", result.pruned},
        {"remarks", result.remarks},
        {"warnings", warning_list(result.warnings)},
        {"assets", std::move(assets)},
    };
    return json_text(std::move(report), true) + '\n';
}

std::string junit_report(const BatchResult& result, double seconds) {
    const std::string totals = fmt::format(R"(name="navbake" tests="{}" failures="{}" errors="0" time="{:.3f}")",
                                           result.outcomes.size(), result.count(Status::failed), seconds);
    std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    xml += fmt::format("<testsuites {0}>\n  <testsuite {0}>\n", totals);
    for (const Outcome& outcome : result.outcomes) {
        xml += fmt::format(R"(    <testcase classname="navbake" name="{}" time="{:.3f}">)", xml_text(outcome.name),
                           outcome.seconds);
        if (outcome.failure) {
            xml += fmt::format(R"(<failure type="exit {0}" message="{1}">{1}</failure>)",
                               static_cast<int>(outcome.failure->code()), xml_text(outcome.failure->what()));
        }
        std::string warnings;
        for (const Warning& warning : outcome.warnings) warnings += warning_text(warning) + '\n';
        if (!warnings.empty()) xml += fmt::format("<system-err>{}</system-err>", xml_text(warnings));
        xml += "</testcase>\n";
    }
    return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace navbake::pipeline
