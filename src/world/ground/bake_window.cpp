#include "format/walk_polygon.hpp"
#include "geometry/components.hpp"
#include "walk/window.hpp"
#include "world/ground/windows.hpp"
#include "world/records.hpp"

namespace navbake::world::ground {
namespace {

/// The least area of an island, in the agent's cells, as in a whole bake.
constexpr double kTinyIsland = 64;

/// The geometry of a window's parts. `volumes` gets the world's index of each of the scene's area volumes.
scene::Scene scene_of(const Deck& deck, const Window& window, const Names& names, std::vector<std::uint32_t>& volumes) {
    const Box near = window.bounds.grown(deck.reach + 2 * deck.agent.cell);
    scene::Scene scene;
    std::size_t area_count = 1;
    for (const PartPointer& part : window.parts) {
        const std::vector<std::uint8_t>& areas = part->asset->areas;
        area_count = std::max<std::size_t>(area_count, std::ranges::max(areas) + 1);
        part->for_each_triangle(near, deck.from_world,
                                [&](const Triangle& triangle, const CollisionShape& shape, std::uint32_t index) {
                                    if (shape.volume_of(index) != nullptr) return;
                                    scene.triangles.push_back(triangle);
                                    scene.triangle_areas.push_back(areas[shape.stored.areas[index]]);
                                });

        part->for_each_volume(
            [&](const Instance& instance, const CollisionShape::Volume& own, std::optional<std::uint32_t> index) {
                const Transform from_shape = deck.from_world * instance.to_world;
                if (!from_shape(own.bounds).touches(near)) return;
                scene::Volume& placed = (index ? scene.area_volumes : scene.blocked_volumes).emplace_back();
                for (std::uint32_t i = own.first; i < own.end; ++i)
                    placed.triangles.push_back(from_shape(instance.shape->triangle(i)));
                if (!index) return;
                placed.name = names.volume(*index).name;
                placed.area = areas[own.area];
                volumes.push_back(*index);
            });
    }
    scene.areas.resize(area_count);
    return scene;
}

struct Island {
    double area = 0, largest = 0;
    /// Above the middle of its largest polygon.
    Vec3 probe;
    bool reaches_side = false;
};

std::vector<bool> find_dropped(const Deck& deck, const Window& window, const Frame& frame, bool keeps_tiny) {
    Components joined(frame.piece.regions);
    for (std::uint32_t index = 0; index < frame.piece.regions; ++index)
        frame.piece.for_each_neighbour(index, [&](std::uint32_t next) { joined.join(index, next); });
    const Components::Labels labels = joined.labels();

    std::vector<Island> islands(labels.count);
    const Box inner = grown(window.bounds, -deck.agent.cell / 12, 0);
    for (std::uint32_t index = 0; index < frame.piece.regions; ++index) {
        const format::WalkPolygon floor(Region{frame, index});
        Island& island = islands[labels.of[index]];
        island.area += floor.area();
        island.reaches_side = island.reaches_side || !inner.contains(floor.outline().bounds());
        if (floor.area() <= island.largest) continue;
        island.largest = floor.area();
        island.probe = floor.drop(floor.outline().centre()) + Vec3{0, deck.agent.height / 2, 0};
    }

    const Transform to_world = deck.from_world.inverse();
    std::vector<bool> is_unwanted, is_dropped;
    for (const Island& island : islands) {
        const bool is_tiny = !island.reaches_side && island.area < kTinyIsland * deck.agent.cell * deck.agent.cell;
        const auto encloses = [&](const PartPointer& part) { return part->encloses(to_world(island.probe)); };
        is_unwanted.push_back((is_tiny && !keeps_tiny) || std::ranges::any_of(window.parts, encloses));
    }
    for (const std::uint32_t island : labels.of) is_dropped.push_back(is_unwanted[island]);
    return is_dropped;
}

}  // namespace

std::vector<BakedFrame> bake(const Deck& deck, const Window& window, const Names& names, const Settings& settings) {
    std::vector<std::uint32_t> volumes;
    const blob::Layer layer = walk::bake_window(scene_of(deck, window, names, volumes), deck.agent, window.bounds);

    // A link may lead to the smallest island, and an island may go on in another frame.
    const auto has_links = [](const PartPointer& part) {
        return ground_of(*part).jumps.any() || !ground_of(*part).link_names.empty();
    };
    const bool keeps_tiny =
        settings.keep_islands || layer.frames.size() > 1 || std::ranges::any_of(window.parts, has_links);
    const Part& owner =
        **std::ranges::max_element(window.parts, {}, [&](const PartPointer& part) { return deck.owns(*part); });

    std::vector<BakedFrame> frames;
    RegionId first = 0;
    for (const blob::Frame& made : layer.frames) {
        const std::shared_ptr<Records> records = Records::make(settings.memory);
        const Frame frame{.piece = records->keep(layer.pieces[made.piece]),
                          .to_layer = made.to_layer,
                          .part = slot_of(owner.id),
                          .derived = true};
        BakedFrame& baked =
            frames.emplace_back(BakedFrame{frame, records, {}, find_dropped(deck, window, frame, keeps_tiny)});

        const auto end = layer.marks.lower_bound(first + frame.piece.regions);
        for (auto entry = layer.marks.lower_bound(first); entry != end; ++entry) {
            for (const VolumeMark mark : entry->second)
                baked.marks[entry->first - first].push_back({volumes[mark.volume], mark.is_inside});
        }
        first += frame.piece.regions;
    }
    return frames;
}

}  // namespace navbake::world::ground
