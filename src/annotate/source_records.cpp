#include "annotate/source_records.hpp"

#include "annotate/barriers.hpp"
#include "annotate/hazards.hpp"
#include "annotate/occluders.hpp"
#include "annotate/occluders/sampling.hpp"
#include "blob/file.hpp"
#include "support/cached.hpp"
#include "support/parallel.hpp"

namespace navbake::annotate {
namespace {

struct SquareRecords {
    std::vector<Triangle> occluders;
    HazardGrid hazards;

    void serialize(auto& archive) { archive(occluders, hazards); }
};

/// Sets the layer's hazards, and returns its occluders if they are wanted. `view` is the same layer, written.
std::vector<Triangle> search_squares(blob::Layer& layer, const format::Layer& view, std::span<const SourceMesh> source,
                                     bool wants_occluders, StepCache* cache) {
    const Agent& agent = view.agent;
    const HazardReach reach = hazard_reach(agent);
    const Squares squares(view, source, reach.source, std::max(reach.surface, occluder_reach(agent)));
    const auto search = [&](std::size_t square) {
        const SurfaceIndex surface(squares, square);
        const Squares::Source near = squares.source(square);
        SquareRecords found{.hazards = find_hazards(surface, near.triangles)};
        if (wants_occluders)
            found.occluders = find_ground_occluders(surface, std::span(near.triangles).first(near.unblocked));
        return found;
    };
    const auto weight = [&](std::size_t square) { return squares.triangle_count(square); };
    std::vector<SquareRecords> found = parallel_map(squares.size(), weight, [&](std::size_t square) {
        if (cache == nullptr) return search(square);
        return cached(*cache, key_of("square", numbers_of(agent), squares.digest(square)),
                      [&] { return search(square); });
    });

    HazardGrid hazards;
    std::vector<std::vector<Triangle>> occluders;
    for (SquareRecords& some : found) {
        hazards.add(some.hazards);
        occluders.push_back(std::move(some.occluders));
    }
    layer.hazards = lump_hazards(std::move(hazards), view);
    return joined(occluders);
}

}  // namespace

void add_source_records(blob::Layer& layer, std::span<const SourceMesh> source, StepCache* cache) {
    const blob::File file = blob::File::of(layer);
    parallel_for(2, [&](std::size_t job) {
        if (job == 1) {
            layer.barriers = find_barriers(file.layer(), source);
        } else if (layer.kind == LayerKind::walk) {
            layer.occluders = search_squares(layer, file.layer(), source, true, cache);
        } else {
            layer.occluders = find_flight_occluders(file.layer(), source.front().triangles);
        }
    });
}

void mark_hazards(blob::Layer& layer, std::span<const SourceMesh> source) {
    if (layer.kind != LayerKind::walk) return;
    const blob::File file = blob::File::of(layer);
    search_squares(layer, file.layer(), source, false, nullptr);
}

}  // namespace navbake::annotate
