#include "geometry/transform.hpp"

#include "geometry/elementary.hpp"

namespace navbake {

Transform Transform::inverse() const {
    const double scale = determinant();
    const Vec3 a = cross(y, z) / scale, b = cross(z, x) / scale, c = cross(x, y) / scale;
    Transform result{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}};
    result.origin = -result.direction(origin);
    return result;
}

Transform Transform::rotation(Vec3 degrees) {
    const auto [cx, sx] = elementary::cos_sin_of_degrees(degrees.x);
    const auto [cy, sy] = elementary::cos_sin_of_degrees(degrees.y);
    const auto [cz, sz] = elementary::cos_sin_of_degrees(degrees.z);
    const Transform about_x{{1, 0, 0}, {0, cx, sx}, {0, -sx, cx}};
    const Transform about_y{{cy, 0, -sy}, {0, 1, 0}, {sy, 0, cy}};
    const Transform about_z{{cz, sz, 0}, {-sz, cz, 0}, {0, 0, 1}};
    return about_z * about_y * about_x;
}

Transform Transform::quaternion(Vec3 xyz, double w) {
    const double scale = 2 / (dot(xyz, xyz) + w * w);
    const auto turned = [&](Vec3 v) { return v + cross(xyz, cross(xyz, v) + v * w) * scale; };
    return {turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1})};
}

}  // namespace navbake
