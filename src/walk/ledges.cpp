#include <functional>

#include "walk/erosion.hpp"

namespace navbake::walk {
namespace {

constexpr int kRingWidth = kCellDots + 2;
constexpr int ring_index(Point dot) { return (dot.z + 1) * kRingWidth + dot.x + 1; }

}  // namespace

LedgeEroder::LedgeEroder(const Gait& gait) : reach_(gait.reach), width_(2 * gait.reach + 1) {
    // Even the thinnest agent gives up the outermost dots, since only their centres are known to have floor.
    const double radius = std::max(gait.clearance, 1.5);
    const int cells = width_ * width_;
    discs_.resize(std::size_t(kRingWidth) * kRingWidth * cells);
    for (int index = 0; index < kRingWidth * kRingWidth; ++index) {
        const Point centre = Point{index % kRingWidth - 1, index / kRingWidth - 1} + Point{reach_, reach_} * kCellDots;
        for (int z = 0; z < width_ * kCellDots; ++z) {
            const double squared = radius * radius - double(z - centre.z) * (z - centre.z);
            if (squared < 0) continue;
            const int half = floor_to_int(std::sqrt(squared));
            for (int x = 0; x < width_; ++x) {
                const int middle = centre.x - x * kCellDots;
                discs_[index * cells + (z >> 3) * width_ + x] |= row_mask(z & 7, middle - half, middle + half);
            }
        }
    }
}

bool LedgeEroder::draw_rim(const Field& field, std::uint32_t index, std::vector<Mask>& stamp) const {
    const Span& span = field.spans.items[index];
    std::array<Mask, 4> rim{};
    for (int side = 0; side < 4; ++side) rim[side] = span.floor & ~beside(span.floor, side);
    for (const Step& step : field.steps[index]) rim[step.side] &= ~step.dots;
    if ((rim[0] | rim[1] | rim[2] | rim[3]) == 0) return false;

    bool any = false;
    for (int side = 0; side < 4; ++side) {
        if (!field.contains(span.cell + kSides[side])) rim[side] &= ~kSideDots[side];
        for_each_bit(rim[side], [&](int bit) {
            const Mask* disc = &discs_[ring_index(dot_of(bit) + kSides[side]) * stamp.size()];
            if (std::exchange(any, true)) {
                std::transform(stamp.begin(), stamp.end(), disc, stamp.begin(), std::bit_or());
            } else {
                std::copy_n(disc, stamp.size(), stamp.begin());
            }
        });
    }
    return any;
}

void LedgeEroder::erode(Field& field) const {
    std::vector<Span>& spans = field.spans.items;
    std::vector<Mask> stamp(std::size_t(width_) * width_);
    std::vector<std::uint32_t> visited_by(spans.size(), kNone), waiting;
    for (std::uint32_t ledge = 0; ledge < spans.size(); ++ledge) {
        if (spans[ledge].is_inland || !draw_rim(field, ledge, stamp)) continue;
        const Point corner = spans[ledge].cell - Point{reach_, reach_};
        // Walking outwards from the ledge keeps the stamp off the floors above and below.
        waiting.push_back(visited_by[ledge] = ledge);
        while (!waiting.empty()) {
            const std::uint32_t index = waiting.back();
            waiting.pop_back();
            const Point at = spans[index].cell - corner;
            if (std::min(at.x, at.z) < 0 || std::max(at.x, at.z) >= width_) continue;
            const Mask covered = stamp[at.z * width_ + at.x];
            if (covered == 0) continue;
            spans[index].open &= ~covered;
            for (const Step& step : field.steps[index]) {
                if (std::exchange(visited_by[step.to], ledge) != ledge) waiting.push_back(step.to);
            }
        }
    }
}

}  // namespace navbake::walk
