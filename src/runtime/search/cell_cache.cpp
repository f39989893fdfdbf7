#include "runtime/search/cell_cache.hpp"

namespace navbake::runtime {

float least_of(std::span<const FaceBlock::Ranks> ranks) {
    FaceBlock::Ranks least = ranks.front();
    for (const FaceBlock::Ranks& block : ranks.subspan(1)) {
#pragma GCC unroll 1
        for (std::size_t i = 0; i < FaceBlock::kSize; ++i) least[i] = block[i] < least[i] ? block[i] : least[i];
    }
    return std::ranges::min(least);
}

void rank_faces(std::span<const FaceBlock> blocks, Vec3 from, Vec3 to, float weight,
                std::span<FaceBlock::Ranks> ranks) {
    constexpr float kLongest = 0x1p100F;
    const std::array start{float(from.x), float(from.y), float(from.z)};
    const std::array way{float(to.x - from.x), float(to.y - from.y), float(to.z - from.z)};
    const std::uint32_t mask = face_mask(blocks.size());
    for (std::uint32_t at = 0; at < blocks.size(); ++at) {
        const auto &lo = blocks[at].lo, &hi = blocks[at].hi;
        FaceBlock::Ranks own;
        for (std::uint32_t i = 0; i < FaceBlock::kSize; ++i) {
            // Points are relative to the start. The way meets the plane of the face; an end on the wrong side of that
            // is mirrored.
            std::array<float, 3> low, high;
            float plane = 0, end = 0;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                low[axis] = float(lo[axis][i]) - start[axis];
                high[axis] = float(hi[axis][i]) - start[axis];
                const std::uint32_t is_flat = low[axis] == high[axis] ? UINT32_MAX : 0;
                plane += std::bit_cast<float>(std::bit_cast<std::uint32_t>(low[axis]) & is_flat);
                end += std::bit_cast<float>(std::bit_cast<std::uint32_t>(way[axis]) & is_flat);
            }
            const float share =
                std::abs(plane) / (std::abs(plane) + std::abs(end - plane) + std::numeric_limits<float>::min());
            float near = 0, far = 0;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const float aim = way[axis] * share, above_low = aim > low[axis] ? aim : low[axis];
                const float point = above_low < high[axis] ? above_low : high[axis];
                near += point * point;
                far += (point - way[axis]) * (point - way[axis]);
            }
            const float length = std::sqrt(near) + std::sqrt(far) * weight;
            const float finite = length < kLongest ? length : kLongest;
            own[i] = std::bit_cast<float>((std::bit_cast<std::uint32_t>(finite) & ~mask) |
                                          std::uint32_t(at * FaceBlock::kSize + i));
        }
        ranks[at] = own;
    }
    for (std::size_t i = 0; i < FaceBlock::kSize; ++i) {
        if (blocks.back().next[i] == kNoRegion) ranks.back()[i] = FaceBlock::kNever;
    }
}

CellCache::CellCache(const Layer& layer, std::size_t room, std::pmr::memory_resource* memory)
    : layer_(&layer), cells_(room * 3 / 4, memory), starts_(memory), blocks_(memory) {
    starts_.reserve(cells_.room() + 1);
    blocks_.reserve(room);
    clear();
}

void CellCache::clear() {
    cells_.clear();
    starts_.assign(1, 0);
    blocks_.clear();
}

std::uint32_t CellCache::unpack(const Region& cell) {
    const std::size_t most_faces = cell.piece().link_counts[cell.index] + layer_->seams_from(cell.id()).size();
    if (cells_.size() == cells_.room() || blocks_.size() + most_faces / FaceBlock::kSize >= blocks_.capacity()) clear();

    const IntBox box = cell.piece().boxes[cell.index].value();
    std::size_t count = 0;
    layer_->for_each_neighbour(cell, [&](const Region& next) {
        const std::size_t slot = count++ % FaceBlock::kSize;
        if (slot == 0) blocks_.emplace_back().next.fill(kNoRegion);
        FaceBlock& block = blocks_.back();
        const IntBox face = intersection(box, next.piece().boxes[next.index].value());
        for (int axis = 0; axis < 3; ++axis) {
            block.lo[axis][slot] = std::uint16_t(face.lo[axis]);
            block.hi[axis][slot] = std::uint16_t(face.hi[axis]);
        }
        block.next[slot] = next.id();
    });
    cells_.add({.index = cell.id()});
    starts_.push_back(std::uint32_t(blocks_.size()));
    return cells_.size() - 1;
}

}  // namespace navbake::runtime
