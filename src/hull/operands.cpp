#include "hull/operands.hpp"

#include <numbers>

#include "hull/boolean.hpp"
#include "support/error.hpp"
#include "support/shells.hpp"
#include "voxel/solids.hpp"

namespace navbake::hull {
namespace {

/// Moves each vertex along the mean normal of its faces, weighted by their angles. Unlike scaling, that also moves
/// the inner wall of a tube into the tube.
IndexedMesh inflated(const IndexedMesh& mesh, double distance) {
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
    std::vector<std::vector<Triangle>> shells = shells_of(object);
    for (std::vector<Triangle>& shell : shells) std::erase_if(shell, repeats_a_corner);

    // A cavity faces inwards, and is sound only together with the shell round it.
    const auto is_cavity = [](const auto& shell) { return signed_volume(shell) < 0 && voxel::is_closed(shell); };
    if (std::ranges::any_of(shells, is_cavity) && is_sound_solid(weld(object))) return solids.push_back(weld(object));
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
    // Multiples of the golden ratio, modulo 1, are a low-discrepancy sequence.
    double phase = 0;
    const auto all_inflated = [&](std::span<const IndexedMesh> meshes, double least) {
        std::vector<IndexedMesh> result;
        for (const IndexedMesh& mesh : meshes) {
            phase = std::fmod(phase + std::numbers::phi, 1.0);
            result.push_back(inflated(mesh, growth * least * (1 + phase)));
        }
        return result;
    };
    for (int attempt = 0; attempt < 4; ++attempt) {
        // Cutters grow more, so that one which ends flush with a wall leaves no thin sheet.
        const std::vector<IndexedMesh> kept = all_inflated(solids, 0.125), removed = all_inflated(cutters, 0.5);
        if (std::optional<std::vector<Triangle>> result = combine(kept, removed)) {
            make_canonical(*result);
            return *result;
        }
    }
    throw Error(
        Exit::bad_input,
        "the collision solids could not be combined; move those that only just touch apart, or into each other");
}

}  // namespace navbake::hull
