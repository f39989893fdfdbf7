#include "pipeline/plan/scene_parts.hpp"

#include "sectors/sectors.hpp"

namespace navbake::pipeline {
namespace {

using scene::Scene, sectors::Square;

/// A solid of no more triangles stays whole however wide it is, such as the slab under a town.
constexpr std::size_t kFewTriangles = 1024;

/// Some things of a scene, by their rising indices.
struct Selected {
    std::vector<std::uint32_t> triangles, cutters, blocked_volumes, area_volumes, links;
};

Box bounds_in_layer(std::span<const Triangle> triangles, Axis up) { return to_y_up(bounds_of(triangles), up); }

template <class T>
std::vector<T> picked(const std::vector<T>& items, std::span<const std::uint32_t> indices) {
    std::vector<T> some;
    for (const std::uint32_t index : indices) some.push_back(items[index]);
    return some;
}

MarkedScene part_of(const MarkedScene& marked, const Selected& selected) {
    const Scene& whole = marked.scene;
    MarkedScene part{.scene = {.up = whole.up,
                               .triangles = picked(whole.triangles, selected.triangles),
                               .triangle_areas = picked(whole.triangle_areas, selected.triangles),
                               .cutters = picked(whole.cutters, selected.cutters),
                               .blocked_volumes = picked(whole.blocked_volumes, selected.blocked_volumes),
                               .area_volumes = picked(whole.area_volumes, selected.area_volumes),
                               .links = picked(whole.links, selected.links),
                               .areas = whole.areas}};
    const scene::Object* latest = nullptr;
    for (std::uint32_t i = 0; i < selected.triangles.size(); ++i) {
        const auto after = std::ranges::upper_bound(whole.objects, selected.triangles[i], {}, &scene::Object::first);
        if (std::exchange(latest, &after[-1]) != &after[-1])
            part.scene.objects.push_back({.name = latest->name, .first = i, .is_hull = latest->is_hull});
        ++part.scene.objects.back().count;
    }
    const auto copy_costs = [](const auto& things, const auto& from, auto& to) {
        for (const auto& thing : things) {
            if (from.contains(thing.name)) to[thing.name] = from.at(thing.name);
        }
    };
    copy_costs(part.scene.area_volumes, marked.costs.volumes, part.costs.volumes);
    copy_costs(part.scene.links, marked.costs.links, part.costs.links);
    return part;
}

std::map<Square, Selected> select_by_square(const Scene& scene, double size, const Halo& halo) {
    std::map<Square, Selected> squares;
    const auto add = [&](auto list, std::uint32_t index, const Box& range) {
        for_each_square(range, size, [&](Square square) {
            std::vector<std::uint32_t>& indices = squares[square].*list;
            if (indices.empty() || indices.back() != index) indices.push_back(index);
        });
    };

    const std::vector<sectors::Solid> solids = sectors::solids_of(scene.triangles);
    for (std::uint32_t i = 0; i < solids.size(); ++i) {
        const bool is_whole = solids[i].is_within(solids[i].triangles <= kFewTriangles ? kHuge : size);
        const Box bounds = to_y_up(is_whole ? solids[i].bounds : bounds_of(scene.triangles[i]), scene.up);
        add(&Selected::triangles, i, bounds.grown(halo.geometry));
    }
    for (const auto& [volumes, list] :
         {std::pair(&scene.cutters, &Selected::cutters), std::pair(&scene.blocked_volumes, &Selected::blocked_volumes),
          std::pair(&scene.area_volumes, &Selected::area_volumes)}) {
        for (std::uint32_t i = 0; i < volumes->size(); ++i)
            add(list, i, bounds_in_layer((*volumes)[i].triangles, scene.up).grown(halo.geometry));
    }
    for (std::uint32_t i = 0; i < scene.links.size(); ++i) {
        for (const Vec3& end : {scene.links[i].from, scene.links[i].to})
            add(&Selected::links, i, to_y_up(Box{end, end}, scene.up).grown(halo.landing));
    }
    return squares;
}

}  // namespace

void for_each_square(const Box& box, double size, const std::function<void(Square)>& visit) {
    if (box.empty()) return;
    sectors::check_count(size, std::max(box.size().x, size) * std::max(box.size().z, size));
    const Int3 lo = floor_to_int(box.lo / size), hi = floor_to_int(box.hi / size);
    for (int x = lo.x; x <= hi.x; ++x) {
        for (int z = lo.z; z <= hi.z; ++z) visit({x, z});
    }
}

void deal(const AgentScenes& scenes, double size, const Halo& halo,
          const std::function<void(Square, const AgentScenes&)>& take) {
    std::map<Square, Selected> common = select_by_square(scenes.common.scene, size, halo);
    std::map<std::string, std::map<Square, Selected>> own;
    for (const auto& [name, marked] : scenes.own) {
        own[name] = select_by_square(marked.scene, size, halo);
        for (const auto& [square, selected] : own[name]) common.try_emplace(square);
    }
    for (const auto& [square, selected] : common) {
        AgentScenes piece{part_of(scenes.common, selected)};
        for (const auto& [name, marked] : scenes.own) piece.own[name] = part_of(marked, own[name][square]);
        take(square, piece);
    }
}

AgentScenes obstacles_round(const AgentScenes& scenes, Vec3 point, double reach) {
    const Box shaft = Box{{point.x, -kHuge, point.z}, {point.x, kHuge, point.z}}.grown(reach);
    const auto near_part = [&](const MarkedScene& marked) {
        const Scene& scene = marked.scene;
        const auto near = [&](const auto& things, auto triangles_of_thing) {
            std::vector<std::uint32_t> indices;
            for (std::uint32_t i = 0; i < things.size(); ++i) {
                if (bounds_in_layer(triangles_of_thing(things[i]), scene.up).touches(shaft)) indices.push_back(i);
            }
            return indices;
        };
        const auto of_volume = [](const scene::Volume& volume) { return std::span(volume.triangles); };
        return part_of(marked, {.triangles = near(scene.triangles, [](const Triangle& t) { return std::span(&t, 1); }),
                                .cutters = near(scene.cutters, of_volume),
                                .blocked_volumes = near(scene.blocked_volumes, of_volume)});
    };
    AgentScenes part{near_part(scenes.common)};
    for (const auto& [name, marked] : scenes.own) part.own[name] = near_part(marked);
    return part;
}

}  // namespace navbake::pipeline
