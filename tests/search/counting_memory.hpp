#pragma once

#include <cstdlib>
#include <memory_resource>

namespace navbake::test {

/// Does not go through `operator new`, so that a test can tell the two apart.
class CountingMemory : public std::pmr::memory_resource {
public:
    std::size_t calls = 0, bytes = 0;

private:
    void* do_allocate(std::size_t size, std::size_t /*alignment*/) override {
        ++calls;
        bytes += size;
        return std::malloc(size);
    }
    void do_deallocate(void* memory, std::size_t size, std::size_t /*alignment*/) override {
        bytes -= size;
        std::free(memory);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace navbake::test
