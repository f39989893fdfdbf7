// The vertices and faces of a Collada `<geometry>`.
#pragma once

#include "scene/formats/collada/documents.hpp"

namespace navbake::scene::collada {

/// The child `<input>` with this semantic, or null.
[[nodiscard]] Element input_of(Element element, std::string_view semantic);

/// The `<source>` that such an input names. Refuses one that is missing.
[[nodiscard]] Element source_of(Documents& documents, Element element, std::string_view semantic);

/// What the accessor of a `<source>` picks from its array: `width` numbers for each element.
[[nodiscard]] std::vector<double> read_source(Documents& documents, Element source, std::size_t width);

/// How many indices a corner or an influence has: one more than the largest offset of the element's inputs.
[[nodiscard]] std::size_t index_stride(Element element);

/// Refuses an index that is not below `count`.
[[nodiscard]] std::size_t checked_index(double index, std::size_t count);

/// In the unit and axes of the main file.
[[nodiscard]] std::vector<Vec3> positions_of(Documents& documents, Element geometry);

/// Adds a geometry to the graph, with `positions` as its vertices. Returns its runs of faces, whose `material` is the
/// symbol that an instance binds.
[[nodiscard]] std::vector<SourceMesh> add_geometry(Element geometry, const std::vector<Vec3>& positions,
                                                   SceneGraph& graph);

}  // namespace navbake::scene::collada
