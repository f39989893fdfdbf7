// The settings of a bake that remove each kind of barrier. They follow from the guarantees in docs/ground.md and
// docs/flight.md, and so leave the room that the grid needs.

#include <fmt/core.h>

#include "inspect/explain/reasons.hpp"

namespace navbake::inspect {
namespace {

/// A gap is measured on one line, and may be this much wider beside it.
constexpr double kGapAllowance = 1.1;
/// The most that `--slope` takes, in degrees.
constexpr double kSteepestSlope = 89.9;

FlagChange at_least(std::string_view flag, double metres) { return {flag, rounded_up(metres), true}; }
FlagChange at_most(std::string_view flag, double metres) { return {flag, rounded_down(metres), false}; }

/// The ends of a link lie on the surface, which may miss the floor's height a little.
FlagChange for_fall(std::string_view flag, Vec3 a, Vec3 b, const Agent& agent) {
    return at_least(flag, std::abs(a.y - b.y) + agent.cell_height / 2);
}

/// Whether two points are no further apart, seen from above, than the top and the foot of a ledge.
bool is_sheer(Vec3 a, Vec3 b, const Agent& agent) { return flat_distance(a, b) <= 3 * agent.radius + 2 * agent.cell; }

/// The link that takes an agent from `a` to `b`. None leads up across a gap.
std::vector<FlagChange> link_between(Vec3 a, Vec3 b, const Agent& agent) {
    const FlagChange across =
        at_least("--jump-across", flat_distance(a, b) - 2 * std::min(agent.radius, ledge_margin_of(agent)));
    if (std::abs(a.y - b.y) <= agent.climb) return {across};
    if (a.y < b.y)
        return is_sheer(a, b, agent) ? std::vector{for_fall("--mantle", a, b, agent)} : std::vector<FlagChange>{};
    if (is_sheer(a, b, agent)) return {for_fall("--jump-down", a, b, agent)};
    return {for_fall("--jump-down", a, b, agent), across};
}

/// A cliff, or a single gap that is too wide to step over.
bool needs_link(const Barrier& barrier, const Agent& agent) {
    if (barrier.cause == BarrierCause::step) return barrier.measure > annotate::kHighestStep * agent.height;
    const double rest = flat_distance(barrier.a, barrier.b) - barrier.measure;
    return barrier.cause == BarrierCause::gap && barrier.measure > agent.radius &&
           rest <= 2 * agent.radius + 4 * agent.cell;
}

/// A smaller radius if that leaves half of it, and otherwise a smaller cell too.
std::vector<FlagChange> for_opening_in_flight(double width, const Agent& agent) {
    constexpr double kSpareCells = 4, kRadiusShare = 0.375;
    const double fitting = (width - kSpareCells * agent.cell) / 2;
    if (fitting >= agent.radius / 2 && rounded_down(fitting) < agent.radius) return {at_most("--radius", fitting)};
    const FlagChange radius = at_most("--radius", std::min(agent.radius, kRadiusShare * width));
    return {radius, at_most("--cell", (width - 2 * radius.value) / kSpareCells)};
}

/// What is left of a floor's width for the margins, once the grid has had its share.
std::vector<FlagChange> for_narrow_floor(const Barrier& barrier, const Agent& agent) {
    const double spare = barrier.measure - agent.cell / 2;
    if (spare <= 0) return {at_most("--ledge-margin", 0), at_most("--cell", barrier.measure)};
    if (barrier.cause == BarrierCause::beam) return {at_most("--ledge-margin", spare / 2)};
    if (spare > agent.radius) return {at_most("--ledge-margin", spare - agent.radius)};
    return {at_most("--ledge-margin", spare / 2), at_most("--radius", spare / 2)};
}

Reason reason_for(const Barrier& barrier, const Layer& layer) {
    const Agent& agent = layer.agent;
    const double measure = barrier.measure;
    Reason reason{.place = barrier.at, .measure = measure, .sides = {barrier.a, barrier.b}};
    const auto say = [&](std::string_view cause, std::string finding, std::vector<FlagChange> changes) {
        reason.cause = cause;
        reason.finding = std::move(finding);
        reason.changes = std::move(changes);
    };
    switch (barrier.cause) {
        case BarrierCause::wall:
            say("wall", "a wall parts the two sides", {});
            reason.measure.reset();
            reason.advice = "add an opening, a nav_cut volume or a nav_link";
            break;
        case BarrierCause::blocked:
            say("blocked", "a nav_block volume parts the two sides", {});
            reason.measure.reset();
            reason.advice = "shrink or remove it";
            break;
        case BarrierCause::width:
            say("width", fmt::format("the passage is {} wide", in_metres(measure)),
                layer.kind == LayerKind::fly ? for_opening_in_flight(measure, agent)
                                             : std::vector{at_most("--radius", (measure - agent.cell / 2) / 2)});
            break;
        case BarrierCause::ledge:
        case BarrierCause::beam:
            say("width", fmt::format("the floor is {} wide beside a drop", in_metres(measure)),
                for_narrow_floor(barrier, agent));
            break;
        case BarrierCause::step:
            say("step", fmt::format("there is a step of {}", in_metres(measure)), {at_least("--climb", measure)});
            break;
        case BarrierCause::slope:
            say("slope", fmt::format("the floor has a slope of {:.1f} degrees", measure),
                {{"--slope", std::min(std::round(measure) + 1, kSteepestSlope), true}});
            break;
        case BarrierCause::headroom:
            say("headroom", fmt::format("the headroom is {}", in_metres(measure)), {at_most("--height", measure)});
            break;
        case BarrierCause::gap:
            say("gap", fmt::format("the floor has a gap of {}", in_metres(measure)),
                {at_least("--gap", kGapAllowance * measure)});
            break;
    }
    return reason;
}

}  // namespace

Reasons reasons_for(const annotate::Crossing& crossing, const Layer& layer) {
    const bool takes_link =
        std::ranges::any_of(crossing, [&](const Barrier& barrier) { return needs_link(barrier, layer.agent); });
    Reasons reasons;
    for (const Barrier& barrier : crossing) {
        Reason reason = reason_for(barrier, layer);
        if (takes_link && (barrier.cause == BarrierCause::step || barrier.cause == BarrierCause::gap)) {
            reason.changes = link_between(barrier.a, barrier.b, layer.agent);
            if (reason.changes.empty()) reason.advice = "add a nav_link";
        }
        if (!reason.changes.empty()) reason.command = "bake";
        reasons.push_back(std::move(reason));
    }
    return reasons;
}

Reason reason_against(const Join& join, const Layer& layer) {
    const Vec3 here = lerp(join.end_a, join.end_b, 0.5), there = lerp(join.start_a, join.start_b, 0.5);
    Reason reason{.cause = "one_way", .place = here, .sides = {here, there}};
    if (join.kind == JoinKind::authored) {
        if (join.name != 0) reason.name = layer.link_names[join.name - 1];
        reason.finding = fmt::format("the link '{}' leads only the other way, and ends", reason.name);
        reason.advice = "take the one-way mark off it, or add a link back";
        return reason;
    }
    reason.measure = std::abs(here.y - there.y);
    reason.finding = fmt::format("a {} link of {} leads only the other way, and ends", name_of(join.kind),
                                 in_metres(*reason.measure));
    reason.changes = link_between(here, there, layer.agent);
    if (reason.changes.empty()) {
        reason.advice = "add a nav_link back";
    } else {
        reason.command = "bake";
    }
    return reason;
}

}  // namespace navbake::inspect
