#pragma once

#include <functional>
#include <vector>

namespace navbake::world {

/// Work in steps that can be spread over frames. Steps that a step adds run before those that were already waiting.
class Steps {
public:
    void add(std::function<void()> step);

    /// Calls `step(index)` for each index below `count`, in order.
    void add_each(std::size_t count, std::function<void(std::size_t)> step);

    /// The same for calls so short that several make a step.
    void add_batched(std::size_t count, std::function<void(std::size_t)> call);

    /// The same for steps that add none and share no writable data. The baker runs them on all threads.
    void add_independent(std::size_t count, std::function<void(std::size_t)> step);

    /// Takes the steps that it runs from `budget`. Returns whether none is left.
    bool run(std::size_t& budget);

private:
    struct Batch {
        std::function<void(std::size_t)> step;
        std::size_t next, end;
        bool is_independent;
    };

    /// The next one is the last of `waiting_`.
    std::vector<Batch> added_, waiting_;
};

}  // namespace navbake::world
