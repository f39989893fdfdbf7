#include "agents/search/planner.hpp"

#include "geometry/hash.hpp"

namespace navbake::agents {
namespace {

using runtime::Status;

/// Nodes that are expanded between two looks at the budget.
constexpr std::uint32_t kSlice = 64;
/// In nodes: what it costs to start a search and pull its path, and to hand a route to one more agent.
constexpr std::uint32_t kSearchCharge = 64, kDeliveryCharge = 8;
/// Fewer agents than this are served sooner by one search forwards.
constexpr std::size_t kFewestForTree = 3;
/// An agent joins another's route if its start is nearer than this share of its length.
constexpr double kJoiningShare = 0.25;
/// The budget doubles each time that a change ends an urgent search, up to this often, so that it ends even in a world
/// that changes every step.
constexpr std::uint32_t kMostDoublings = 10;
/// While more agents wait, searches are rough. Those are several times as fast on a long way, and a little longer.
constexpr std::size_t kLongQueue = 32;

/// A rough search may choose badly between ground of different prices.
bool has_one_price(const runtime::Filter& filter, const Layer& layer) {
    const auto costs = std::span(filter.costs).first(std::min(layer.areas.size(), filter.costs.size()));
    return std::ranges::all_of(
        costs, [&](float cost) { return cost == filter.lowest_cost() || cost == runtime::Filter::kClosed; });
}

}  // namespace

Planner::Planner(const Layer& layer, const CrowdSettings& settings)
    : budget_(std::max(settings.budget, 1U)),
      queries_(settings.memory),
      probe_(layer, settings.path_room, settings.memory),
      tree_(layer.kind == LayerKind::walk ? runtime::QueryMemory{.nodes = settings.nodes}.first_nodes(layer) : 1,
            settings.memory),
      route_(std::max<std::size_t>(settings.path_room, 2), settings.memory),
      requests_(settings.memory) {
    runtime::QueryMemory memory{.room = settings.path_room, .nodes = settings.nodes, .resource = settings.memory};
    memory.most_nodes = memory.first_nodes(layer);
    queries_.reserve(std::max<std::size_t>(settings.filters, 1));
    while (queries_.size() < queries_.capacity()) queries_.emplace_back(layer, memory);
}

void Planner::use(const Layer& layer) {
    if (job_ && job_->request.need == Need::urgent) {
        turn_ = job_->request.member;
        restarts_ = std::min(restarts_ + 1, kMostDoublings);
    }
    job_.reset();
    tree_key_.reset();
    for (runtime::Query& query : queries_) query.use(layer);
}

void Planner::enqueue(const Member& member, std::uint32_t index) {
    const std::uint64_t kind = std::uint64_t{member.space->generation} << 8 | member.settings.filter;
    requests_.push_back({scrambled(hash_of(*member.target) + kind), index, member.need});
}

Navigation Planner::navigation_of(const Job& job) {
    probe_.use(job.space->layer);
    return {job.space->layer, filter(job.filter), probe_, job.space->generation};
}

void Planner::run(std::span<Member> members) {
    for (left_ = std::int64_t{budget_} << restarts_; left_ > 0 && (job_ || begin_next(members));) {
        if (!(job_->is_shared ? continue_shared(members) : continue_single(members))) continue;
        job_.reset();
        if (std::exchange(restarts_, 0) > 0) left_ = std::min<std::int64_t>(left_, budget_);
    }
    requests_.clear();
}

bool Planner::begin_next(std::span<Member> members) {
    // The difference wraps round, so those before `turn_` come last.
    const auto next = std::ranges::max_element(
        requests_, {}, [&](const Request& request) { return std::pair(request.need, ~(request.member - turn_)); });
    if (next == requests_.end() || next->need == Need::none) return false;

    const Member& member = members[next->member];
    job_ = {*next, member.serial, member.space, member.settings.filter, *member.target};
    turn_ = next->member + 1;
    job_->is_shared = begin_shared(members);
    if (job_->is_shared) return true;

    const Layer& layer = member.space->layer;
    runtime::Query& query = queries_[job_->filter];
    query.use(layer);
    const bool is_busy = requests_.size() > kLongQueue && has_one_price(query.filter, layer);
    query.begin_path(layer.to_input(member.corridor.place().point), job_->target, {.partial = true, .rough = is_busy});
    left_ -= kSearchCharge;
    ++searches_;
    return true;
}

bool Planner::begin_shared(std::span<Member> members) {
    const Member& first = members[job_->request.member];
    if (first.space->layer.kind != LayerKind::walk || first.searches_alone) return false;
    if (tree_key_ == job_->request.key) return true;

    Box starts;
    std::size_t count = 0;
    for (const Request& request : requests_) {
        if (request.key != job_->request.key || request.need == Need::none) continue;
        starts.add(members[request.member].corridor.place().point);
        ++count;
    }
    const std::optional<Place> goal = count >= kFewestForTree ? goal_of(first) : std::nullopt;
    if (!goal) return false;

    tree_.begin(navigation_of(*job_), *goal, starts);
    tree_key_ = job_->request.key;
    ++searches_;
    return true;
}

bool Planner::continue_shared(std::span<Member> members) {
    const auto nodes = std::uint32_t(std::clamp<std::int64_t>(left_, 1, 4 * kSlice));
    const bool has_more = tree_.grow(navigation_of(*job_), job_->space->arrivals, nodes);
    left_ -= nodes;

    bool is_awaited = false;
    for (Request& request : requests_) {
        if (request.key != job_->request.key || request.need == Need::none) continue;
        Member& member = members[request.member];
        if (tree_.read(member.corridor.place(), route_) && deliver(member)) {
            request.need = Need::none;
        } else {
            member.searches_alone = !has_more;
            is_awaited = has_more;
        }
    }
    return !is_awaited;
}

bool Planner::continue_single(std::span<Member> members) {
    runtime::Query& query = queries_[job_->filter];
    const auto nodes = std::uint32_t(std::clamp<std::int64_t>(left_, 1, kSlice));
    const runtime::Path path = query.continue_path(nodes);
    left_ -= nodes;
    if (path.status == Status::searching) return false;

    const Navigation navigation = navigation_of(*job_);
    if (!path.points.empty()) route_.read(navigation, query, path);

    for (Request& request : requests_) {
        const bool is_own = request.member == job_->request.member;
        if ((!is_own && request.key != job_->request.key) || request.need == Need::none) continue;
        Member& member = members[request.member];
        if (member.space != job_->space || member.settings.filter != job_->filter) continue;

        if (is_own) {
            // An agent that cannot join its own route asks again in the next step.
            request.need = Need::none;
            if (member.serial != job_->serial) continue;
            if (!path.points.empty()) {
                deliver(member);
            } else if (member.target == job_->target) {
                member.corridor.reset(navigation, member.corridor.place(), Extent::partial);
                member.need = Need::none;
            }
        } else if (!path.points.empty() &&
                   distance(member.corridor.place().point, route_.start.point) < kJoiningShare * route_.length &&
                   deliver(member)) {
            request.need = Need::none;
        }
    }
    return true;
}

bool Planner::deliver(Member& member) {
    const Navigation navigation = navigation_of(*job_);
    left_ -= kDeliveryCharge;
    if (!member.corridor.take(navigation, route_)) return false;

    member.progress.restart(route_.length);
    member.drift = 0;
    member.need = Need::none;
    // The target may have moved while the search ran.
    retarget(member, navigation, *std::exchange(member.target, job_->target));
    return true;
}

}  // namespace navbake::agents
