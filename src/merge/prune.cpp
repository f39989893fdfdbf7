#include "merge/stages.hpp"

#include <fmt/core.h>

#include <set>

#include "blob/finish.hpp"
#include "fly/cell_shapes.hpp"
#include "geometry/elementary.hpp"
#include "merge/ground/outline.hpp"

namespace navbake::merge {
namespace {

constexpr std::size_t kMostWarnings = 8;
/// The least size of a component that a merge makes, in the agent's cells.
constexpr double kTinyIsland = 64;

struct Component {
    /// Cubic metres in flight, square metres on the ground.
    double size = 0, largest = -1;
    /// In the free space of its largest region.
    Vec3 point;
    /// The parts whose own regions it holds.
    std::set<std::uint32_t> parts;
    bool has_original = false, has_authored_link = false, kept = true;
};

std::vector<Component> measure(const blob::Layer& layer, const Components::Labels& labels, std::size_t part_frames) {
    std::vector<Component> components(labels.count);
    RegionId id = 0;
    for (const blob::Frame& frame : layer.frames) {
        const blob::Piece& piece = layer.pieces[frame.piece];
        for (std::uint32_t i = 0; i < piece.size(); ++i, ++id) {
            if (labels.of[id] == labels.count) continue;
            Component& component = components[labels.of[id]];
            const bool flying = layer.kind == LayerKind::fly;
            const double size = flying ? piece.boxes[i].volume() * frame.to_layer.determinant()
                                       : outline_of(piece, frame, i).area_normal().y / 2;
            component.has_original = component.has_original || !frame.derived;
            if (&frame < layer.frames.data() + part_frames) component.parts.insert(frame.part);
            component.size += size;
            if (size <= component.largest) continue;
            component.largest = size;
            component.point = flying ? frame.to_layer(fly::shape_of(piece, i).centre())
                                     : point_on_floor(piece, frame, i) + Vec3{0, layer.agent.height / 2, 0};
        }
    }
    return components;
}

/// The region nearest to a seed.
RegionId region_of_seed(const blob::Layer& layer, const Components::Labels& labels, Vec3 seed, Axis up) {
    RegionId id = 0, best = kNoRegion;
    double best_gap = layer.kind == LayerKind::fly ? 2 * layer.agent.cell : layer.agent.height;
    for (const blob::Frame& frame : layer.frames) {
        const blob::Piece& piece = layer.pieces[frame.piece];
        const Vec3 local = frame.to_layer.inverse()(seed);
        for (std::uint32_t i = 0; i < piece.size(); ++i, ++id) {
            if (labels.of[id] == labels.count) continue;
            Vec3 nearest = layer.kind == LayerKind::fly ? to_box(piece.boxes[i]).clamp(local)
                                                        : closest_from_above(surface_of(piece, frame, i), seed);
            if (layer.kind == LayerKind::fly && !fly::shape_of(piece, i).holds(nearest, -tolerance::kArithmetic))
                continue;
            if (layer.kind == LayerKind::fly) nearest = frame.to_layer(nearest);
            if (distance(nearest, seed) < best_gap) {
                best = id;
                best_gap = distance(nearest, seed);
            }
        }
    }
    if (best != kNoRegion) return best;
    throw Error(Exit::nothing_navigable,
                fmt::format("the seed at {} is in solid, or in no part's navigable space; move it",
                            to_string(from_y_up(seed, up))));
}

void remove_regions(blob::Layer& layer, const std::vector<bool>& gone) {
    layer.removed.clear();
    for (RegionId id = 0; id < gone.size(); ++id) {
        if (gone[id]) layer.removed.push_back(id);
    }

    std::erase_if(layer.seams, [&](const Seam& seam) { return gone[seam.from] || gone[seam.to]; });
    std::erase_if(layer.joins, [&](const Join& join) { return gone[join.from] || gone[join.to]; });
    if (layer.removed.size() == gone.size())
        throw Error(Exit::nothing_navigable, "the parts leave each other no navigable space; move them apart");
}

}  // namespace

Warnings prune(blob::Layer& layer, std::size_t part_frames, const Collision& collision, const Settings& settings,
               Axis up) {
    const Components::Labels labels = blob::label_components(layer);
    std::vector<Component> components = measure(layer, labels, part_frames);
    std::vector<Vec3> probes;
    probes.reserve(components.size());
    for (const Component& component : components) probes.push_back(component.point);
    const std::vector<bool> enclosed = collision.encloses(probes);

    std::vector<bool> seeded(components.size(), settings.seeds.empty() || settings.keep_islands);
    for (const Vec3& seed : settings.seeds) seeded[labels.of[region_of_seed(layer, labels, seed, up)]] = true;

    // As in a whole bake, a level that is tiny throughout is taken to be meant that way.
    double largest = 0;
    for (std::size_t i = 0; i < components.size(); ++i)
        largest = std::max(largest, enclosed[i] ? 0 : components[i].size);
    const double tiny = kTinyIsland * elementary::power(layer.agent.cell, layer.kind == LayerKind::fly ? 3 : 2);
    const double least_size = std::min(tiny, largest / 4);
    for (const Join& join : layer.joins) {
        const std::uint32_t label = labels.of[join.from];
        if (join.kind == JoinKind::authored && label != labels.count) components[label].has_authored_link = true;
    }
    for (std::size_t i = 0; i < components.size(); ++i) {
        Component& component = components[i];
        const bool is_leftover = !settings.keep_islands && settings.seeds.empty() && component.size < least_size &&
                                 !component.has_original && !component.has_authored_link;
        component.kept = seeded[i] && !enclosed[i] && !is_leftover;
    }
    std::vector<bool> gone(labels.of.size());
    for (RegionId id = 0; id < gone.size(); ++id)
        gone[id] = labels.of[id] == labels.count || !components[labels.of[id]].kept;
    remove_regions(layer, gone);

    std::erase_if(components, [](const Component& component) { return !component.kept; });
    std::stable_sort(components.begin(), components.end(),
                     [](const Component& a, const Component& b) { return a.size > b.size; });
    Warnings warnings;
    std::set<std::uint32_t> reported = components[0].parts;
    for (const Component& component : std::span(components).subspan(1)) {
        // Every level has roofs and ledges of its own, so on the ground only a part that is wholly apart is a fault.
        const std::size_t known = reported.size();
        reported.insert(component.parts.begin(), component.parts.end());
        if (layer.kind == LayerKind::walk && reported.size() == known) continue;
        if (warnings.size() == kMostWarnings) break;
        warnings.push_back({fmt::format("layer '{}': {:.3g} {} metres could not be joined to the rest, and stay apart",
                                        layer.name, component.size, layer.kind == LayerKind::fly ? "cubic" : "square"),
                            component.point});
    }
    return warnings;
}

}  // namespace navbake::merge
