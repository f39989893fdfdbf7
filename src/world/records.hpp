#pragma once

#include <memory_resource>

#include "blob/model.hpp"
#include "format/piece.hpp"

namespace navbake::world {

/// Holds the records of a frame that a world has made, for views to point into.
class Records {
public:
    explicit Records(std::pmr::memory_resource* memory) : blocks_(memory) {}

    [[nodiscard]] static std::shared_ptr<Records> make(std::pmr::memory_resource* memory) {
        return std::allocate_shared<Records>(std::pmr::polymorphic_allocator<>(memory), memory);
    }

    template <class T>
    [[nodiscard]] std::span<const T> keep(const std::vector<T>& items) {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(Word));
        if (items.empty()) return {};
        auto* first = reinterpret_cast<T*>(blocks_.emplace_back((items.size() * sizeof(T) + 7) / 8).data());
        return {first, std::uninitialized_copy(items.begin(), items.end(), first)};
    }

    template <class T>
    [[nodiscard]] format::Numbers keep_numbers(const std::vector<T>& values) {
        if (values.empty()) return {};
        return {keep(values).data(), std::uint32_t(values.size()), sizeof(T)};
    }

    /// A piece of any kind, with the same region indices. It must have a region, and is best in spatial order.
    [[nodiscard]] format::Piece keep(const blob::Piece& piece);

    /// Sets the spatial index of a piece from the bounds of its regions.
    void keep_index(std::vector<IntBox> bounds, format::Piece& piece);

private:
    using Word = std::uint64_t;
    std::pmr::vector<std::pmr::vector<Word>> blocks_;
};

}  // namespace navbake::world
