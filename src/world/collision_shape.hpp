#pragma once

#include "format/blob.hpp"
#include "geometry/box_tree.hpp"
#include "world/concurrency.hpp"

namespace navbake::world {

/// The collision triangles of a blob's shape, read in place, in the shape's own space. First come its obstacles, and
/// then the triangles of each volume. The index is built when it is first needed, from any thread.
class CollisionShape {
public:
    /// Triangles from `first` up to, but without, `end`.
    struct Volume {
        std::uint32_t first, end;
        /// An index into the blob's areas; -1 for a volume that is closed to agents.
        int area;
        Box bounds;
    };

    explicit CollisionShape(const format::Shape& stored);

    const format::Shape& stored;
    /// Of all triangles, and of the volumes too.
    Box bounds;
    std::vector<Volume> volumes;

    [[nodiscard]] Triangle triangle(std::uint32_t index) const {
        const auto corner = [&](std::uint32_t at) {
            const auto [x, y, z] = stored.vertices[stored.corners[at]];
            return stored.origin + Vec3{x, y, z};
        };
        return {corner(3 * index), corner(3 * index + 1), corner(3 * index + 2)};
    }

    /// Null for a triangle that belongs to no volume.
    [[nodiscard]] const Volume* volume_of(std::uint32_t index) const;
    /// False for the triangles of area volumes.
    [[nodiscard]] bool blocks(std::uint32_t index) const {
        const Volume* volume = volume_of(index);
        return volume == nullptr || volume->area < 0;
    }

    /// Over all triangles.
    [[nodiscard]] const BoxTree<double>& tree() const;

    /// Whether the point is inside a blocked volume or, unless the shape is hollow, a closed solid.
    [[nodiscard]] bool encloses(Vec3 point) const;

private:
    Lazy<BoxTree<double>> tree_;
    Lazy<std::vector<bool>> is_solid_;
};

}  // namespace navbake::world
