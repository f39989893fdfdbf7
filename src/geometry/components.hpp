#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

#include "geometry/push_macros.h"

namespace navbake {

/// Connected components by union-find. A set is named by its lowest member, whatever the order of joining.
class Components {
public:
    explicit Components(std::size_t count) : parent_(count) { std::iota(parent_.begin(), parent_.end(), 0U); }

    std::uint32_t root(std::uint32_t member) {
        while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
        return member;
    }

    /// Returns whether the two were apart.
    bool join(std::uint32_t a, std::uint32_t b) {
        a = root(a);
        b = root(b);
        if (a == b) return false;
        parent_[std::max(a, b)] = std::min(a, b);
        return true;
    }

    struct Labels {
        /// Each member's component, numbered from 0 in order of first appearance.
        std::vector<std::uint32_t> of;
        std::uint32_t count = 0;
    };

    [[nodiscard]] Labels labels() const {
        Labels result{std::vector<std::uint32_t>(parent_.size())};
        for (std::uint32_t i = 0; i < parent_.size(); ++i) {
            result.of[i] = parent_[i] == i ? result.count++ : result.of[parent_[i]];
        }
        return result;
    }

private:
    std::vector<std::uint32_t> parent_;
};

}  // namespace navbake

#include "geometry/pop_macros.h"
