#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "inspect/explain/reasons.hpp"
#include "support/json.hpp"

namespace navbake::inspect {
namespace {

double steps_per_metre(double metres) {
    constexpr double kCentimetres = 100, kFinest = 1e6;
    double steps = kCentimetres;
    while (metres * steps < 10 && steps < kFinest) steps *= 10;
    return steps;
}

/// A hundredth of a step, which is more than a measure gains or loses by being stored.
constexpr double kStepSlack = 0.01;

/// To a tenth of a millimetre.
double tidy(double number) {
    constexpr double kSteps = 1e4;
    return std::round(number * kSteps) / kSteps + 0.0;
}

Json point_record(Vec3 p, Axis up) { return from_y_up(Vec3{tidy(p.x), tidy(p.y), tidy(p.z)}, up); }

/// Each flag once, with the value that serves all the reasons.
std::string setting_of(std::span<const Reason> reasons) {
    std::vector<FlagChange> merged;
    for (const Reason& reason : reasons) {
        for (const FlagChange& change : reason.changes) {
            const auto same = std::ranges::find(merged, change.flag, &FlagChange::flag);
            if (same == merged.end()) {
                merged.push_back(change);
            } else if ((change.value > same->value) == change.is_least) {
                same->value = change.value;
            }
        }
    }
    std::string text;
    for (const FlagChange& change : merged)
        text += fmt::format("{}{} {}", text.empty() ? "" : " ", change.flag, change.value);
    return text;
}

std::vector<std::string> without_of(std::span<const Reason> reasons) {
    std::vector<std::string> flags;
    for (const Reason& reason : reasons) {
        for (const std::string& flag : reason.without) {
            if (std::ranges::find(flags, flag) == flags.end()) flags.push_back(flag);
        }
    }
    return flags;
}

/// Such as `bake with --gap 0.12`.
std::string mend_of(std::span<const Reason> reasons) {
    const std::string setting = setting_of(reasons);
    const std::vector<std::string> without = without_of(reasons);
    std::string text = reasons.front().command == "bake" ? "bake" : "search";
    if (!setting.empty()) text += " with " + setting;
    if (!without.empty()) text += fmt::format("{} without {}", setting.empty() ? "" : " and", fmt::join(without, " "));
    return text;
}

Json reason_record(const Reason& reason, Axis up) {
    Json record = {{"cause", reason.cause}, {"place", point_record(reason.place, up)}};
    if (reason.measure) record["measure"] = tidy(*reason.measure);
    if (!reason.name.empty()) record["name"] = reason.name;
    if (!reason.end.empty()) record["end"] = reason.end;
    for (const Vec3& side : reason.sides) record["nearest"].push_back(point_record(side, up));
    return record;
}

}  // namespace

double rounded_up(double metres) {
    const double steps = steps_per_metre(metres);
    return std::ceil(metres * steps - kStepSlack) / steps;
}

double rounded_down(double metres) {
    const double steps = steps_per_metre(metres);
    return std::floor(std::max(metres, 0.0) * steps + kStepSlack) / steps;
}

std::string in_metres(double metres) {
    const double steps = steps_per_metre(metres);
    return fmt::format("{} m", std::round(metres * steps) / steps);
}

std::string report(Reasons reasons, Axis up) {
    // What no flag removes matters most.
    std::stable_partition(reasons.begin(), reasons.end(), [](const Reason& reason) { return reason.command.empty(); });
    const Reason& first = reasons.front();
    Json record = reason_record(first, up);
    std::string message = fmt::format("{} at {}", first.finding, to_string(from_y_up(first.place, up)));
    if (reasons.size() > 1) message += fmt::format(", and {} more in the way", reasons.size() - 1);
    if (!first.command.empty()) {
        record["command"] = first.command;
        if (std::string setting = setting_of(reasons); !setting.empty()) record["setting"] = std::move(setting);
        if (std::vector<std::string> without = without_of(reasons); !without.empty()) record["without"] = without;
        message += "; " + mend_of(reasons);
    }
    if (!first.advice.empty()) message += "; " + first.advice;
    record["message"] = std::move(message);
    for (const Reason& other : std::span(reasons).subspan(1)) record["also"].push_back(reason_record(other, up));
    return json_text(std::move(record));
}

}  // namespace navbake::inspect
