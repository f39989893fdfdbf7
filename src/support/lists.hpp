#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace navbake {

/// Many short lists in two arrays, where a vector of vectors would allocate for each.
template <class T>
struct Lists {
    std::vector<std::uint32_t> starts{0};
    std::vector<T> items;

    [[nodiscard]] std::size_t size() const { return starts.size() - 1; }

    /// Lists past the last are empty, so an unused `Lists` serves any number of owners.
    std::span<const T> operator[](std::size_t list) const {
        if (list >= size()) return {};
        return {items.data() + starts[list], items.data() + starts[list + 1]};
    }

    /// Ends a list made of the items pushed since the last one ended.
    void close() { starts.push_back(static_cast<std::uint32_t>(items.size())); }

    void add(std::span<const T> list) {
        items.insert(items.end(), list.begin(), list.end());
        close();
    }

    /// Sorts (list, item) pairs into `count` lists. Each list keeps the order of its items.
    static Lists grouped(std::size_t count, std::span<const std::pair<std::uint32_t, T>> pairs) {
        Lists lists{std::vector<std::uint32_t>(count + 2), std::vector<T>(pairs.size())};
        for (const auto& pair : pairs) ++lists.starts[pair.first + 2];
        std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
        for (const auto& [list, item] : pairs) lists.items[lists.starts[list + 1]++] = item;
        lists.starts.pop_back();
        return lists;
    }
};

}  // namespace navbake
