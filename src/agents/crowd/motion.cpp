#include "agents/crowd/motion.hpp"

#include "agents/avoidance/orca.hpp"
#include "agents/avoidance/right_of_way.hpp"
#include "agents/crowd/links.hpp"
#include "agents/crowd/steering.hpp"

namespace navbake::agents {
namespace {

/// In radii: how near counts as being at the end of a corridor, or at a link.
constexpr double kArrival = 0.25;
/// Seconds: the least that an agent looks ahead.
constexpr double kShortestHorizon = 0.25;
/// The share of its horizon that an agent gives up when it is wholly held up.
constexpr double kHorizonLoss = 0.7;
/// Seconds over which frustration builds up and fades, and how much of it makes an agent push.
constexpr double kTemper = 0.15, kPushingFrustration = 0.5;
/// Seconds without progress after which an agent settles beside others on its target, after which it pushes back to a
/// target that it was driven from, and after which it looks for another way.
constexpr double kSettlingTime = 1, kShutOutTime = 1.5, kReplanningTime = 4;
/// Seconds after which it stops pushing back, since two may drive each other from their targets for ever, and the rate
/// at which that time is forgotten.
constexpr double kLongestQuarrel = 8, kForgetting = 0.1;
/// Once its patience is over, an agent gives up a little of its radius within seconds, which frees most jams. If that
/// does not help, it slowly gives up the rest.
constexpr double kMildSqueeze = 0.15, kMildSqueezeTime = 2, kDeepSqueezeAfter = 10, kDeepSqueezeTime = 10;
/// Strain builds up after this many seconds without progress, and goes this many times as fast while an agent is not
/// held up.
constexpr double kStall = 0.8, kRecovery = 2.5;
/// A bend is far off beyond this many times the way that an agent makes between two upkeeps.
constexpr double kFarBend = 3;
/// An unfinished corridor with no more legs than this is searched on.
constexpr std::size_t kFewLegs = 8;
/// In cells: what an agent that slides along a wall keeps from it, so that rounding does not stop it.
constexpr double kSkin = tolerance::kSingle;

bool is_shut_out(const Member& member) {
    return !member.is_resting() && member.progress.has_arrived && member.progress.stalled > kShutOutTime;
}

class Motion {
public:
    Motion(Member& member, const Body* body, const Navigation& navigation, const StepContext& context)
        : member_(member),
          settings_(member.settings),
          body_(body),
          navigation_(navigation),
          context_(context),
          seconds_(context.seconds),
          is_flat_(navigation.is_ground()),
          speed_(settings_.speed) {}

    void run() {
        find_neighbours();
        if (member_.state == AgentState::on_link) return cross_link(member_, neighbours_, navigation_, seconds_);

        const Corner corner = next_corner();
        const Progress& progress = member_.progress;
        const double away = length(navigation_.way(member_.position, corner.point)) / navigation_.size();
        member_.link_ahead = corner.kind == Corner::Kind::link ? std::optional(corner.point) : std::nullopt;
        // In a press it may not get right up to the link.
        const double link_reach = kArrival + std::min(progress.stalled, 1.0);
        if (member_.link_ahead && away <= link_reach && !must_wait_for_landing(corner)) {
            begin_link(member_, corner, navigation_);
            if (member_.state == AgentState::on_link) cross_link(member_, neighbours_, navigation_, seconds_);
            return;
        }

        const bool is_at_end = away <= kArrival && corner.kind == Corner::Kind::end;
        const bool is_settled =
            !is_at_end && body_ != nullptr && progress.stalled > kSettlingTime && is_target_taken(*body_, neighbours_);
        const Vec3 desired = is_settled ? Vec3{} : desired_velocity(member_, corner, navigation_, seconds_);
        member_.bearing = bearing_of(member_, corner, navigation_);

        const Intent intent{desired, settings_.speed, progress.frustration, progress.stalled};
        const Courtesy courtesy =
            body_ != nullptr ? give_way(*body_, neighbours_, intent, seconds_, is_flat_) : Courtesy{desired, desired};
        const bool has_met_wall = move(courtesy);

        member_.inherited = courtesy.inherited;
        member_.contraflow = courtesy.contraflow;
        const Vec3 yielding = has_met_wall ? courtesy.fallback : courtesy.wish;
        member_.wish = normalized(courtesy.inherited ? yielding : is_at_end ? Vec3{} : desired);
        member_.state = is_at_end || is_settled ? resting_state() : AgentState::moving;
        if (!is_settled) note_progress(desired, is_at_end);
        const bool quarrels = is_shut_out(member_) && !member_.inherited;
        member_.quarrel =
            std::clamp(member_.quarrel + (quarrels ? 1 : -kForgetting) * seconds_, 0.0, 2 * kLongestQuarrel);
    }

private:
    void find_neighbours() {
        if (body_ == nullptr) return;
        const double stride = speed_ * seconds_, furthest = std::max(speed_ * context_.horizon, *settings_.radius);
        const double reach = std::max(std::min(member_.reach, furthest), 2 * stride);
        const std::span room(nearest_, is_flat_ ? kGroundNeighbours : kFlightNeighbours);
        neighbours_ = context_.hash.find(*body_, reach, room);

        // In a crowd the nearest are near, so the next search need not look far.
        const bool is_full = neighbours_.size() == room.size();
        const double widest = is_full ? std::max(neighbours_.back().gap, 0.0) : reach;
        member_.reach = std::min(widest * (is_full ? 1.1 : 1.5) + stride + *settings_.radius / 4, furthest);
        // No limit is set by those that are left out, so it must not get half-way to them.
        if (is_full && widest > 0) speed_ = std::min(speed_, widest / 2 / seconds_);
    }

    Corner next_corner() {
        Corridor& corridor = member_.corridor;
        if (!member_.target) {
            corridor.reset(navigation_, corridor.place());
            return {member_.position};
        }

        const auto is_passing_bend = [&] {
            const Corner corner = corridor.corner(navigation_);
            const double near = navigation_.size() + length(member_.velocity) * kShortestHorizon;
            return corner.kind == Corner::Kind::bend && distance(member_.position, corner.point) < near;
        };
        member_.until_upkeep -= seconds_;
        const bool is_due = member_.until_upkeep <= 0;
        if (is_due) member_.until_upkeep += kUpkeepPeriod;
        if ((is_due || (!is_flat_ && is_passing_bend())) && !corridor.shorten(navigation_)) member_.ask(Need::urgent);

        if (corridor.extent() == Extent::unfinished && corridor.size() <= kFewLegs) member_.ask(Need::urgent);

        FarBend& known = member_.far_bend;
        known.lifetime -= seconds_;
        if (!is_due && known.serves(corridor)) return known.corner;
        const Corner corner = corridor.corner(navigation_);
        const bool is_far = is_flat_ && corner.is_bend() &&
                            distance(member_.position, corner.point) > kFarBend * kUpkeepPeriod * settings_.speed;
        known = {corner, corridor.place().region, corridor.size(), corridor.end(), is_far ? kUpkeepPeriod : 0};
        return corner;
    }

    /// It does not set out while another passes where it would land.
    bool must_wait_for_landing(const Corner& corner) {
        const std::optional<Join> join = member_.corridor.link_at(navigation_, corner);
        if (!join || body_ == nullptr || member_.crossing.waited > kLongestWait) return false;

        Body landed = *body_;
        landed.position = runtime::arrival(*join, corner.point);
        std::array<Neighbour, 3> room;
        const bool is_taken = std::ranges::any_of(context_.hash.find(landed, 0, room), [&](const Neighbour& neighbour) {
            return neighbour.body != body_ && !neighbour.body->is_resting;
        });
        if (is_taken) member_.crossing.waited += seconds_;
        return is_taken;
    }

    /// Walls are found as the agent meets them: each one that a try runs into becomes a limit for the next.
    /// Returns whether it met one.
    bool move(const Courtesy& courtesy) {
        VelocityLimits limits(speed_, seconds_, is_flat_);
        for (const Neighbour& neighbour : neighbours_) limits.add_neighbour(*body_, neighbour);
        const Vec3 from = member_.position;
        Vec3 heading = member_.heading;

        std::size_t walls = 0;
        for (;; ++walls) {
            const Vec3 best = limits.best(walls == 0 ? courtesy.wish : courtesy.fallback);
            Vec3 velocity;
            if (settings_.turn_rate) {
                heading = turned(member_, best, seconds_, is_flat_);
                velocity = limits.slowed_to_safe(heading * speed_along(member_, heading, best, seconds_));
            } else {
                velocity = accelerated(member_, best, seconds_);
                if (velocity != best) velocity = limits.nearest_safe(velocity);
            }
            if (velocity == Vec3{}) break;

            const Vec3 to = from + velocity * seconds_;
            if (walls == kMostWalls) {
                member_.corridor.move(navigation_, to);
                break;
            }
            const runtime::Hit hit = member_.corridor.try_move(navigation_, to);
            if (hit.is_clear()) break;
            const double room = dot(navigation_.way(hit.point, from), hit.normal);
            limits.add_wall(hit.normal, room - kSkin * navigation_.layer.agent.cell);
        }

        member_.position = member_.corridor.place().point;
        member_.velocity = navigation_.way(from, member_.position) / seconds_;
        const bool has_moved = length_squared(member_.velocity) > tolerance::kLooseRatio * speed_ * speed_;
        member_.heading = settings_.turn_rate || !has_moved ? heading : normalized(member_.velocity);
        return walls > 0;
    }

    [[nodiscard]] AgentState resting_state() const {
        const Extent extent = member_.corridor.extent();
        if (!member_.target) return AgentState::idle;
        if (member_.need == Need::urgent || extent == Extent::unfinished) return AgentState::searching;
        return extent == Extent::whole ? AgentState::arrived : AgentState::no_path;
    }

    void note_progress(Vec3 desired, bool is_at_end) {
        Progress& progress = member_.progress;
        const double wanted = length(desired);
        if (is_at_end || wanted == 0) {
            const bool has_arrived = is_at_end && member_.state != AgentState::searching;
            progress = {.remaining = has_arrived ? 0 : progress.remaining, .has_arrived = has_arrived};
            return;
        }

        const double made = dot(member_.velocity, desired) / wanted;
        const double lost = std::clamp(1 - made / wanted, 0.0, 1.0);
        progress.frustration += (lost - progress.frustration) * seconds_ / (kTemper + seconds_);
        progress.remaining -= made * seconds_;

        if (progress.remaining <= progress.milestone) {
            progress.milestone = progress.remaining - std::min(navigation_.size(), settings_.speed / 2);
            progress.stalled = 0;
        } else {
            const double before = std::exchange(progress.stalled, progress.stalled + seconds_);
            const bool has_bends = member_.corridor.size() > 1;
            if (has_bends && floor_to_int(before / kReplanningTime) != floor_to_int(progress.stalled / kReplanningTime))
                member_.ask(Need::refresh);
        }
        const double most = context_.patience + kDeepSqueezeAfter + kDeepSqueezeTime;
        if (progress.frustration < kPushingFrustration) {
            progress.strain = std::max(progress.strain - kRecovery * seconds_, 0.0);
        } else if (progress.stalled > kStall && body_ != nullptr && is_obstructed(*body_, neighbours_)) {
            progress.strain = std::min(progress.strain + seconds_, most);
        }

        const double straight = length(navigation_.way(member_.position, member_.corridor.end()));
        if (progress.remaining < straight) progress.restart(straight);
    }

    Member& member_;
    const AgentSettings& settings_;
    const Body* body_;
    const Navigation& navigation_;
    const StepContext& context_;
    const double seconds_;
    const bool is_flat_;
    /// The most for this step.
    double speed_;

    /// The union spares clearing it.
    union {
        Neighbour nearest_[kFlightNeighbours];
    };
    std::span<const Neighbour> neighbours_;
};

double squeeze_after(double impatience) {
    if (impatience <= 0) return 0;
    const double deep = std::max(impatience - kDeepSqueezeAfter, 0.0) / kDeepSqueezeTime;
    return std::min(kMildSqueeze * std::min(impatience / kMildSqueezeTime, 1.0) + deep, 1.0);
}

}  // namespace

Body body_of(const Member& member, std::uint32_t index, const StepContext& context) {
    const AgentSettings& settings = member.settings;
    const Progress& progress = member.progress;
    const bool is_resting = member.is_resting() || progress.has_arrived, is_crossing = member.is_on_link();
    const bool is_returning = is_shut_out(member) && member.quarrel < kLongestQuarrel;
    const bool is_held_up = is_returning || (!is_resting && progress.frustration > kPushingFrustration);

    const Errand errand = is_crossing    ? Errand::crossing
                          : is_returning ? Errand::returning
                          : is_resting   ? Errand::resting
                                         : Errand::travelling;
    const Rank own{.priority = settings.priority, .errand = errand, .source = index, .precedence = member.precedence};
    const double until_stop = is_resting || settings.speed == 0 ? 0 : progress.remaining / settings.speed;
    const double horizon = std::min(until_stop, context.horizon * (1 - kHorizonLoss * progress.frustration));

    return {.position = member.position,
            .velocity = member.velocity,
            .wish = member.wish,
            .bearing = member.bearing,
            .stop = member.link_ahead ? *member.link_ahead : member.corridor.end(),
            .radius = *settings.radius,
            .horizon = std::max(horizon, kShortestHorizon),
            .squeeze = member.is_resting() ? 0 : squeeze_after(progress.strain - context.patience),
            .contraflow = member.contraflow,
            .rank = member.inherited.value_or(own),
            .agent = index,
            .deck = member.space->deck,
            .priority = settings.priority,
            .stops_at_link = member.link_ahead.has_value(),
            .is_fixed = is_crossing || settings.speed == 0,
            .is_resting = is_resting,
            .is_pushing = is_crossing || member.inherited || is_held_up};
}

void advance(Member& member, const Body* body, const Navigation& navigation, const StepContext& context) {
    if (member.state != AgentState::off_mesh && member.state != AgentState::at_link)
        Motion(member, body, navigation, context).run();
}

}  // namespace navbake::agents
