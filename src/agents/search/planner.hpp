#pragma once

#include "agents/crowd.hpp"
#include "agents/crowd/member.hpp"

namespace navbake::agents {

/// A crowd's one queue of searches. They run in slices, urgent ones first and otherwise in turn.
class Planner {
public:
    Planner(const Layer& layer, const CrowdSettings& settings);

    [[nodiscard]] runtime::Filter& filter(std::size_t index) { return queries_[index].filter; }
    [[nodiscard]] std::size_t searches() const { return searches_; }

    /// After this, `run` allocates nothing for that many members.
    void reserve(std::size_t members) { requests_.reserve(members); }
    /// Ends the running search, and turns the filters to `layer`. Call it also after a filter has changed.
    void use(const Layer& layer);

    /// Puts a member that has a need in the queue, for the next `run` only.
    void enqueue(const Member& member, std::uint32_t index);
    /// Spends the budget of one step.
    void run(std::span<Member> members);

private:
    struct Request {
        /// Equal for agents that can share a search.
        std::uint64_t key = 0;
        std::uint32_t member = 0;
        /// None once it has been served.
        Need need = Need::none;
    };

    struct Job {
        Request request;
        std::uint32_t serial = 0;
        const Space* space = nullptr;
        std::uint8_t filter = 0;
        Vec3 target;
        bool is_shared = false;
    };

    [[nodiscard]] Navigation navigation_of(const Job& job);
    bool begin_next(std::span<Member> members);
    bool begin_shared(std::span<Member> members);
    /// Both return true once the job is over.
    bool continue_single(std::span<Member> members);
    bool continue_shared(std::span<Member> members);
    /// Hands `route_` to the member, if it can join it.
    bool deliver(Member& member);

    std::uint32_t budget_;
    /// One for each filter.
    format::Storage<runtime::Query> queries_;
    runtime::Probe probe_;
    GoalTree tree_;
    /// That of the requests which `tree_` serves.
    std::optional<std::uint64_t> tree_key_;
    Route route_;

    format::Storage<Request> requests_;
    std::optional<Job> job_;
    /// The member whose turn it is.
    std::uint32_t turn_ = 0;
    /// How often in a row a change has ended an urgent search.
    std::uint32_t restarts_ = 0;
    /// Nodes that are left in this step.
    std::int64_t left_ = 0;
    std::size_t searches_ = 0;
};

}  // namespace navbake::agents
