#include "layout.hpp"

#include <fmt/core.h>

#include "geometry/tolerances.hpp"
#include "kit/catch.hpp"

namespace navbake::test {

Layout::Layout(std::vector<LayerKind> modes, double degrees, Vec3 shift)
    : degrees_(degrees), to_world_(Transform::translation(shift) * Transform::rotation({0, degrees, 0})) {
    agent() = {.modes = std::move(modes), .cell = 0.3, .radius = 0.4, .height = 1.8, .climb = 0.4};
}

void Layout::add_object(const std::string& name, std::span<const Triangle> triangles) {
    std::string& text = obj_texts_[part_];
    text += fmt::format("o {}\n", name);
    for (const Triangle& triangle : triangles) {
        for (const Vec3& corner : triangle) text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
        text += "f -3 -2 -1\n";
    }
}

void Layout::add_ramp(Vec3 lo, Vec3 hi) {
    const Vec3 foot{lo.x, lo.y, hi.z}, top{hi.x, hi.y, lo.z};
    add_object("ramp", std::array{Triangle{lo, foot, hi}, Triangle{lo, hi, top}});
}

void Layout::add_link(const std::string& name, Vec3 from, Vec3 to, bool one_way) {
    add_object(fmt::format("nav_link_{}_from{}", name, one_way ? "_oneway" : ""),
               box_triangles(Box{from, from}.grown(0.1)));
    add_object(fmt::format("nav_link_{}_to", name), box_triangles(Box{to, to}.grown(0.1)));
}

void Layout::add_crate(const Box& box) {
    std::vector<Triangle> triangles = box_triangles(box);
    for (Triangle& triangle : triangles) triangle = to_world_.inverse()(triangle);
    add_object("crate", triangles);
}

pipeline::Baked Layout::bake(bool merge) const {
    const TempFolder folder;
    const Vec3 shift = to_world_.origin;
    std::string assembly;
    for (const auto& [name, text] : obj_texts_) {
        folder.write(name + ".obj", text);
        assembly += fmt::format("[[part]]\nname = '{0}'\nsource = '{0}.obj'\n", name);
        assembly +=
            fmt::format("position = [{}, {}, {}]\nrotation = [0, {}, 0]\n", shift.x, shift.y, shift.z, degrees_);
    }

    return pipeline::bake({.inputs = {folder.write("level.toml", assembly)}, .settings = settings, .merge = merge});
}

pipeline::Baked Layout::bake_part(const std::string& name) const {
    const TempFolder folder;
    pipeline::BakeRequest request{.inputs = {folder.write("part.obj", obj_texts_.at(name))}, .settings = settings};
    request.settings.part = true;
    return pipeline::bake(request);
}

double Layout::length(runtime::Query& query, Vec3 from, Vec3 to) const {
    const runtime::Path path = query.find_path(to_world(from), to_world(to));
    return path.status == runtime::Status::ok ? path.length : kNoPath;
}

double Layout::clearance(const format::Layer& layer, std::span<const Vec3> points, const Box& box) const {
    constexpr double kStride = 0.02;
    double least = kHuge;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3 from = to_level(points[i == 0 ? 0 : i - 1]), to = to_level(points[i]);
        if (!Box{min(from, to), max(from, to)}.grown(3).touches(box)) continue;
        const int steps = 1 + int(distance(from, to) / kStride);
        for (int step = 0; step <= steps; ++step) {
            const Vec3 p = lerp(from, to, double(step) / steps);
            if (layer.kind == LayerKind::fly) {
                least = std::min(least, distance(p, box.clamp(p)));
            } else if (p.y + layer.agent.climb < box.hi.y && p.y + layer.agent.height > box.lo.y) {
                least = std::min(least, flat_distance(p, box.clamp(p)));
            }
        }
    }
    return least;
}

runtime::Query closing(const format::Layer& layer, const std::vector<std::string>& volumes) {
    runtime::Query query(layer);
    for (const std::string& name : volumes) REQUIRE(query.filter.set_volume_open(name, false));
    return query;
}

}  // namespace navbake::test
