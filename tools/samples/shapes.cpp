#include "samples/shapes.hpp"

#include <fmt/core.h>

#include <numbers>

namespace navbake::samples {
namespace {

void add_skin(Shape& shape, const Outline& from, const Outline& to) {
    for (std::size_t i = 0; i < from.size(); ++i) {
        const std::size_t next = (i + 1) % from.size();
        shape.push_back({from[i], from[next], to[next]});
        shape.push_back({from[i], to[next], to[i]});
    }
}

Shape facing_outwards(Shape shape) {
    if (signed_volume(shape) < 0) {
        for (Triangle& triangle : shape) std::swap(triangle[1], triangle[2]);
    }
    return shape;
}

double to_millimetre(double metres) { return std::round(metres * 1000) / 1000 + 0.0; }

}  // namespace

Shape loft(const std::vector<Outline>& outlines) {
    Shape shape;
    for (std::size_t i = 1; i < outlines.size(); ++i) add_skin(shape, outlines[i - 1], outlines[i]);
    const Outline &first = outlines.front(), &last = outlines.back();
    for (std::size_t i = 2; i < first.size(); ++i) {
        shape.push_back({first[0], first[i], first[i - 1]});
        shape.push_back({last[0], last[i - 1], last[i]});
    }
    return facing_outwards(shape);
}

Shape loft_loop(const std::vector<Outline>& outlines) {
    Shape shape;
    for (std::size_t i = 0; i < outlines.size(); ++i) add_skin(shape, outlines[i], outlines[(i + 1) % outlines.size()]);
    return facing_outwards(shape);
}

std::vector<Outline> turned(const std::vector<ProfilePoint>& profile, int sides) {
    std::vector<Outline> outlines;
    for (const auto [radius, z] : profile) {
        Outline& outline = outlines.emplace_back();
        for (int side = 0; side < sides; ++side) {
            const double angle = (2 * side + 1) * std::numbers::pi / sides;
            outline.push_back({radius * std::cos(angle), radius * std::sin(angle), z});
        }
    }
    return outlines;
}

Shape moved(Shape shape, const Transform& transform) {
    for (Triangle& triangle : shape) triangle = transform(triangle);
    return shape;
}

ObjFile::ObjFile(std::string_view title) : text_(fmt::format("# {} Written by tools/samples.\n", title)) {}

void ObjFile::add(std::string_view name, Shape shape) {
    for (Triangle& triangle : shape) {
        for (Vec3& p : triangle) p = {to_millimetre(p.x), to_millimetre(p.y), to_millimetre(p.z)};
    }
    const IndexedMesh mesh = weld(shape);
    text_ += fmt::format("o {}\n", name);
    for (const Vec3 v : mesh.vertices) text_ += fmt::format("v {} {} {}\n", v.x, v.y, v.z);
    const std::size_t first = vertices_ + 1;
    for (const auto& [a, b, c] : mesh.faces) text_ += fmt::format("f {} {} {}\n", first + a, first + b, first + c);
    vertices_ += mesh.vertices.size();
}

}  // namespace navbake::samples
