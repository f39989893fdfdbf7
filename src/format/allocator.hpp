#pragma once

#include <memory_resource>
#include <vector>

namespace navbake::format {

/// Takes memory from a game's resource or, where that is null, from `operator new`. Unlike a polymorphic allocator it
/// moves with its container, which so keeps its room.
template <class T>
struct Allocator {
    // NOLINTBEGIN(readability-identifier-naming): the standard's names
    using value_type = T;
    using propagate_on_container_move_assignment = std::true_type;
    using propagate_on_container_swap = std::true_type;
    // NOLINTEND(readability-identifier-naming)

    Allocator(std::pmr::memory_resource* resource = nullptr) : memory(resource) {}
    template <class Other>
    Allocator(const Allocator<Other>& other) : memory(other.memory) {}

    [[nodiscard]] T* allocate(std::size_t count) const {
        if (memory == nullptr) return std::allocator<T>().allocate(count);
        return static_cast<T*>(memory->allocate(count * sizeof(T), alignof(T)));
    }
    void deallocate(T* items, std::size_t count) const {
        if (memory == nullptr) return std::allocator<T>().deallocate(items, count);
        memory->deallocate(items, count * sizeof(T), alignof(T));
    }

    friend bool operator==(const Allocator&, const Allocator&) = default;

    std::pmr::memory_resource* memory;
};

template <class T>
using Storage = std::vector<T, Allocator<T>>;

}  // namespace navbake::format
