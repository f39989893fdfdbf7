#pragma once

#include <bit>
#include <cstdint>

#include "format/allocator.hpp"

namespace navbake::runtime {

/// Numbers the keys that it is given 0, 1, 2 and so on: a chained hash table that is emptied in constant time.
class KeyTable {
public:
    /// Keys of one group with consecutive indices fall in consecutive buckets, which keeps a search in the cache.
    struct Key {
        std::uint32_t group = 0, index = 0;

        friend bool operator==(const Key&, const Key&) = default;
    };

    KeyTable(std::size_t room, std::pmr::memory_resource* memory) : entries_(memory), buckets_(memory) {
        reserve(room);
    }

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] std::size_t room() const { return entries_.capacity(); }
    [[nodiscard]] Key key(std::uint32_t number) const { return entries_[number].key; }

    /// The key's number or, if it has none, the one that it would get: `size()`.
    [[nodiscard]] std::uint32_t find(Key key) const {
        for (std::uint32_t at = buckets_[bucket_of(key)] - base_; at < size_; at = entries_[at].next) {
            if (entries_[at].key == key) return at;
        }
        return size_;
    }
    [[nodiscard]] bool contains(Key key) const { return find(key) != size_; }

    /// The key must be new. A table that is full doubles its room.
    void add(Key key) {
        if (size_ == room()) reserve(2 * room());
        entries_.push_back({key});
        link(size_++);
    }
    /// False if the key was there already.
    bool insert(Key key) {
        if (contains(key)) return false;
        add(key);
        return true;
    }

    void clear() {
        base_ += size_;
        size_ = 0;
        entries_.clear();
        if (base_ > kHighestBase) empty_buckets();
    }

    void reserve(std::size_t room) {
        entries_.reserve(std::max<std::size_t>(room, 1));
        buckets_.resize(std::bit_ceil(2 * entries_.capacity()));
        mask_ = std::uint32_t(buckets_.size() - 1);
        empty_buckets();
        for (std::uint32_t number = 0; number < size_; ++number) link(number);
    }

private:
    static constexpr std::uint32_t kHighestBase = 1U << 30;

    struct Entry {
        Key key;
        std::uint32_t next = 0;
    };

    [[nodiscard]] std::uint32_t bucket_of(Key key) const { return (key.index + key.group * 0x9E3779B1U) & mask_; }

    void link(std::uint32_t number) {
        std::uint32_t& bucket = buckets_[bucket_of(entries_[number].key)];
        entries_[number].next = bucket - base_;
        bucket = base_ + number;
    }

    void empty_buckets() {
        std::fill(buckets_.begin(), buckets_.end(), 0);
        base_ = 1;
    }

    format::Storage<Entry> entries_;
    /// Each holds `base_` plus the number of its latest entry. Anything below `base_` is from before a `clear`.
    format::Storage<std::uint32_t> buckets_;
    std::uint32_t base_ = 1, size_ = 0, mask_ = 0;
};

}  // namespace navbake::runtime
