#include "hull/operands.hpp"

#include <numbers>

#include "geometry/components.hpp"
#include "hull/boolean.hpp"
#include "support/error.hpp"
#include "voxel/solids.hpp"

namespace navbake::hull {
namespace {

/// Moves each vertex along the mean normal of its faces, weighted by their angles. Unlike scaling, that also moves
/// the inner wall of a tube into the tube.
IndexedMesh grown(const IndexedMesh& mesh, double distance) {
    std::vector<Vec3> normals(mesh.vertices.size());
    for (const auto& face : mesh.faces) {
        for (int i = 0; i < 3; ++i) {
            const Vec3 at = mesh.vertices[face[i]];
            const Vec3 a = normalized(mesh.vertices[face[(i + 1) % 3]] - at),
                       b = normalized(mesh.vertices[face[(i + 2) % 3]] - at);
            normals[face[i]] += normalized(cross(a, b)) * (1 - dot(a, b));
        }
    }
    IndexedMesh result = mesh;
    for (std::size_t i = 0; i < normals.size(); ++i) result.vertices[i] += normalized(normals[i]) * distance;
    return is_sound_solid(result) ? result : mesh;
}

}  // namespace

void Operands::add(std::span<const Triangle> object) {
    const IndexedMesh mesh = weld(object);
    Components joined(mesh.vertices.size());
    for (const auto& [a, b, c] : mesh.faces) {
        joined.join(a, b);
        joined.join(a, c);
    }
    const Components::Labels labels = joined.labels();
    std::vector<std::vector<Triangle>> shells(labels.count);
    for (std::size_t i = 0; i < object.size(); ++i) {
        const auto [a, b, c] = mesh.faces[i];
        if (a != b && b != c && c != a) shells[labels.of[a]].push_back(object[i]);
    }

    // A cavity faces inwards, and is sound only together with the shell round it.
    const auto is_cavity = [](const auto& shell) { return signed_volume(shell) < 0 && voxel::is_closed(shell); };
    if (std::any_of(shells.begin(), shells.end(), is_cavity) && is_sound_solid(mesh)) return solids.push_back(mesh);
    for (const std::vector<Triangle>& shell : shells) {
        if (IndexedMesh welded = weld(shell); is_sound_solid(welded)) {
            solids.push_back(std::move(welded));
        } else {
            art.insert(art.end(), shell.begin(), shell.end());
        }
    }
}

std::vector<Triangle> robust_csg(std::span<const IndexedMesh> solids, std::span<const IndexedMesh> cutters,
                                 double growth) {
    // Multiples of the golden ratio never repeat, and keep well apart.
    double phase = 0;
    const auto all_grown = [&](std::span<const IndexedMesh> meshes, double least) {
        std::vector<IndexedMesh> result;
        for (const IndexedMesh& mesh : meshes) {
            phase = std::fmod(phase + std::numbers::phi, 1.0);
            result.push_back(grown(mesh, growth * least * (1 + phase)));
        }
        return result;
    };
    for (int attempt = 0; attempt < 4; ++attempt) {
        // Cutters grow more, so that one which ends flush with a wall leaves no skin.
        const std::vector<IndexedMesh> kept = all_grown(solids, 0.125), removed = all_grown(cutters, 0.5);
        if (std::optional<std::vector<Triangle>> result = combine(kept, removed)) {
            make_canonical(*result);
            return *result;
        }
    }
    throw Error(
        Exit::bad_input,
        "the collision solids could not be combined; move those that only just touch apart, or into each other");
}

void make_canonical(std::vector<Triangle>& triangles) {
    std::erase_if(triangles, [](const Triangle& t) { return t[0] == t[1] || t[1] == t[2] || t[2] == t[0]; });
    for (Triangle& t : triangles) std::rotate(t.begin(), std::min_element(t.begin(), t.end()), t.end());
    std::sort(triangles.begin(), triangles.end());
}

}  // namespace navbake::hull
