#include "walk/regions/floor_map.hpp"

namespace navbake::walk {

/// One plane stands for the faces of a block that stay within this many metres of it.
constexpr double kSamePlane = 0.015;

// A floor's plane may be extrapolated beyond its edges. A bevel's is too steep for that, and is clamped.
FloorMap::FloorPlane FloorMap::FloorPlane::of(const TileFace& face, Point block) {
    const bool is_floor = face.kind == TileFace::Kind::floor;
    return {.base = face.plane_at(block * kBlockSamples),
            .rise_x = float(face.rise_x),
            .rise_z = float(face.rise_z),
            .lowest = is_floor ? -kFar : float(face.heights.lo),
            .highest = is_floor ? kFar : float(face.heights.hi)};
}

FloorMap::FloorMap(const Heightfield& field, const TileFace& planar)
    : origin_(field.tile_corner()),
      size_{kTileBlocks, kTileBlocks},
      blocks_{1},
      entries_{{}, {.samples = kAllSamples, .plane = 0, .next = 0}},
      planes_{FloorPlane::of(planar, {field.border, field.border})} {}

void FloorMap::Builder::begin(Point lo, Point hi) {
    lo_ = lo;
    map_.origin_ = field_.origin + lo * kBlockSamples;
    map_.size_ = hi - lo + Point{1, 1};
    map_.strides_ = {1, map_.size_.x};
    map_.blocks_.assign(std::size_t(map_.size_.x) * map_.size_.z, 0);
    map_.entries_.assign(1, {});
    map_.planes_.clear();
}

FloorMap FloorMap::Builder::finish() {
    for (const std::uint32_t face : faces_) known_[face] = {};
    faces_.clear();
    // A copy takes no more room than it needs.
    return map_;
}

std::uint32_t FloorMap::Builder::plane_of(std::uint32_t index) {
    std::uint32_t& plane = known_[index].plane;
    if (plane != kNone) return plane;
    plane = std::uint32_t(map_.planes_.size());
    map_.planes_.push_back(FloorPlane::of(field_.faces[index], lo_));
    faces_.push_back(index);
    return plane;
}

void FloorMap::Builder::add_entries(const Span& span, Mask samples, std::uint32_t& head) {
    const std::span<const SpanFragment> fragments = field_.fragments_of(span);
    for (auto fragment = fragments.begin(); samples != 0 && fragment != fragments.end(); ++fragment) {
        Mask taken = fragment->samples & samples;
        if (taken == 0) continue;
        const TileFace& face = field_.faces[fragment->face];
        for (auto other = fragment + 1; other != fragments.end(); ++other) {
            if (plane_distance(face, field_.faces[other->face], span.block) <= kSamePlane * scale_)
                taken |= other->samples & samples;
        }
        samples &= ~taken;

        std::uint32_t& whole_block = known_[fragment->face].whole_block;
        if (taken == kAllSamples && whole_block != 0) {
            head = whole_block;
            return;
        }
        map_.entries_.push_back({.samples = taken, .plane = plane_of(fragment->face), .next = head});
        head = std::uint32_t(map_.entries_.size() - 1);
        if (taken == kAllSamples) whole_block = head;
    }
}

}  // namespace navbake::walk
