#include "world/flight_kit.hpp"

#include <fmt/format.h>

#include "blob/file.hpp"
#include "format/cell.hpp"
#include "geometry/triangle_tree.hpp"
#include "kit/distances.hpp"
#include "kit/folders.hpp"
#include "kit/random.hpp"
#include "pipeline/bake.hpp"

namespace navbake::test::flight {
namespace {

std::string obj_text(const std::string& name, std::span<const Triangle> triangles) {
    std::string text = "o " + name + "\n";
    for (const Triangle& triangle : triangles) {
        for (const Vec3& p : triangle) text += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
        text += "f -3 -2 -1\n";
    }
    return text;
}

void append(std::vector<double>& numbers, Vec3 p) { numbers.insert(numbers.end(), {p.x, p.y, p.z}); }

void append(std::vector<double>& numbers, const format::Region& region) {
    const format::Cell cell(region);
    append(numbers, region.frame.to_layer(cell.box().lo));
    append(numbers, region.frame.to_layer(cell.box().hi));
    for (const Plane& cut : cell.cuts()) numbers.push_back(cut.offset);
}

}  // namespace

Module bake(const std::vector<Triangle>& triangles, const ModuleSettings& settings) {
    constexpr std::size_t kOfBox = 12;
    std::string text;
    for (std::size_t first = 0; first < triangles.size(); first += kOfBox)
        text += obj_text(fmt::format("solid{}", first), std::span(triangles).subspan(first, kOfBox));
    for (const auto& [name, box] : settings.markup) text += obj_text(name, box_triangles(box));

    const TempFolder folder;
    pipeline::BakeRequest request{.inputs = {folder.write("module.obj", text)}};
    request.settings.part = settings.has_geometry;
    request.settings.bounds = settings.bounds;
    request.settings.seeds = settings.seeds;
    request.settings.agents = {{.modes = {LayerKind::fly}, .cell = settings.cell, .radius = kRadius}};
    const auto file = std::make_shared<const blob::File>(blob::File::of(pipeline::bake(request).blob));
    return {triangles, {file, &**file}};
}

Module make_tube(const ModuleSettings& settings) {
    std::vector<Triangle> triangles;
    for (const Box& wall : {Box{{-2.3, -2.3, 0}, {-2, 2.3, 10}}, Box{{2, -2.3, 0}, {2.3, 2.3, 10}},
                            Box{{-2.1, -2.3, 0}, {2.1, -2, 10}}, Box{{-2.1, 2, 0}, {2.1, 2.3, 10}}})
        std::ranges::copy(box_triangles(wall), std::back_inserter(triangles));
    return bake(triangles, settings);
}

Module make_cube(double side, const ModuleSettings& settings) {
    return bake(box_triangles(Box{{}, {}}.grown(side / 2)), settings);
}

Transform pose(Vec3 position, Vec3 degrees) { return Transform::translation(position) * Transform::rotation(degrees); }

double length_in(world::World& world, Vec3 from, Vec3 to) {
    world.update();
    const world::Snapshot snapshot = world.snapshot();
    runtime::Query query(snapshot.layer());
    const runtime::Path path = query.find_path(from, to, {.snap = 0});
    return path.status == runtime::Status::ok ? path.length : kNoWay;
}

int count_unsafe(const format::Layer& layer, std::span<const Triangle> triangles) {
    const TriangleTree source(triangles);
    const auto is_near = [&](const Triangle& own) {
        bool found = false;
        source.for_each(bounds_of(own).grown(kRadius),
                        [&](std::uint32_t i) { found = found || triangle_distance(own, triangles[i]) < kRadius; });
        return found;
    };
    int unsafe = 0;
    layer.for_each_region([&](const format::Region& region) {
        const format::Cell cell(region);
        for (int index = 0; index < cell.face_count(); ++index) {
            const Polygon face = cell.face(index);
            for (int i = 1; i + 1 < face.size(); ++i) unsafe += is_near({face[0], face[i], face[i + 1]}) ? 1 : 0;
        }
        source.for_each(region.frame.to_layer(cell.box()),
                        [&](std::uint32_t i) { unsafe += cell.contains(triangles[i][0]) ? 1 : 0; });
        for (const format::StoredJoin& stored : layer.joins_from(region.id())) {
            const Join join = layer.join(stored);
            if (join.kind != JoinKind::authored && !source.is_clear(join.start_a, join.end_b, kRadius)) ++unsafe;
        }
    });
    return unsafe;
}

std::vector<std::vector<double>> contents_of(const format::Layer& layer) {
    std::vector<std::vector<double>> records;
    layer.for_each_region([&](const format::Region& region) {
        std::vector<double> own;
        append(own, region);
        records.push_back(own);
        layer.for_each_neighbour(region, [&](const format::Region& next) { append(records.emplace_back(own), next); });
        for (const format::StoredJoin& stored : layer.joins_from(region.id())) {
            std::vector<double>& record = records.emplace_back(own);
            append(record, layer.region(stored.to));
            append(record, layer.join(stored).start_a);
            append(record, layer.join(stored).end_b);
        }
    });
    std::ranges::sort(records);
    return records;
}

Comparison compare(const format::Layer& layer, const format::Layer& reference, std::span<const Triangle> triangles,
                   const Box& region, int pairs) {
    const TriangleTree source(triangles);
    runtime::Query query(layer), expected(reference);
    Random random(7);
    const auto has_room = [&](Vec3 p) { return source.is_clear(p, p, kRadius + 2 * kCell); };
    const auto is_unsafe = [&](Vec3 a, Vec3 b) { return !source.is_clear(a, b, kRadius); };
    Comparison result;
    while (pairs > 0) {
        const Vec3 from = random.within(region), to = random.within(region);
        if (!has_room(from) || !has_room(to)) continue;
        const runtime::Path wanted = expected.find_path(from, to, {.snap = 0});
        if (wanted.status != runtime::Status::ok) continue;
        --pairs;
        const runtime::Path path = query.find_path(from, to, {.snap = 0});
        result.missing += path.status == runtime::Status::ok ? 0 : 1;
        result.unsafe += std::ranges::adjacent_find(path.points, is_unsafe) == path.points.end() ? 0 : 1;
        result.worst_ratio = std::max(result.worst_ratio, path.length / wanted.length);
    }
    return result;
}

}  // namespace navbake::test::flight
