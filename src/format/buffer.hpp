#pragma once

#include <algorithm>
#include <span>

#include "format/allocator.hpp"

#include "geometry/push_macros.h"

namespace navbake::format {

/// A vector whose room is fixed when it is made, so that queries never allocate. Pushing past it sets `overflowed`.
template <class T>
class Buffer {
public:
    explicit Buffer(std::size_t room, std::pmr::memory_resource* memory = nullptr) : items_(memory) {
        items_.reserve(room);
    }
    Buffer(const Buffer&) = delete;
    Buffer(Buffer&&) noexcept = default;
    Buffer& operator=(Buffer&&) noexcept = default;

    void push(const T& item) {
        if (items_.size() < items_.capacity()) return items_.push_back(item);
        overflowed_ = true;
    }
    void append(std::span<const T> items) {
        for (const T& item : items) push(item);
    }
    void clear() {
        items_.clear();
        overflowed_ = false;
    }
    void truncate(std::size_t size) { items_.erase(items_.begin() + std::min(size, items_.size()), items_.end()); }

    [[nodiscard]] bool overflowed() const { return overflowed_; }
    [[nodiscard]] bool empty() const { return items_.empty(); }
    [[nodiscard]] std::size_t size() const { return items_.size(); }
    T& operator[](std::size_t i) { return items_[i]; }
    const T& operator[](std::size_t i) const { return items_[i]; }
    T& back() { return items_.back(); }
    T* begin() { return items_.data(); }
    T* end() { return items_.data() + items_.size(); }
    [[nodiscard]] std::span<const T> all() const { return items_; }

private:
    Storage<T> items_;
    bool overflowed_ = false;
};

}  // namespace navbake::format

#include "geometry/pop_macros.h"
