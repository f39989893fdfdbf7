#pragma once

#include <array>
#include <span>

#include "geometry/box.hpp"

namespace navbake {

/// The half-space where `dot(normal, p) <= offset`.
struct Plane {
    Vec3 normal;
    double offset = 0;

    /// Positive outside. It is a distance when the normal has unit length.
    [[nodiscard]] constexpr double excess(Vec3 p) const { return dot(normal, p) - offset; }
    [[nodiscard]] constexpr Plane flipped() const { return {-normal, -offset}; }
};

/// A flat convex polygon that lives on the stack. It may be as little as a segment or a point.
class NAVBAKE_API Polygon {
public:
    static constexpr int kCapacity = 40;

    Polygon() {}  // NOLINT(modernize-use-equals-default): a defaulted one would clear the storage
    explicit Polygon(std::span<const Vec3> corners) {
        for (const Vec3& corner : corners) push(corner);
    }
    Polygon(const Polygon& other) : Polygon(other.corners()) {}
    Polygon& operator=(const Polygon& other) {
        if (this != &other) std::copy_n(other.begin(), size_ = other.size_, storage_.corners);
        return *this;
    }

    /// Corners past the capacity are dropped, which only ever makes a convex polygon smaller.
    void push(Vec3 corner) {
        if (size_ < kCapacity) storage_.corners[size_++] = corner;
    }

    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::span<const Vec3> corners() const { return {begin(), end()}; }
    [[nodiscard]] const Vec3* begin() const { return storage_.corners; }
    [[nodiscard]] const Vec3* end() const { return storage_.corners + size_; }
    Vec3* begin() { return storage_.corners; }
    Vec3* end() { return storage_.corners + size_; }
    const Vec3& operator[](int i) const { return storage_.corners[i]; }
    /// The corner at the far end of edge `i`.
    [[nodiscard]] const Vec3& after(int i) const { return storage_.corners[i + 1 == size_ ? 0 : i + 1]; }

    /// Keeps the part inside `plane`.
    void clip(const Plane& plane);

    /// Twice as long as the area; the corners run counter-clockwise round it.
    [[nodiscard]] Vec3 area_normal() const;
    /// The mean of the corners.
    [[nodiscard]] Vec3 centre() const;
    [[nodiscard]] Box bounds() const;

private:
    union Storage {
        Storage() {}  // NOLINT(modernize-use-equals-default): as above
        Vec3 corners[kCapacity];
    } storage_;
    int size_ = 0;
};

/// One side of `box`, counter-clockwise from outside.
[[nodiscard]] NAVBAKE_API Polygon box_side(const Box& box, int axis, bool high);

/// The faces of a box cut by planes, counter-clockwise from outside, are numbered 0 to 5 for the box's own sides
/// and from 6 for the cuts. Returns face `index`, which is empty if the cuts remove it.
[[nodiscard]] NAVBAKE_API Polygon cut_box_face(const Box& box, std::span<const Plane> cuts, int index);

[[nodiscard]] NAVBAKE_API double cut_box_volume(const Box& box, std::span<const Plane> cuts);

}  // namespace navbake
