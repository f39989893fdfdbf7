// Ear clipping (Meisters, "Polygons Have Ears", 1975), in the plane that the face mostly lies in.

#include "scene/triangulate.hpp"

#include "scene/limits.hpp"

namespace navbake::scene {
namespace {

/// The remaining polygon as a circular list, projected so that its normal points up.
class EarClipper {
public:
    EarClipper(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners, Vec3 normal) {
        const int axis = largest_axis(abs(normal));
        const auto count = static_cast<std::uint32_t>(corners.size());
        for (std::uint32_t i = 0; i < count; ++i) {
            Vec3 point = flat(to_y_up(vertices[corners[i]] - vertices[corners[0]], static_cast<Axis>(axis)));
            if (normal[axis] < 0) point.x = -point.x;
            vertices_.push_back({point, (i + count - 1) % count, (i + 1) % count});
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            if (turn_at(i) <= 0) reflex_.push_back(i);
        }
    }

    [[nodiscard]] std::uint32_t previous(std::uint32_t i) const { return vertices_[i].previous; }
    [[nodiscard]] std::uint32_t next(std::uint32_t i) const { return vertices_[i].next; }

    /// Positive at a convex corner.
    [[nodiscard]] double turn_at(std::uint32_t i) const { return turn(at(previous(i)), at(i), at(next(i))); }

    [[nodiscard]] bool is_ear(std::uint32_t i) const {
        const Vec3 a = at(previous(i)), b = at(i), c = at(next(i));
        // A repeated corner or a spike covers nothing, and would hide the true turn at its neighbours.
        if (a == b || b == c || a == c) return true;
        return turn_at(i) > 0 && std::none_of(reflex_.begin(), reflex_.end(), [&](std::uint32_t reflex) {
                   const Vec3 p = at(reflex);
                   return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && p != a && p != b && p != c;
               });
    }

    void remove(std::uint32_t i) {
        vertices_[previous(i)].next = next(i);
        vertices_[next(i)].previous = previous(i);
        std::erase_if(reflex_,
                      [&](std::uint32_t reflex) { return reflex == i || reflex == previous(i) || reflex == next(i); });
        for (const std::uint32_t neighbour : {previous(i), next(i)}) {
            if (turn_at(neighbour) <= 0) reflex_.push_back(neighbour);
        }
    }

private:
    struct LinkedVertex {
        Vec3 point;
        std::uint32_t previous, next;
    };

    [[nodiscard]] Vec3 at(std::uint32_t i) const { return vertices_[i].point; }

    std::vector<LinkedVertex> vertices_;
    /// The corners that are not convex. Only they can be the first to enter an ear.
    std::vector<std::uint32_t> reflex_;
};

void clip_ears(EarClipper polygon, std::span<const std::uint32_t> corners, std::vector<IndexedTriangle>& faces) {
    // A face that crosses itself may have no ear. Its search is cut short, and a corner is clipped anyway.
    std::size_t tries_left = 64 * corners.size() + 4096;
    std::uint32_t tip = 1;
    for (std::size_t left = corners.size(); left >= 3; --left) {
        for (std::size_t tried = 0; tried < left && tries_left > 0 && !polygon.is_ear(tip); ++tried, --tries_left) {
            tip = polygon.next(tip);
        }
        faces.push_back({corners[polygon.previous(tip)], corners[tip], corners[polygon.next(tip)]});
        polygon.remove(tip);
        tip = polygon.next(polygon.next(tip));
    }
}

}  // namespace

void triangulate(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
                 std::vector<IndexedTriangle>& faces) {
    if (corners.size() < 3) return;
    if (corners.size() == 3) return faces.push_back({corners[0], corners[1], corners[2]});
    kFaceCorners.check(corners.size());

    const auto fan_normal = [&](std::size_t i) {
        return area_normal({vertices[corners[0]], vertices[corners[i]], vertices[corners[i + 1]]});
    };
    if (corners.size() == 4 && dot(fan_normal(1), fan_normal(2)) > 0) {
        faces.push_back({corners[0], corners[1], corners[2]});
        faces.push_back({corners[0], corners[2], corners[3]});
        return;
    }
    Vec3 normal;
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) normal += fan_normal(i);
    clip_ears(EarClipper(vertices, corners, normal), corners, faces);
}

}  // namespace navbake::scene
