#include "hull/hull.hpp"

#include <fmt/core.h>

#include "geometry/box_tree.hpp"
#include "geometry/components.hpp"
#include "hull/operands.hpp"
#include "hull/wrap.hpp"
#include "support/shells.hpp"

namespace navbake::hull {
namespace {

/// Wraps each connected component of the art on its own, so that a small prop far from the rest keeps its shape.
std::vector<IndexedMesh> wrap_components(std::span<const Triangle> art) {
    constexpr double kAlphaShare = 1.0 / 40, kOffsetShare = 1.0 / 600;
    const double alpha = length(bounds_of(art).size()) * kAlphaShare;
    std::vector<Box> boxes;
    for (const Triangle& triangle : art) boxes.push_back(bounds_of(triangle));
    const BoxTree<double> tree(boxes);
    Components joined(art.size());
    for (std::uint32_t i = 0; i < art.size(); ++i) {
        tree.for_each(boxes[i].grown(alpha / 8), [&](std::uint32_t other) { joined.join(i, other); });
    }
    const Components::Labels labels = joined.labels();
    std::vector<std::vector<Triangle>> components(labels.count);
    for (std::size_t i = 0; i < art.size(); ++i) components[labels.of[i]].push_back(art[i]);

    std::vector<IndexedMesh> wraps;
    for (const std::vector<Triangle>& component : components) {
        const double size = length(bounds_of(component).size());
        std::vector<Triangle> wrapped =
            wrap(component, std::max(size * kAlphaShare, alpha / 4), std::max(size, alpha) * kOffsetShare);
        make_canonical(wrapped);
        if (!wrapped.empty()) wraps.push_back(weld(wrapped));
    }
    return wraps;
}

}  // namespace

std::vector<Triangle> collision_hull(const scene::Scene& scene, Warnings& warnings) {
    if (scene.voxel_map) throw Error(Exit::bad_settings, "a voxel map has no collision hull; leave --hull out");
    Operands body, cutters;
    for (const scene::Object& object : scene.objects)
        body.add(std::span(scene.triangles).subspan(object.first, object.count));
    for (const scene::Volume& cutter : scene.cutters) {
        cutters.add(cutter.triangles);
        if (cutters.art.empty()) continue;
        warnings.push_back(
            {fmt::format("the cutter '{}' is not a sound solid, so the hull keeps what it covers; make it a closed "
                         "mesh that does not cross itself",
                         cutter.name),
             bounds_of(cutters.art).centre()});
        cutters.art.clear();
    }
    if (!body.art.empty()) std::ranges::move(wrap_components(body.art), std::back_inserter(body.solids));
    // The inflation is not lost when a reader rounds the hull to single precision.
    return robust_csg(body.solids, cutters.solids,
                      length(bounds_of(scene.triangles).size()) * (2 * tolerance::kSingle));
}

}  // namespace navbake::hull
