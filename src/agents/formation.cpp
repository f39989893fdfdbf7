#include "agents/formation.hpp"

#include <utility>

namespace navbake::agents {
namespace {

/// Of its slowest agent's speed, so that those on the outside of a bend keep up.
constexpr double kPace = 0.8;
/// In seconds at that pace: how far an agent may lag before the formation slows, and when it is slowest.
constexpr double kHarmlessLag = 0.6, kWorstLag = 2;
/// The share of its pace that it keeps whatever happens.
constexpr double kCrawl = 0.1;
/// The most samples over the length of a formation.
constexpr double kMostSamples = 256;
constexpr std::size_t kSlotProbeRoom = 256;

Vec3 right_of(Vec3 forward) {
    const Vec3 level = cross(forward, {0, 1, 0});
    return length_squared(level) > tolerance::kSingle ? normalized(level) : Vec3{1, 0, 0};
}

}  // namespace

std::vector<Slot> slots_in_rows(const Crowd& crowd, std::span<const AgentId> agents, Vec3 target, std::size_t columns,
                                double spacing) {
    // At first each slot says where its agent stands, from the target.
    std::vector<Slot> slots;
    std::vector<Vec3> offsets;
    Vec3 sum;
    for (const AgentId agent : agents) {
        const format::Layer* layer = crowd.layer_of(agent);
        if (layer == nullptr) continue;
        slots.push_back({agent});
        sum += offsets.emplace_back(layer->from_input(crowd.view(agent)->position - target));
    }
    const Vec3 forward = normalized(-sum);
    for (std::size_t i = 0; i < slots.size(); ++i) {
        slots[i].right = dot(offsets[i], right_of(forward));
        slots[i].behind = -dot(offsets[i], forward);
    }

    columns = std::max<std::size_t>(columns, 1);
    std::ranges::stable_sort(slots, {}, &Slot::behind);
    for (std::size_t first = 0, rank = 0; first < slots.size(); first += columns, ++rank) {
        const std::span row = std::span(slots).subspan(first, std::min(columns, slots.size() - first));
        std::ranges::stable_sort(row, {}, &Slot::right);
        for (std::size_t i = 0; i < row.size(); ++i) {
            row[i].right = (double(i) - double(row.size() - 1) / 2) * spacing;
            row[i].behind = double(rank) * spacing;
        }
    }
    return slots;
}

Formation::Formation(Crowd& crowd, std::span<const Slot> slots, std::pmr::memory_resource* memory)
    : crowd_(crowd), slots_(memory), trail_(memory) {
    for (Slot slot : slots) {
        const format::Layer* layer = crowd.layer_of(slot.agent);
        if (layer == nullptr || !is_finite({slot.right, slot.up, slot.behind})) continue;
        if (layer->kind == LayerKind::walk) slot.up = 0;
        slot.behind = std::max(slot.behind, 0.0);
        slots_.push_back(slot);

        across_ = {std::min(across_.low, slot.right), std::max(across_.high, slot.right)};
        vertical_ = {std::min(vertical_.low, slot.up), std::max(vertical_.high, slot.up)};
        depth_ = std::max(depth_, slot.behind);
        spacing_ = std::max({spacing_, layer->agent.radius, layer->agent.cell / 2});

        // The scout fits where the widest agent does.
        const AgentSettings settings = *crowd.settings_of(slot.agent);
        if (settings.radius > scout_settings_.radius)
            scout_settings_ = {
                .radius = settings.radius, .filter = settings.filter, .crosses_links = true, .is_solid = false};
        if (!probe_) probe_.emplace(*layer, kSlotProbeRoom, memory);
    }

    lead_ = std::max({across_.high - across_.low, vertical_.high - vertical_.low, 4 * spacing_});
    spacing_ = std::max(spacing_, (depth_ + 2 * lead_) / kMostSamples);
    trail_.reserve(2 * std::size_t(kMostSamples));
}

Formation::~Formation() { crowd_.remove(scout_); }

bool Formation::send_scout(Vec3 target) {
    // It sets out from the front slot nearest to the middle.
    const auto first = std::ranges::min_element(slots_, {}, [&](const Slot& slot) {
        return std::tuple(!crowd_.view(slot.agent), slot.behind, std::abs(slot.right) + std::abs(slot.up));
    });
    const std::optional<AgentView> leader = first != slots_.end() ? crowd_.view(first->agent) : std::nullopt;
    if (!leader) return false;

    crowd_.remove(scout_);
    scout_ = crowd_.add(leader->position, scout_settings_);
    trail_.clear();
    front_ = 0;
    return crowd_.set_target(scout_, target);
}

bool Formation::set_target(Vec3 target) {
    return is_finite(target) && (crowd_.set_target(scout_, target) || send_scout(target));
}

AgentState Formation::state() const {
    const std::optional<AgentView> scout = crowd_.view(scout_);
    if (!scout) return AgentState::idle;
    const bool is_behind = !trail_.empty() && front_ < trail_.back().along;
    return is_behind || scout->state == AgentState::on_link ? AgentState::moving : scout->state;
}

/// Where a line ends that stops at the first wall. Both are in layer space.
Vec3 Formation::cast(Vec3 from, Vec3 way) {
    const std::optional<runtime::Place> start = runtime::locate(*layer_, from, runtime::default_snap(*layer_));
    if (!start) return from;
    return probe_->raycast(*start, start->point + way, crowd_.filter(scout_settings_.filter)).point;
}

void Formation::add_sample(Vec3 point, Vec3 forward, double along) {
    const auto room = [&](const Span& slots, Vec3 axis) {
        const double width = slots.high - slots.low;
        if (width == 0) return Span{};
        return Span{dot(cast(point, axis * -width) - point, axis), dot(cast(point, axis * width) - point, axis)};
    };

    const Vec3 right = right_of(forward);
    if (trail_.size() == trail_.capacity()) trail_.erase(trail_.begin());
    trail_.push_back({point, forward, along, room(across_, right), room(vertical_, cross(right, forward)),
                      std::exchange(has_crossed_link_, false)});
}

void Formation::extend_trail(const AgentView& scout) {
    has_crossed_link_ |= scout.state == AgentState::on_link;
    if (scout.state == AgentState::on_link) return;

    const Vec3 point = layer_->from_input(scout.position);
    const auto direction = [&](Vec3 way) { return normalized(layer_->kind == LayerKind::walk ? flat(way) : way); };
    if (trail_.empty()) {
        const Vec3 forward = direction(layer_->from_input(scout.corner) - point);
        if (forward == Vec3{}) return;
        // The rear ranks start on a straight line behind it.
        for (int i = ceil_to_int(depth_ / spacing_); i >= 0; --i)
            add_sample(cast(point, forward * (-i * spacing_)), forward, -i * spacing_);
        return;
    }

    const Sample latest = trail_.back();
    const double way = distance(latest.point, point);
    const bool has_stopped = scout.state != AgentState::moving && scout.velocity == Vec3{};
    if (way < (has_stopped ? tolerance::kNegligible : spacing_)) return;

    // The rows wheel over about half of their width.
    const Vec3 forward =
        normalized(lerp(latest.forward, direction(point - latest.point), std::min(2 * way / lead_, 1.0)));
    add_sample(point, forward != Vec3{} ? forward : latest.forward,
               latest.along + (has_crossed_link_ ? spacing_ : way));
}

double Formation::pace() const {
    double slowest = kHuge, lag = 0;
    for (const Slot& slot : slots_) {
        const std::optional<AgentView> agent = crowd_.view(slot.agent);
        if (!agent || agent->state == AgentState::no_path || agent->state == AgentState::off_mesh) continue;
        slowest = std::min(slowest, crowd_.settings_of(slot.agent)->speed);
        lag = std::max(lag, agent->remaining);
    }
    if (slowest == kHuge) slowest = AgentSettings{}.speed;

    const double full = kPace * slowest, seconds_behind = full > 0 ? lag / full : 0;
    return full * std::clamp((kWorstLag - seconds_behind) / (kWorstLag - kHarmlessLag), kCrawl, 1.0);
}

Vec3 Formation::point_of(const Slot& slot) {
    const double along = std::clamp(front_ - slot.behind, trail_.front().along, trail_.back().along);
    const auto after = std::ranges::lower_bound(trail_, along, {}, &Sample::along);
    const Sample& before = after == trail_.begin() || after->ends_link ? *after : after[-1];
    const double share = after->along > before.along ? (along - before.along) / (after->along - before.along) : 0;
    const Vec3 forward = normalized(lerp(before.forward, after->forward, share)), right = right_of(forward);

    const auto fitted = [&](double offset, const Span& slots, Span Sample::*room) {
        if (slots.high == slots.low) return 0.0;
        // The room tapers at 45 degrees towards each narrow place.
        Span free{-kHuge, kHuge};
        for (const Sample& sample : trail_) {
            const double taper = std::abs(sample.along - along);
            free = {std::max(free.low, (sample.*room).low - taper), std::min(free.high, (sample.*room).high + taper)};
        }
        const double scale = std::clamp((free.high - free.low) / (slots.high - slots.low), 0.0, 1.0);
        return offset * scale + std::max(free.low - slots.low * scale, std::min(free.high - slots.high * scale, 0.0));
    };
    return cast(lerp(before.point, after->point, share),
                right * fitted(slot.right, across_, &Sample::across) +
                    cross(right, forward) * fitted(slot.up, vertical_, &Sample::vertical));
}

void Formation::update(double seconds) {
    const std::optional<AgentView> scout = crowd_.view(scout_);
    if (!scout || !(seconds > 0)) return;
    layer_ = crowd_.layer_of(scout_);
    probe_->use(*layer_);

    extend_trail(*scout);
    if (trail_.empty()) return;

    const double speed = pace();
    front_ = std::min(front_ + speed * seconds, trail_.back().along);
    scout_settings_.speed = trail_.back().along - front_ < lead_ ? 2 * speed : speed / 2;
    crowd_.configure(scout_, scout_settings_);

    const auto needed = std::ranges::lower_bound(trail_, front_ - depth_ - lead_, {}, &Sample::along);
    if (needed != trail_.begin()) trail_.erase(trail_.begin(), needed - 1);
    for (const Slot& slot : slots_) crowd_.set_target(slot.agent, layer_->to_input(point_of(slot)));
}

}  // namespace navbake::agents
