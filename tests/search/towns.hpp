#pragma once
// Layers of any size, made without a bake: a grid of squares, cubes or waypoints between buildings and long walls.

#include "blob/file.hpp"
#include "kit/random.hpp"

namespace navbake::test {

/// Squares are a metre wide. A fence runs right across at half the width, with a gate in it of the area type "gate".
/// Some blocks are ponds of the type "water". The corner at the origin is a yard with a wall round it, and only the
/// one-way link "chute" leads into it.
class Town {
public:
    static constexpr std::uint8_t kWater = 1, kGate = 2;
    static constexpr int kYard = 12;

    /// A flight layer is `kStoreys` cubes high, and its buildings differ in height.
    Town(LayerKind kind, int side, std::uint32_t seed);

    [[nodiscard]] blob::File baked() const;

    /// The middle of a random square of the town's main street network, outside the yard and the gate.
    [[nodiscard]] Vec3 street_point(Random& random) const;
    [[nodiscard]] Vec3 yard_point() const { return middle({kYard / 2, 0, kYard / 2}); }
    [[nodiscard]] bool is_west(Vec3 p) const { return p.x < size_.x / 2.0; }
    /// Whether a point is within a millimetre of a free square.
    [[nodiscard]] bool is_free(Vec3 p) const;

private:
    static constexpr int kStoreys = 3;
    static constexpr std::uint8_t kSolid = 255;

    [[nodiscard]] std::size_t index_of(Int3 at) const { return (std::size_t(at.z) * size_.x + at.x) * size_.y + at.y; }
    [[nodiscard]] std::uint8_t type_at(Int3 at) const;
    [[nodiscard]] Vec3 middle(Int3 at) const;
    void fill(const IntBox& box, std::uint8_t type);
    void find_streets(Int3 from);
    void add_region(Int3 at, const std::vector<RegionId>& ids, blob::Piece& piece) const;

    LayerKind kind_;
    Int3 size_;
    std::vector<std::uint8_t> types_;
    std::vector<Int3> streets_;
};

}  // namespace navbake::test
