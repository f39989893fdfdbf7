#pragma once

#include "runtime/blob.hpp"
#include "runtime/search/key_table.hpp"

namespace navbake::runtime {

/// The faces that a cell's box shares with some of its neighbours, laid out for a compiler to vectorize.
struct FaceBlock {
    static constexpr std::size_t kSize = 8;
    using Ranks = std::array<float, kSize>;
    static constexpr float kNever = std::numeric_limits<float>::infinity();

    /// By axis, on the cell's lattice.
    std::array<std::array<std::uint16_t, kSize>, 3> lo{}, hi{};
    /// `kNoRegion` fills the last block of a cell.
    std::array<RegionId, kSize> next{};

    [[nodiscard]] Box face(std::size_t slot) const {
        return to_box({{lo[0][slot], lo[1][slot], lo[2][slot]}, {hi[0][slot], hi[1][slot], hi[2][slot]}});
    }
};

/// Ranks each face by about the least length of a way through it, in which the part beyond it counts `weight` times.
/// The lowest bits of a rank are the number of its face. A filler gets `kNever`.
NAVBAKE_API void rank_faces(std::span<const FaceBlock> blocks, Vec3 from, Vec3 to, float weight,
                            std::span<FaceBlock::Ranks> ranks);

[[nodiscard]] inline std::uint32_t face_mask(std::size_t blocks) {
    return std::uint32_t(std::bit_ceil(blocks) * FaceBlock::kSize - 1);
}

[[nodiscard]] inline std::size_t face_of(float rank, std::size_t blocks) {
    return std::bit_cast<std::uint32_t>(rank) & face_mask(blocks);
}

[[nodiscard]] NAVBAKE_API float least_of(std::span<const FaceBlock::Ranks> ranks);

/// Unpacks the faces of a cell when a search first comes to it, and keeps them for the next. When it is full it forgets
/// them all.
class NAVBAKE_API CellCache {
public:
    /// `room` counts blocks. The layer must outlive it.
    CellCache(const Layer& layer, std::size_t room, std::pmr::memory_resource* memory);

    void use(const Layer& layer) {
        layer_ = &layer;
        clear();
    }

    /// Valid until the next call. It allocates only for a cell that would fill more than all its room.
    [[nodiscard]] std::span<const FaceBlock> of(const Region& cell) {
        std::uint32_t run = cells_.find({.index = cell.id()});
        if (run == cells_.size()) run = unpack(cell);
        return {blocks_.data() + starts_[run], blocks_.data() + starts_[run + 1]};
    }

private:
    void clear();
    /// Returns the cell's number in `cells_`.
    std::uint32_t unpack(const Region& cell);

    const Layer* layer_;
    KeyTable cells_;
    Storage<std::uint32_t> starts_;
    Storage<FaceBlock> blocks_;
};

}  // namespace navbake::runtime
