#include "annotate/barriers/stages.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/hash.hpp"

namespace navbake::annotate {
namespace {

/// Consecutive triangles mostly lie together, so that one look at the tree serves a run of this many.
constexpr std::size_t kRun = 32;
/// A run that touches more boxes than this is looked up a triangle at a time.
constexpr std::size_t kMostSharedBoxes = 16;

/// Calls `visit(index of a box, Triangle, SourceMesh)` where their bounds touch.
template <class Visit>
void for_each_touching(std::span<const Box> boxes, std::span<const SourceMesh> source, Visit&& visit) {
    if (boxes.empty()) return;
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
                    if (boxes[box].touches(bounds)) visit(box, triangle, mesh);
                };
                if (touched.size() > kMostSharedBoxes) {
                    tree.for_each(bounds, offer);
                } else {
                    std::ranges::for_each(touched, offer);
                }
            }
        }
    }
}

}  // namespace

std::vector<Nearby> triangles_in(std::span<const Box> boxes, std::span<const SourceMesh> source) {
    std::vector<Nearby> found(boxes.size());
    for_each_touching(boxes, source, [&](std::uint32_t box, const Triangle& triangle, const SourceMesh& mesh) {
        found[box].push_back({in_fixed_order(triangle), mesh.is_blocked});
    });
    return found;
}

std::vector<double> estimate_triangles_in(std::span<const Box> boxes, std::span<const SourceMesh> source) {
    constexpr std::uint64_t kOneIn = 32;
    std::vector<Triangle> drawn;
    for (const SourceMesh& mesh : source) {
        for (const Triangle& triangle : mesh.triangles) {
            // Drawn by position, so that the order of the triangles does not matter.
            const Box bounds = bounds_of(triangle);

            if (hash_of(bounds.lo + bounds.hi) % kOneIn == 0) drawn.push_back(mesh.to_layer(triangle));
        }
    }
    std::vector<double> counts(boxes.size());
    for_each_touching(boxes, std::array{SourceMesh{drawn}},
                      [&](std::uint32_t box, const auto&...) { counts[box] += kOneIn; });
    return counts;
}

}  // namespace navbake::annotate
