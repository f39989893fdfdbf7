#include "scene/formats/collada/transforms.hpp"

#include <fmt/core.h>

namespace navbake::scene::collada {
namespace {

Vec3 vector_at(const double* v) { return {v[0], v[1], v[2]}; }

Transform rotation(const double* v) {
    const Vec3 axis = vector_at(v);
    if (axis == Vec3{}) return {};
    // Quarter turns about a coordinate axis stay exact.
    const Vec3 unit = normalized(axis);
    if (abs(unit)[largest_axis(abs(unit))] == 1) return Transform::rotation(unit * v[3]);
    const Vec3 half = Transform::rotation({0, 0, v[3] / 2}).x;
    return Transform::quaternion(unit * half.y, half.x);
}

/// The eye, the point of interest and up. The node looks along its negative Z.
Transform look_at(const double* v) {
    const Vec3 back = normalized(vector_at(v) - vector_at(v + 3));
    const Vec3 right = normalized(cross(vector_at(v + 6), back));
    return {right, cross(back, right), back, vector_at(v)};
}

/// As in RenderMan: points slide along the second vector, so that the first turns by the angle.
Transform skew(const double* v) {
    if (v[0] == 0) return {};
    const Vec3 turned = vector_at(v + 1), along = normalized(vector_at(v + 4));
    const Vec3 across = normalized(turned - along * dot(turned, along));
    const Vec3 before{dot(turned, across), dot(turned, along), 0};
    const Vec3 after = Transform::rotation({0, 0, v[0]})(before);
    const Vec3 shift = along * (after.y / after.x - before.y / before.x);
    return {Vec3{1, 0, 0} + shift * across.x, Vec3{0, 1, 0} + shift * across.y, Vec3{0, 0, 1} + shift * across.z};
}

}  // namespace

Transform from_rows(const double* matrix) {
    const auto column = [&](int index) { return Vec3{matrix[index], matrix[index + 4], matrix[index + 8]}; };
    return {column(0), column(1), column(2), column(3)};
}

Transform transform_in(Element element) {
    struct Kind {
        std::string_view name;
        std::size_t count;
        Transform (*make)(const double*);
    };
    static constexpr Kind kKinds[]{
        {"matrix", 16, from_rows},
        {"bind_shape_matrix", 16, from_rows},
        {"translate", 3, [](const double* v) { return Transform::translation(vector_at(v)); }},
        {"scale", 3, [](const double* v) { return Transform::scaling(vector_at(v)); }},
        {"rotate", 4, rotation},
        {"lookat", 9, look_at},
        {"skew", 7, skew},
    };
    for (const auto& [name, count, make] : kKinds) {
        if (name != element.name()) continue;
        const std::vector<double> numbers = numbers_in(element);
        if (numbers.size() < count) refuse(fmt::format("a <{}> needs {} numbers", name, count));
        return make(numbers.data());
    }
    return {};
}

}  // namespace navbake::scene::collada
