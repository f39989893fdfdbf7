#include "scene/formats/collada/controllers.hpp"

#include <iterator>
#include <sstream>

#include "scene/formats/collada/geometry.hpp"
#include "scene/formats/collada/transforms.hpp"
#include "scene/limits.hpp"

namespace navbake::scene::collada {
namespace {

std::vector<std::string> names_in(Element source) {
    std::istringstream words(text_in(source.child("Name_array")) + text_in(source.child("IDREF_array")) +
                             text_in(source.child("SIDREF_array")));
    return {std::istream_iterator<std::string>(words), {}};
}

void apply_morph(Documents& documents, Element morph, std::vector<Vec3>& positions) {
    const Element inputs = morph.child("targets");
    const std::vector<std::string> targets = names_in(source_of(documents, inputs, "MORPH_TARGET"));
    const std::vector<double> weights = read_source(documents, source_of(documents, inputs, "MORPH_WEIGHT"), 1);
    const bool is_relative = attribute(morph, "method") == "RELATIVE";
    const std::vector<Vec3> base = positions;
    for (std::size_t index = 0; index < std::min(targets.size(), weights.size()); ++index) {
        if (weights[index] == 0) continue;
        const std::vector<Vec3> target = positions_of(documents, documents.get(morph, targets[index], "geometry"));
        if (target.size() != base.size()) refuse("a morph target does not fit its mesh");
        for (std::size_t i = 0; i < base.size(); ++i) {
            positions[i] += (is_relative ? target[i] : target[i] - base[i]) * weights[index];
        }
    }
}

std::vector<Influence> influences_in(Documents& documents, Element list, std::size_t joint_count) {
    const std::vector<double> weights = read_source(documents, source_of(documents, list, "WEIGHT"), 1);
    const std::vector<double> counts = numbers_in(list.child("vcount")), indices = numbers_in(list.child("v"));
    const std::size_t stride = index_stride(list);
    const std::size_t joint_offset = count_at(input_of(list, "JOINT"), "offset", 0);
    const std::size_t weight_offset = count_at(input_of(list, "WEIGHT"), "offset", 0);

    std::vector<Influence> influences;
    for (std::size_t vertex = 0, at = 0; vertex < counts.size(); ++vertex) {
        for (std::size_t i = 0; static_cast<double>(i) < counts[vertex]; ++i, at += stride) {
            if (at + stride > indices.size()) refuse("a skin does not fit its mesh");
            // Joint -1 is the bind shape, which follows the true joints.
            const double joint = indices[at + joint_offset];
            influences.push_back({.vertex = vertex,
                                  .joint = joint == -1 ? joint_count : checked_index(joint, joint_count),
                                  .weight = weights[checked_index(indices[at + weight_offset], weights.size())]});
        }
    }
    return influences;
}

}  // namespace

MorphedGeometry morphed_geometry(Documents& documents, Element controller) {
    std::vector<Element> morphs;
    Element geometry;
    for (std::size_t depth = 1; geometry.empty(); ++depth) {
        kNesting.check(depth);
        const Element morph = controller.child("morph");
        const Element step = morph.empty() ? controller.child("skin") : morph;
        if (!morph.empty()) morphs.push_back(morph);
        geometry = documents.find(controller, attribute(step, "source"), "geometry");
        if (geometry.empty()) controller = documents.get(controller, attribute(step, "source"), "controller");
    }
    std::vector<Vec3> positions = positions_of(documents, geometry);
    for (auto morph = morphs.rbegin(); morph != morphs.rend(); ++morph) apply_morph(documents, *morph, positions);
    return {geometry, std::move(positions)};
}

Skin read_skin(Documents& documents, Element skin, const JointFinder& find_joint) {
    const Element joints = skin.child("joints");
    const std::vector<std::string> names = names_in(source_of(documents, joints, "JOINT"));
    const std::vector<double> binds = read_source(documents, source_of(documents, joints, "INV_BIND_MATRIX"), 16);
    if (binds.size() < 16 * names.size()) refuse("a skin has fewer matrices than joints");

    const Transform bind_shape = documents.converted(skin, transform_in(skin.child("bind_shape_matrix")));
    Skin result{.influences = influences_in(documents, skin.child("vertex_weights"), names.size()),
                .unweighted = bind_shape};
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::optional<Transform> joint = find_joint(names[i]);
        result.joints.push_back(joint ? *joint * documents.converted(skin, from_rows(&binds[16 * i])) * bind_shape
                                      : bind_shape);
    }
    result.joints.push_back(bind_shape);
    return result;
}

}  // namespace navbake::scene::collada
