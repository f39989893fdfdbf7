#include "world/ground_kit.hpp"

#include <fmt/format.h>

#include <atomic>

#include "format/walk_polygon.hpp"
#include "kit/folders.hpp"
#include "pipeline/bake.hpp"
#include "walk/surface.hpp"

namespace navbake::test {
namespace {

constexpr double kSlabSide = 12;
constexpr int kGridSide = 4;
constexpr std::size_t kMostItems = 30;

std::string obj_text(const std::string& name, const Box& box) {
    std::string text = "o " + name + "\n";
    for (const Triangle& triangle : box_triangles(box)) {
        for (const Vec3& p : triangle) text += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
        text += "f -3 -2 -1\n";
    }
    return text;
}

}  // namespace

Module make_module(const std::vector<Box>& solids, const ModuleSettings& settings) {
    Module module;
    std::string text;
    for (const Box& box : solids) {
        text += obj_text(fmt::format("solid{}", text.size()), box);
        std::ranges::copy(box_triangles(box), std::back_inserter(module.triangles));
    }
    for (const auto& [name, box] : settings.markup) text += obj_text(name, box);

    const TempFolder folder;
    pipeline::BakeRequest request{.inputs = {folder.write("module.obj", text)}};
    request.settings.part = settings.has_geometry;
    request.settings.import.up = settings.up;
    request.settings.agents = {{.radius = kWalker.radius,
                                .height = kWalker.height,
                                .climb = kWalker.climb,
                                .jump_down = settings.jumps.down,
                                .jump_across = settings.jumps.across,
                                .mantle = settings.jumps.mantle}};
    const auto file = std::make_shared<const blob::File>(blob::File::of(pipeline::bake(request).blob));
    module.blob = {file, &**file};
    return module;
}

Module make_slab(const ModuleSettings& settings) { return make_module({{{-6, -1, -6}, {6, 0, 6}}}, settings); }

Module make_house(const ModuleSettings& settings) {
    return make_module({{{-4, 0, -4}, {4, 0.3, 4}},
                        {{-4, 0, -4}, {-3.8, 3, 4}},
                        {{-3.9, 0, -4}, {3.9, 3, -3.8}},
                        {{-3.9, 0, 3.8}, {3.9, 3, 4}},
                        {{3.8, 0, -4}, {4, 3, -0.9}},
                        {{3.8, 0, 0.9}, {4, 3, 4}}},
                       settings);
}

Transform pose(Vec3 position, double degrees_about_y) {
    return Transform::translation(position) * Transform::rotation({0, degrees_about_y, 0});
}

double length_in(runtime::Query& query, Vec3 from, Vec3 to) {
    const runtime::Path path = query.find_path(from, to, {.snap = 0.5});
    return path.status == runtime::Status::ok ? path.length : kNoWay;
}

double length_in(world::World& world, Vec3 from, Vec3 to) {
    world.update();
    const world::Snapshot snapshot = world.snapshot();
    runtime::Query query(snapshot.layer_for(from, to), {.nodes = 1024});
    return length_in(query, from, to);
}

std::vector<Vec3> samples_of(const format::Layer& layer) {
    std::vector<Vec3> samples;
    layer.for_each_region([&](const format::Region& region) {
        const format::WalkPolygon floor(region);
        const Vec3 middle = floor.outline().centre();
        samples.push_back(floor.drop(middle));
        for (const Vec3& corner : floor.outline()) samples.push_back(floor.drop(lerp(corner, middle, 1e-4)));
    });
    return samples;
}

void* CountedMemory::do_allocate(std::size_t bytes, std::size_t alignment) {
    std::atomic_ref(in_use) += bytes;
    return std::pmr::new_delete_resource()->allocate(bytes, alignment);
}

void CountedMemory::do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) {
    std::atomic_ref(in_use) -= bytes;
    std::pmr::new_delete_resource()->deallocate(memory, bytes, alignment);
}

// ---- Churn

Churn::Churn(unsigned seed, const Jumps& jumps, const world::Settings& settings)
    : random_(seed),
      jumps_(jumps),
      slab_(make_slab({.jumps = jumps})),
      house_(make_house({.markup = {{"nav_area_door", {{3.8, 0, -0.9}, {4, 3, 0.9}}}}, .jumps = jumps})),
      world_(slab_.layer(), settings) {}

double Churn::between(double lo, double hi) { return lo + (hi - lo) * double(random_()) * 0x1p-32; }

Vec3 Churn::random_point() {
    const double end = (kGridSide - 0.5) * kSlabSide;
    return Transform::rotation({0, 17, 0})(Vec3{between(-kSlabSide / 2, end), 0, between(-kSlabSide / 2, end)});
}

Transform Churn::random_pose(const Module* module) {
    if (module != &slab_) return pose(random_point(), between(0, 360));
    const Vec3 square{std::floor(between(0, kGridSide)), 0, std::floor(between(0, kGridSide))};
    const double height = jumps_.any() && between(0, 1) < 0.3 ? 1.5 : 0;
    return Transform::rotation({0, 17, 0}) * pose(square * kSlabSide + Vec3{0, height, 0});
}

void Churn::edit() {
    const double choice = between(0, 1);
    if (items_.size() < kMostItems && (items_.empty() || choice < 0.5)) {
        const Module* module = choice < 0.3 || items_.empty() ? &slab_ : choice < 0.35 ? &house_ : nullptr;
        const Vec3 half{between(0.2, 1.5), 0, between(0.2, 0.5)};
        const Item item{module, {-half, half + Vec3{0, 4, 0}}, random_pose(module)};
        items_.emplace_back((module != nullptr ? world_.add(module->blob, item.pose)
                                               : world_.add(world::Obstacle::box(item.box), item.pose))
                                .id,
                            item);
        return;
    }

    const auto chosen = items_.begin() + std::ptrdiff_t(between(0, double(items_.size())));
    if (choice < 0.8) {
        chosen->second.pose = random_pose(chosen->second.module);
        world_.move(chosen->first, chosen->second.pose);
    } else {
        world_.remove(chosen->first);
        items_.erase(chosen);
    }
}

void Churn::remove_all() {
    for (const auto& [id, item] : std::exchange(items_, {})) world_.remove(id);
}

void Churn::copy_to(world::World& other) const {
    std::for_each(items_.rbegin(), items_.rend(), [&](const auto& entry) {
        const Item& item = entry.second;
        std::ignore = item.module != nullptr ? other.add(item.module->blob, item.pose)
                                             : other.add(world::Obstacle::box(item.box), item.pose);
    });
}

std::vector<Triangle> Churn::part_triangles() const {
    std::vector<Triangle> triangles;
    for (const auto& [id, item] : items_) {
        if (item.module != nullptr)
            std::ranges::transform(item.module->triangles, std::back_inserter(triangles), item.pose);
    }
    return triangles;
}

std::vector<Triangle> Churn::obstacle_triangles() const {
    std::vector<Triangle> triangles;
    for (const auto& [id, item] : items_) {
        if (item.module == nullptr)
            std::ranges::transform(box_triangles(item.box), std::back_inserter(triangles), item.pose);
    }
    return triangles;
}

Churn::Comparison Churn::compare_with_fresh_bake(int pairs) {
    scene::Scene scene{.triangles = part_triangles()};
    std::ranges::copy(obstacle_triangles(), std::back_inserter(scene.triangles));
    scene.triangle_areas.resize(scene.triangles.size());
    Warnings ignored;
    const blob::File whole = blob::File::of(walk::bake_surface(
        scene, {.agent = kWalker, .jump_down = jumps_.down, .jump_across = jumps_.across, .mantle = jumps_.mantle},
        ignored));

    world_.update();
    const world::Snapshot snapshot = world_.snapshot();
    runtime::Query baked(whole.layer()), live(snapshot.layer());
    const auto open_point = [&] {
        for (;;) {
            const std::optional<runtime::Place> place = baked.nearest(random_point(), 2);
            if (place && baked.nearest_wall(place->point, 1)->distance > 0.2) return place->point;
        }
    };

    Comparison result;
    for (; result.pairs < pairs; ++result.pairs) {
        const Vec3 from = open_point(), to = open_point();
        const double expected = length_in(baked, from, to), found = length_in(live, from, to);
        if ((expected == kNoWay) != (found == kNoWay)) {
            ++result.only_one_connects;
        } else if (expected != kNoWay) {
            result.worst_ratio =
                std::max({result.worst_ratio, (found + 1) / (expected + 1), (expected + 1) / (found + 1)});
        }
    }
    return result;
}

}  // namespace navbake::test
