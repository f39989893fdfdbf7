#pragma once

#include <deque>

#include "world/collision_shape.hpp"
#include "world/names.hpp"
#include "world/snapshot.hpp"

namespace navbake::world {

/// One layer of a blob, with what all its placements in a world share.
class Asset {
public:
    /// `names` must have room for the layer's names.
    Asset(std::shared_ptr<const Blob> source, const Layer& source_layer, Names& names);

    const std::shared_ptr<const Blob> blob;
    const Layer& layer;
    /// From the blob's areas, and from its values of `Join::name`, to the world's.
    std::vector<std::uint8_t> areas;
    std::vector<std::uint16_t> link_names{0};

    /// What this layer's agent collides with in one of the blob's parts. Null if the blob does not hold it.
    [[nodiscard]] const CollisionShape* shape_of(std::uint32_t part) const { return part_shapes_[part]; }
    /// The index among the blob's volumes of the first one of that part.
    [[nodiscard]] std::uint32_t first_volume_of(std::uint32_t part) const { return first_volumes_[part]; }

    /// The piece of a frame of the layer or of its surface, with the world's area types.
    [[nodiscard]] format::Piece piece_of(const format::Frame& frame) const;

private:
    void find_shapes();
    void translate_areas(const Layer& source);

    std::deque<CollisionShape> shapes_;
    std::vector<const CollisionShape*> part_shapes_;
    std::vector<std::uint32_t> first_volumes_;
    /// By the address of the stored ones. Empty where the blob numbers its areas as the world does.
    std::map<const void*, std::vector<std::uint8_t>> region_areas_;
};

}  // namespace navbake::world
