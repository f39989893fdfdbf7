#include "walk/erode/erode.hpp"

namespace navbake::walk {

DiscStamps::DiscStamps(double radius)
    : border(ceil_to_int((radius + 1) / kBlockSamples)),
      stride(2 * border + 2),
      size((stride * (stride - 1) + kBatch - 1) / kBatch * kBatch) {
    const int width = stride - 1;
    masks.resize(std::size_t(kRingSamples) * size);
    for (int index = 0; index < kRingSamples; ++index) {
        const Point centre =
            Point{index % kRingWidth - 1, index / kRingWidth - 1} + Point{border, border} * kBlockSamples;
        for (int z = 0; z < width * kBlockSamples; ++z) {
            const double squared = radius * radius - double(z - centre.z) * (z - centre.z);
            if (squared < 0) continue;
            const int half = floor_to_int(std::sqrt(squared));
            for (int x = 0; x < width; ++x) {
                const int middle = centre.x - x * kBlockSamples;
                masks[index * size + (z >> 3) * stride + x] |= row_mask(z & 7, middle - half, middle + half);
            }
        }
    }
}

}  // namespace navbake::walk
