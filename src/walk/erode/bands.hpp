#pragma once

#include "walk/heightfield/heightfield.hpp"
#include "walk/lanes.hpp"

namespace navbake::walk {

/// Where the bodies of all spans are, roughly: in floats, above a level within the tile, and a list for each number.
class BodyBands {
public:
    explicit BodyBands(const Heightfield& field)
        : level_(field.spans.items[0].heights.lo),
          lo_(field.spans.items.size() + kLanes, kNowhere),
          hi_(lo_.size()),
          x_(lo_.size()) {}

    void set(std::uint32_t index, HeightRange band, int block_x) {
        lo_[index] = below(band.lo);
        hi_[index] = above(band.hi);
        x_[index] = float(block_x * kBlockSamples + 4);
    }
    void clear(std::uint32_t index) { lo_[index] = kNowhere; }

    [[nodiscard]] float below(double y) const {
        return float(y - level_ - tolerance::kTransform * std::abs(y - level_));
    }
    [[nodiscard]] float above(double y) const {
        return float(y - level_ + tolerance::kTransform * std::abs(y - level_));
    }

    // Each is for the eight spans from `first` on.
    [[nodiscard, gnu::always_inline]] Floats middles(std::uint32_t first) const { return load(&x_[first]); }
    [[nodiscard, gnu::always_inline]] Ints overlap(std::uint32_t first, Floats lo, Floats hi) const {
        return (load(&lo_[first]) <= hi) & (load(&hi_[first]) >= lo);
    }

private:
    static constexpr float kNowhere = std::numeric_limits<float>::infinity();

    double level_;
    std::vector<float> lo_, hi_, x_;
};

}  // namespace navbake::walk
