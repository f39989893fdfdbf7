#pragma once

#include <span>
#include <vector>

#include "geometry/box.hpp"

namespace navbake {

/// A bounding volume hierarchy over boxes that do not move, split at the median.
template <class T>
class BoxTree {
public:
    using Bounds = BoxOf<T>;

    BoxTree() = default;
    explicit BoxTree(std::span<const Bounds> boxes) {
        items_.reserve(boxes.size());
        for (std::uint32_t id = 0; id < boxes.size(); ++id) items_.push_back({boxes[id], id});
        nodes_.reserve(boxes.size() / 2 + 1);
        if (!boxes.empty()) build(0, static_cast<std::uint32_t>(boxes.size()));
    }

    /// Calls `found(index)` for the boxes that pass `wanted(box)`, until it returns true. Returns whether it did.
    /// A box that holds a wanted box must be wanted too.
    template <class Wanted, class Found>
    bool any_of(Wanted&& wanted, Found&& found) const {
        for (std::uint32_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            if (!wanted(node.bounds)) {
                at = node.skip;
                continue;
            }
            for (std::uint32_t i = node.first; i < node.first + node.count; ++i) {
                if (wanted(items_[i].bounds) && found(items_[i].id)) return true;
            }
            ++at;
        }
        return false;
    }

    /// Calls `visit(index)` for each box that touches `query`.
    template <class Visit>
    void for_each(const Bounds& query, Visit&& visit) const {
        any_of([&](const Bounds& box) { return box.touches(query); },
               [&](std::uint32_t id) { return visit(id), false; });
    }

private:
    static constexpr std::uint32_t kLeafSize = 6;

    struct Item {
        Bounds bounds;
        std::uint32_t id;
    };

    /// Nodes are in depth-first order, so a walk needs no stack: `skip` is the node after this one's subtree.
    struct Node {
        Bounds bounds;
        std::uint32_t first = 0, count = 0, skip = 0;
    };

    Bounds build(std::uint32_t first, std::uint32_t count) {
        const std::size_t at = nodes_.size();
        nodes_.emplace_back();
        const std::span<Item> items(items_.data() + first, count);
        Node node;
        if (count <= kLeafSize) {
            // Standard libraries leave the halves in different orders.
            std::ranges::sort(items, {}, &Item::id);
            for (const Item& item : items) node.bounds.add(item.bounds);
            node.first = first;
            node.count = count;
        } else {
            Bounds centres;
            for (const Item& item : items) centres.add(item.bounds.lo + item.bounds.hi);
            const int axis = largest_axis(centres.size());
            std::ranges::nth_element(items, items.begin() + count / 2, {}, [axis](const Item& item) {
                return std::pair(item.bounds.lo[axis] + item.bounds.hi[axis], item.id);
            });
            node.bounds = build(first, count / 2);
            node.bounds.add(build(first + count / 2, count - count / 2));
        }
        node.skip = static_cast<std::uint32_t>(nodes_.size());
        nodes_[at] = node;
        return node.bounds;
    }

    std::vector<Item> items_;
    std::vector<Node> nodes_;
};

}  // namespace navbake
