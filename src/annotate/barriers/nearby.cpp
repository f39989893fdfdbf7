#include "annotate/barriers/stages.hpp"
#include "geometry/box_tree.hpp"

namespace navbake::annotate {
namespace {

/// Consecutive triangles mostly lie together, so that one look at the tree serves a run of this many.
constexpr std::size_t kRun = 32;
/// A run that touches more boxes than this is looked up a triangle at a time.
constexpr std::size_t kMostSharedBoxes = 16;

/// The corner that a file lists first must not change any rounding.
SourceTriangle in_fixed_order(Triangle corners, bool is_blocked) {
    std::ranges::rotate(corners, std::ranges::min_element(corners));
    return {corners, is_blocked};
}

}  // namespace

std::vector<Nearby> triangles_in(std::span<const Box> boxes, std::span<const SourceMesh> source) {
    std::vector<Nearby> found(boxes.size());
    if (boxes.empty()) return found;
    const BoxTree<double> tree(boxes);
    std::vector<std::uint32_t> touched;
    for (const SourceMesh& mesh : source) {
        const bool is_moved = mesh.to_layer != Transform{};
        for (std::size_t first = 0; first < mesh.triangles.size(); first += kRun) {
            const auto run = mesh.triangles.subspan(first, std::min(kRun, mesh.triangles.size() - first));
            touched.clear();
            tree.for_each(mesh.to_layer(bounds_of(run)).grown(tolerance::kContact),
                          [&](std::uint32_t box) { touched.push_back(box); });
            if (touched.empty()) continue;
            for (const Triangle& own : run) {
                const Triangle triangle = is_moved ? mesh.to_layer(own) : own;
                const Box bounds = bounds_of(triangle);
                const auto offer = [&](std::uint32_t box) {
                    if (boxes[box].touches(bounds)) found[box].push_back(in_fixed_order(triangle, mesh.is_blocked));
                };
                if (touched.size() > kMostSharedBoxes) {
                    tree.for_each(bounds, offer);
                } else {
                    std::ranges::for_each(touched, offer);
                }
            }
        }
    }
    return found;
}

}  // namespace navbake::annotate
