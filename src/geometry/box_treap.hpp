#pragma once

#include <memory>
#include <memory_resource>

#include "geometry/box.hpp"
#include "geometry/hash.hpp"

#include "geometry/push_macros.h"

namespace navbake {

/// A bounding volume hierarchy over boxes that come and go: a treap (Seidel and Aragon, 1996) in Morton order, with
/// the bounds of each subtree. It is persistent: a change copies one path, so a copy of the tree takes constant time
/// and is not affected by later changes.
template <class T>
class BoxTreap {
public:
    BoxTreap() = default;
    explicit BoxTreap(std::pmr::memory_resource* memory) : memory_(memory) {}

    /// `id` tells items with equal boxes apart. The box may not be empty.
    void insert(const Box& box, std::uint64_t id, T value) {
        const Item item{key_of(box, id), box, std::move(value)};
        root_ = inserted(root_, item);
    }

    /// Takes the box and the id that the item was inserted with.
    void erase(const Box& box, std::uint64_t id) { root_ = erased(root_, key_of(box, id)); }

    [[nodiscard]] bool empty() const { return root_ == nullptr; }
    [[nodiscard]] Box bounds() const { return root_ ? root_->bounds : Box{}; }

    /// Calls `found(T)` for the items whose boxes pass `wanted(Box)`, until it returns true. Returns whether it did.
    /// A box that holds a wanted box must be wanted too.
    template <class Wanted, class Found>
    bool any_of(Wanted&& wanted, Found&& found) const {
        return any_below(root_.get(), wanted, found);
    }

    /// Calls `visit(T)` for each item whose box touches `query`.
    template <class Visit>
    void for_each(const Box& query, Visit&& visit) const {
        any_of([&](const Box& box) { return box.touches(query); },
               [&](const T& value) {
                   visit(value);
                   return false;
               });
    }

private:
    /// Boxes of like size come together, or one large box would widen the bounds of many small ones.
    struct Key {
        int size_class;
        std::array<std::uint64_t, 3> centre;
        std::uint64_t id;

        friend bool operator<(const Key& a, const Key& b) {
            if (a.size_class != b.size_class) return a.size_class < b.size_class;
            // Morton order is that of the axis with the highest differing bit (Chan, 2002).
            int axis = 0;
            for (const int other : {1, 2}) {
                const std::uint64_t best = a.centre[axis] ^ b.centre[axis], bits = a.centre[other] ^ b.centre[other];
                if (best < bits && best < (best ^ bits)) axis = other;
            }
            return std::pair(a.centre[axis], a.id) < std::pair(b.centre[axis], b.id);
        }
    };
    struct Item {
        Key key;
        Box box;
        T value;
    };
    struct Node;
    using Link = std::shared_ptr<const Node>;
    struct Node {
        Box bounds;
        Link left, right;
        Item item;
    };

    static Key key_of(const Box& box, std::uint64_t id) {
        constexpr double kFarthest = 0x1p40, kStepsPerMetre = 64;
        const Box within = intersection(box, Box{{}, {}}.grown(kFarthest));
        const Vec3 size = within.size(), centre = (within.centre() + Vec3::all(kFarthest)) * kStepsPerMetre;
        const int size_class = std::ilogb(std::max(size[largest_axis(size)], 1.0)) / 3;
        return {size_class, {std::uint64_t(centre.x), std::uint64_t(centre.y), std::uint64_t(centre.z)}, id};
    }

    static bool outranks(const Item& a, const Item& b) { return scrambled(a.key.id) > scrambled(b.key.id); }

    template <class Wanted, class Found>
    static bool any_below(const Node* node, Wanted& wanted, Found& found) {
        for (; node != nullptr && wanted(node->bounds); node = node->right.get()) {
            if (any_below(node->left.get(), wanted, found)) return true;
            if (wanted(node->item.box) && found(node->item.value)) return true;
        }
        return false;
    }

    [[nodiscard]] Link make(const Item& item, Link left, Link right) const {
        Box bounds = item.box;
        if (left) bounds.add(left->bounds);
        if (right) bounds.add(right->bounds);
        return std::allocate_shared<Node>(std::pmr::polymorphic_allocator<>(memory_),
                                          Node{bounds, std::move(left), std::move(right), item});
    }

    /// The items before the key, and those after it.
    [[nodiscard]] std::pair<Link, Link> split(const Link& node, const Key& key) const {
        if (!node) return {};
        if (node->item.key < key) {
            auto [before, after] = split(node->right, key);
            return {make(node->item, node->left, std::move(before)), std::move(after)};
        }
        auto [before, after] = split(node->left, key);
        return {std::move(before), make(node->item, std::move(after), node->right)};
    }

    [[nodiscard]] Link joined(const Link& before, const Link& after) const {
        if (!before || !after) return before ? before : after;
        if (outranks(before->item, after->item)) return make(before->item, before->left, joined(before->right, after));
        return make(after->item, joined(before, after->left), after->right);
    }

    [[nodiscard]] Link inserted(const Link& node, const Item& item) const {
        if (!node || outranks(item, node->item)) {
            auto [before, after] = split(node, item.key);
            return make(item, std::move(before), std::move(after));
        }
        if (item.key < node->item.key) return make(node->item, inserted(node->left, item), node->right);
        return make(node->item, node->left, inserted(node->right, item));
    }

    [[nodiscard]] Link erased(const Link& node, const Key& key) const {
        if (!node) return node;
        if (key < node->item.key) return make(node->item, erased(node->left, key), node->right);
        if (node->item.key < key) return make(node->item, node->left, erased(node->right, key));
        return joined(node->left, node->right);
    }

    std::pmr::memory_resource* memory_ = std::pmr::get_default_resource();
    Link root_;
};

}  // namespace navbake

#include "geometry/pop_macros.h"
