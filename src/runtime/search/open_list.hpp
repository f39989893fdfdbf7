#pragma once

#include <limits>

#include "runtime/search/key_table.hpp"

#include "geometry/push_macros.h"

namespace navbake::runtime {

/// The bookkeeping of A*: which nodes a search has seen, and a binary heap of the open ones in which an entry can be
/// improved. Nodes are numbered as they are first seen, so that memory follows the search and not the graph.
class OpenList {
public:
    using Key = KeyTable::Key;

    /// A key and its node. A node that has not been seen has the next free number, until another takes that.
    struct Found {
        Key key;
        std::uint32_t node;
    };

    struct Entry {
        double estimate;
        std::uint32_t node;
    };

    /// It has room for `room` nodes, and doubles that when it must, up to `most`.
    OpenList(std::size_t room, std::size_t most, std::pmr::memory_resource* memory)
        : keys_(room, memory), slots_(memory), heap_(memory), most_(most) {
        reserve(keys_.room());
    }

    void clear() {
        keys_.clear();
        slots_.clear();
        heap_.clear();
        overflowed_ = false;
    }

    [[nodiscard]] bool empty() const { return heap_.empty(); }
    [[nodiscard]] std::uint32_t seen() const { return keys_.size(); }
    [[nodiscard]] std::size_t room() const { return keys_.room(); }
    [[nodiscard]] std::size_t most() const { return most_; }
    /// A node was dropped because the list had reached its limit.
    [[nodiscard]] bool overflowed() const { return overflowed_; }

    [[nodiscard]] Found find(Key key) const { return {key, keys_.find(key)}; }
    [[nodiscard]] Key key(std::uint32_t node) const { return keys_.key(node); }
    [[nodiscard]] bool is_done(const Found& found) const { return found.node < seen() && slots_[found.node] == kDone; }
    [[nodiscard]] bool improves(const Found& found, double estimate) const {
        if (found.node == seen()) return estimate < std::numeric_limits<double>::infinity();
        return slots_[found.node] != kDone && estimate < heap_[slots_[found.node]].estimate;
    }

    /// Opens the node or lowers its estimate, if that `improves` it, and says whether it did.
    bool offer(const Found& found, double estimate) {
        if (!improves(found, estimate)) return false;
        if (found.node == seen()) {
            if (seen() == room() && !grow()) return false;
            keys_.add(found.key);
            slots_.push_back(std::uint32_t(heap_.size()));
            heap_.emplace_back();
        }
        place(slots_[found.node], {estimate, found.node});
        return true;
    }

    /// Opens a node that is done.
    void reopen(std::uint32_t node, double estimate) {
        heap_.emplace_back();
        place(std::uint32_t(heap_.size() - 1), {estimate, node});
    }

    /// Takes the node with the lowest estimate, which is then done.
    Entry pop() {
        const Entry best = heap_.front(), last = heap_.back();
        heap_.pop_back();
        // Sink the hole to the bottom, which takes one comparison a level, and let the last entry rise from there.
        std::uint32_t hole = 0;
        for (std::uint32_t child = 1; child < heap_.size(); hole = child, child = 2 * hole + 1) {
            if (child + 1 < heap_.size() && heap_[child + 1].estimate < heap_[child].estimate) ++child;
            heap_[hole] = heap_[child];
            slots_[heap_[hole].node] = hole;
        }
        if (!heap_.empty()) place(hole, last);
        slots_[best.node] = kDone;
        return best;
    }

private:
    static constexpr std::uint32_t kDone = UINT32_MAX;

    void reserve(std::size_t room) {
        slots_.reserve(room);
        heap_.reserve(room);
    }

    [[gnu::noinline]] bool grow() {
        if (room() >= most_) {
            overflowed_ = true;
            return false;
        }
        keys_.reserve(std::min(2 * room(), most_));
        reserve(room());
        return true;
    }

    void place(std::uint32_t slot, Entry entry) {
        for (; slot > 0 && entry.estimate < heap_[(slot - 1) / 2].estimate; slot = (slot - 1) / 2) {
            heap_[slot] = heap_[(slot - 1) / 2];
            slots_[heap_[slot].node] = slot;
        }
        heap_[slot] = entry;
        slots_[entry.node] = slot;
    }

    KeyTable keys_;
    /// Each node's place in the heap.
    format::Storage<std::uint32_t> slots_;
    format::Storage<Entry> heap_;
    std::size_t most_;
    bool overflowed_ = false;
};

}  // namespace navbake::runtime

#include "geometry/pop_macros.h"
