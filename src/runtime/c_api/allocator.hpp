#pragma once
// Handles that live in a game's own memory.

#include "format/allocator.hpp"
#include "runtime/navbake.h"

namespace navbake::runtime::c_api {

/// A game's two functions as a memory resource. As a handle's first base, it outlives the others.
class GameMemory : private std::pmr::memory_resource {
public:
    /// `functions` may be null.
    explicit GameMemory(const navbake_allocator* functions)
        : functions_(functions != nullptr ? *functions : navbake_allocator{}) {}

    /// Null where the game gave no functions.
    [[nodiscard]] std::pmr::memory_resource* resource() { return functions_.allocate != nullptr ? this : nullptr; }

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        return functions_.allocate(functions_.user, bytes, alignment);
    }
    void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
        functions_.release(functions_.user, memory, bytes, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    navbake_allocator functions_;
};

/// `Handle` derives from `GameMemory`, and its constructor takes `functions` first.
template <class Handle, class... Arguments>
Handle* create_handle(const navbake_allocator* functions, const Arguments&... arguments) {
    GameMemory memory(functions);
    return std::construct_at(format::Allocator<Handle>(memory.resource()).allocate(1), functions, arguments...);
}

template <class Handle>
void destroy_handle(Handle* handle) {
    if (handle == nullptr) return;
    GameMemory memory = static_cast<const GameMemory&>(*handle);
    std::destroy_at(handle);
    format::Allocator<Handle>(memory.resource()).deallocate(handle, 1);
}

}  // namespace navbake::runtime::c_api
