#pragma once

#include "annotate/source_records.hpp"
#include "blob/write.hpp"
#include "walk/surface.hpp"

namespace navbake::bench {

/// All that `navbake bake` does for a level without markup.
inline std::string bake_blob(const scene::Scene& scene, const walk::Settings& settings) {
    Warnings warnings;
    blob::Layer layer = walk::bake_surface(scene, settings, warnings);
    annotate::add_source_records(layer, std::array{annotate::SourceMesh{scene.triangles}});
    return blob::write({.layers = {std::move(layer)}});
}

}  // namespace navbake::bench
