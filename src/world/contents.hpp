// What is in a world. World space is the input's, with the axes renamed so that Y is up.
#pragma once

#include "geometry/triangle_source.hpp"
#include "world/asset.hpp"

namespace navbake::world {

/// The value of `Frame::part` for a part. `Id::none` has one that no part has.
constexpr std::uint32_t slot_of(Id id) { return std::uint32_t(std::uint64_t(id)) - 1; }

/// A collision shape, placed.
struct Instance {
    const CollisionShape* shape;
    Transform to_world, to_shape;
    Box bounds;
    /// The index among the blob's volumes of the shape's first area volume.
    std::uint32_t first_volume;
};

/// An asset at one pose. Moving it makes another, with the same id and the same volumes.
struct Part {
    Part(Id part_id, std::shared_ptr<const Asset> source, const Transform& pose, std::optional<std::uint32_t> one_of);

    Id id;
    /// Differs between all parts and hulls, and between the poses of one.
    std::uint64_t serial = 0;
    std::shared_ptr<const Asset> asset;
    Transform to_world;
    /// Set if it stands for only that one of the blob's parts.
    std::optional<std::uint32_t> only;
    /// Empty for a blob without collision geometry.
    std::vector<Instance> instances;
    /// In world space: of its navigation and its geometry together, and of the geometry alone.
    Box bounds, geometry_bounds;
    /// The world's index for each of the blob's volumes from `first_volume` on.
    std::vector<std::uint32_t> volumes;
    std::uint32_t first_volume = 0;

    [[nodiscard]] const Layer& layer() const { return asset->layer; }
    [[nodiscard]] bool has(const format::Frame& frame) const { return !only || frame.part == *only; }

    /// The world's index for one of the blob's volumes, if the part has that volume.
    [[nodiscard]] std::optional<std::uint32_t> volume(std::uint32_t in_blob) const {
        return in_blob - first_volume < volumes.size() ? std::optional(volumes[in_blob - first_volume]) : std::nullopt;
    }
    /// The marks of one of the zones of `source`, which is its layer or that one's surface, with the world's volumes.
    [[nodiscard]] Marks marks_of(const Layer& source, ZoneId zone) const;

    /// The same for marks that name the blob's volumes.
    [[nodiscard]] Marks marks_of(const Marks& in_blob) const;

    /// Whether the two are the same, or different squares of one level at one pose. They then fit as they were baked.
    [[nodiscard]] bool is_baked_with(const Part& other) const;

    /// Whether a point of world space is inside one of its solids or blocked volumes.
    [[nodiscard]] bool encloses(Vec3 point) const;

    /// Calls `visit(Triangle, CollisionShape, index)` for each triangle that touches `box`, those of volumes included,
    /// and for some more. The box and the triangles are in the space that `from_world` leads to.
    template <class Visit>
    void for_each_triangle(const Box& box, const Transform& from_world, Visit&& visit) const {
        for (const Instance& instance : instances) {
            if (!from_world(instance.bounds).touches(box)) continue;
            const Transform from_shape = from_world * instance.to_world;
            instance.shape->tree().for_each(from_shape.inverse()(box), [&](std::uint32_t index) {
                const Triangle triangle = from_shape(instance.shape->triangle(index));
                if (bounds_of(triangle).touches(box)) visit(triangle, *instance.shape, index);
            });
        }
    }

    /// Calls `visit(Instance, Volume, index)` for each volume of its shapes. `index` is the world's, and is unset for a
    /// blocked volume.
    template <class Visit>
    void for_each_volume(Visit&& visit) const {
        for (const Instance& instance : instances) {
            std::uint32_t next = instance.first_volume;
            for (const CollisionShape::Volume& own : instance.shape->volumes) {
                const std::optional<std::uint32_t> index = own.area < 0 ? std::nullopt : volume(next++);
                if (own.first < own.end && (index || own.area < 0)) visit(instance, own, index);
            }
        }
    }
};

/// An obstacle at one pose: the convex hull of its points, in world space.
struct Hull {
    Id id;
    std::uint64_t serial = 0;
    std::vector<Vec3> points;
    Box bounds;
    /// The world's index of the volume that it is. Unset for one that blocks.
    std::optional<std::uint32_t> volume;
};

/// Each by its bounds. A copy takes constant time.
struct Contents {
    BoxTreap<std::shared_ptr<const Part>> parts;
    BoxTreap<std::shared_ptr<const Hull>> hulls;
};

}  // namespace navbake::world
