#pragma once

#include <vector>

#include "runtime/locate.hpp"

namespace navbake::runtime {

/// How a corridor gets into a region from the one before.
enum class Entry : std::uint8_t {
    start,
    /// Through the face or edge that they share, or along a waypoint link. On the ground, `index` is that edge of the
    /// polygon before.
    link,
    /// By the join `Layer::joins[index]`.
    join,
    /// At `point`, which lies in both. This is how corridors pass between overlapping cells, and in and out of open
    /// space.
    point,
};

struct Step {
    RegionId region = kNoRegion;
    Entry entry = Entry::start;
    std::uint32_t index = 0;
    /// Where the route leaves the region before.
    Vec3 point;
};

/// A vector whose room is fixed when it is made, so that queries never allocate. Pushing past it sets `overflowed`.
template <class T>
class Buffer {
public:
    explicit Buffer(std::size_t room) { items_.reserve(room); }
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
    void clear() { items_.clear(), overflowed_ = false; }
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
    std::vector<T> items_;
    bool overflowed_ = false;
};

/// The regions that a route passes through, in order.
using Corridor = Buffer<Step>;

/// The fraction along `a` to `b` at which a route from `from` to `to` that must touch that segment is shortest.
inline double best_fraction(Vec3 a, Vec3 b, Vec3 from, Vec3 to) {
    // Unfolded about the segment's line, the shortest route is straight.
    const double size = length_squared(b - a);
    if (size == 0) return 0;
    const double t_from = dot(from - a, b - a) / size, t_to = dot(to - a, b - a) / size;
    const double off_from = distance(lerp(a, b, t_from), from), off_to = distance(lerp(a, b, t_to), to);
    const double share = off_from > 0 ? off_from / (off_from + off_to) : 0;
    return std::clamp(t_from + (t_to - t_from) * share, 0.0, 1.0);
}

/// The point of a convex polygon through which the route from `from` to `to` is shortest. `normal` has unit length
/// and the corners run counter-clockwise round it; it is zero for a segment or a point.
[[nodiscard]] Vec3 best_crossing(std::span<const Vec3> corners, Vec3 normal, Vec3 from, Vec3 to);

/// Where a route that leaves `join` at `start` arrives.
[[nodiscard]] Vec3 arrival(const Join& join, Vec3 start);

}  // namespace navbake::runtime
