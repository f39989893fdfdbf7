#include "annotate/source_records.hpp"

#include "annotate/barriers.hpp"
#include "annotate/hazards.hpp"
#include "annotate/occluders.hpp"
#include "annotate/surface_index.hpp"
#include "blob/file.hpp"

namespace navbake::annotate {

void add_source_records(blob::Layer& layer, std::span<const Triangle> triangles,
                        std::span<const SourceMesh> obstacles) {
    const blob::File file = blob::File::of(layer);
    if (layer.kind == LayerKind::walk) {
        const SurfaceIndex index(file.layer());
        layer.occluders = find_ground_occluders(index, triangles);
        layer.hazards = find_hazards(index, obstacles);
    } else {
        layer.occluders = find_flight_occluders(file.layer(), triangles);
    }
    layer.barriers = find_barriers(file.layer(), obstacles);
}

}  // namespace navbake::annotate
