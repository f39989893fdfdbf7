// Ear clipping (Meisters, "Polygons Have Ears", 1975), in the plane that the face mostly lies in.

#include "scene/triangulate.hpp"

#include "scene/limits.hpp"

namespace navbake::scene {
namespace {

/// The corners that are left, laid flat so that the face looks up.
class Ring {
public:
    Ring(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners, Vec3 normal) {
        const int axis = largest_axis(abs(normal));
        const auto count = static_cast<std::uint32_t>(corners.size());
        for (std::uint32_t i = 0; i < count; ++i) {
            Vec3 point = flat(to_y_up(vertices[corners[i]] - vertices[corners[0]], static_cast<Axis>(axis)));
            if (normal[axis] < 0) point.x = -point.x;
            corners_.push_back({point, (i + count - 1) % count, (i + 1) % count});
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            if (bend(i) <= 0) dents_.push_back(i);
        }
    }

    [[nodiscard]] std::uint32_t before(std::uint32_t i) const { return corners_[i].before; }
    [[nodiscard]] std::uint32_t after(std::uint32_t i) const { return corners_[i].after; }

    /// Positive at a convex corner.
    [[nodiscard]] double bend(std::uint32_t i) const { return turn(at(before(i)), at(i), at(after(i))); }

    [[nodiscard]] bool is_ear(std::uint32_t i) const {
        const Vec3 a = at(before(i)), b = at(i), c = at(after(i));
        // A repeated corner or a spike covers nothing, and would hide the true bend of its neighbours.
        if (a == b || b == c || a == c) return true;
        return bend(i) > 0 && std::none_of(dents_.begin(), dents_.end(), [&](std::uint32_t dent) {
                   const Vec3 p = at(dent);
                   return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && p != a && p != b && p != c;
               });
    }

    void remove(std::uint32_t i) {
        corners_[before(i)].after = after(i);
        corners_[after(i)].before = before(i);
        std::erase_if(dents_, [&](std::uint32_t dent) { return dent == i || dent == before(i) || dent == after(i); });
        for (const std::uint32_t neighbour : {before(i), after(i)}) {
            if (bend(neighbour) <= 0) dents_.push_back(neighbour);
        }
    }

private:
    struct Corner {
        Vec3 point;
        std::uint32_t before, after;
    };

    [[nodiscard]] Vec3 at(std::uint32_t i) const { return corners_[i].point; }

    std::vector<Corner> corners_;
    /// The corners that are not convex. Only they can be the first to enter an ear.
    std::vector<std::uint32_t> dents_;
};

void clip_ears(Ring ring, std::span<const std::uint32_t> corners, std::vector<Face>& faces) {
    // A face that crosses itself may have no ear. Its search is cut short, and a corner goes anyway.
    std::size_t tries_left = 64 * corners.size() + 4096;
    std::uint32_t tip = 1;
    for (std::size_t left = corners.size(); left >= 3; --left) {
        for (std::size_t tried = 0; tried < left && tries_left > 0 && !ring.is_ear(tip); ++tried, --tries_left) {
            tip = ring.after(tip);
        }
        faces.push_back({corners[ring.before(tip)], corners[tip], corners[ring.after(tip)]});
        ring.remove(tip);
        tip = ring.after(ring.after(tip));
    }
}

}  // namespace

void triangulate(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners, std::vector<Face>& faces) {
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
    clip_ears(Ring(vertices, corners, normal), corners, faces);
}

}  // namespace navbake::scene
