#pragma once
// A level of 48 by 48 m round the origin, in which something of every kind lies across the borders of 16 m sectors.

#include <fmt/core.h>

#include "blob/file.hpp"
#include "kit/folders.hpp"
#include "kit/random.hpp"
#include "pipeline/bake.hpp"

namespace navbake::test {

using SharedBlob = std::shared_ptr<const format::Blob>;

inline SharedBlob shared_blob(std::string bytes) {
    const auto file = std::make_shared<blob::File>(blob::File::of(std::move(bytes)));
    return {file, &**file};
}

inline std::string object_obj(std::string_view name, std::span<const Triangle> triangles, const Transform& pose = {}) {
    std::string text = fmt::format("o {}\n", name);
    for (const Triangle& triangle : triangles) {
        for (const Vec3& corner : pose(triangle)) text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
        text += "f -3 -2 -1\n";
    }
    return text;
}

/// Level where x is below 8, and hilly beyond.
inline std::vector<Triangle> terrain() {
    const auto point = [](int x, int z) {
        return Vec3{double(x), x > 8 ? 0.4 + 0.4 * std::sin(x * 0.9 + z * 0.7) : 0, double(z)};
    };
    std::vector<Triangle> triangles;
    for (int x = -24; x < 24; x += 2) {
        for (int z = -24; z < 24; z += 2) {
            triangles.push_back({point(x, z), point(x, z + 2), point(x + 2, z)});
            triangles.push_back({point(x + 2, z), point(x, z + 2), point(x + 2, z + 2)});
        }
    }
    return triangles;
}

/// A wall along z = -8 has its only door at x = 0. A ledge faces x = -16, and a zip line leads up to a tower.
inline std::string level_obj(unsigned seed) {
    const auto box = [](std::string_view name, const Box& bounds) { return object_obj(name, box_triangles(bounds)); };
    const auto marker = [&](std::string_view name, Vec3 at) { return box(name, Box{at, at}.grown(0.05)); };
    std::string text = object_obj("terrain", terrain()) + box("wall", {{-25, -1, -8.2}, {-1.5, 4, -7.8}}) +
                       box("wall", {{1.5, -1, -8.2}, {25, 4, -7.8}}) +
                       box("nav_area_door_01", {{-1.5, 0, -8.1}, {1.5, 3, -7.9}}) +
                       box("nav_area_water", {{-3, -1, -3}, {4, 1, 3}}) +
                       box("ledge", {{-23, -1, 10}, {-16, 1.4, 21}}) + box("tower", {{-22, -1, -5}, {-17, 7, -1}}) +
                       marker("nav_link_zip_from", {-4, 0.1, 6}) + marker("nav_link_zip_to", {-19, 7.1, -3});
    Random random(seed);
    for (int i = 0; i < 14; ++i) {
        const Transform pose = Transform::translation(random.within({{-12, 0, 9}, {22, 0, 22}})) *
                               Transform::rotation({0, random.between(0, 90), 0});
        text += object_obj("crate", box_triangles({{-1, -1, -0.5}, {1, 3, 0.5}}), pose);
    }
    return text;
}

struct Level {
    SharedBlob whole;
    std::vector<SharedBlob> sectors;
};

inline pipeline::Settings settings_for(LayerKind mode) {
    pipeline::Settings settings{.agents = {{.modes = {mode}, .jump_down = 2, .mantle = 1.6}},
                                .area_costs = {{"water", 3}}};
    if (mode == LayerKind::fly) settings.agents = {{.modes = {mode}, .cell = 0.5, .radius = 0.4}};
    return settings;
}

inline Level bake_level(const std::string& obj, const pipeline::Settings& settings, std::optional<double> size = {},
                        bool apart = false) {
    const TempFolder folder;
    const std::vector inputs{folder.write("level.obj", obj)};
    pipeline::Baked baked = pipeline::bake({.inputs = inputs, .settings = settings, .sector = size, .apart = apart});
    Level level{shared_blob(apart ? pipeline::bake({.inputs = inputs, .settings = settings}).blob : baked.blob)};
    for (pipeline::SectorFile& sector : baked.sectors) level.sectors.push_back(shared_blob(std::move(sector.blob)));
    return level;
}

}  // namespace navbake::test
