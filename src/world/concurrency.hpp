#pragma once
// What `world` needs of <mutex>, which is absent from standard libraries that are built without threads.

#include <atomic>
#include <memory>

namespace navbake::world {

/// Holds a flag for a few instructions.
class SpinLock {
public:
    explicit SpinLock(std::atomic_flag& flag) : flag_(flag) {
        while (flag_.test_and_set(std::memory_order_acquire)) {
        }
    }
    ~SpinLock() { flag_.clear(std::memory_order_release); }
    SpinLock(const SpinLock&) = delete;
    SpinLock& operator=(const SpinLock&) = delete;

private:
    std::atomic_flag& flag_;
};

/// A value that is made when it is first needed. Threads that ask at once may each make it, and one result is kept.
template <class T>
class Lazy {
public:
    Lazy() = default;
    ~Lazy() { delete value_.load(); }
    Lazy(const Lazy&) = delete;
    Lazy& operator=(const Lazy&) = delete;

    template <class Make>
    const T& get(Make make) const {
        const T* kept = value_.load(std::memory_order_acquire);
        if (kept != nullptr) return *kept;
        auto made = std::make_unique<const T>(make());
        return value_.compare_exchange_strong(kept, made.get()) ? *made.release() : *kept;
    }

private:
    mutable std::atomic<const T*> value_ = nullptr;
};

}  // namespace navbake::world
