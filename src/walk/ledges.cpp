#include "walk/erosion.hpp"
#include "walk/lanes.hpp"

namespace navbake::walk {
namespace {

constexpr int kRingWidth = kCellDots + 2;
constexpr int ring_index(Point dot) { return (dot.z + 1) * kRingWidth + dot.x + 1; }

/// Stamps are drawn this many cells at a time.
constexpr int kBatch = 16;

/// A span, and its cell's place in the stamp.
struct Visit {
    std::uint32_t span;
    int place;
};

}  // namespace

LedgeEroder::LedgeEroder(const Gait& gait)
    : reach_(gait.reach), stride_(2 * reach_ + 2), size_((stride_ * (stride_ - 1) + kBatch - 1) / kBatch * kBatch) {
    const double radius = gait.ledge_clearance;
    const int width = stride_ - 1;
    discs_.resize(std::size_t(kRingWidth) * kRingWidth * size_);
    for (int index = 0; index < kRingWidth * kRingWidth; ++index) {
        const Point centre = Point{index % kRingWidth - 1, index / kRingWidth - 1} + Point{reach_, reach_} * kCellDots;
        for (int z = 0; z < width * kCellDots; ++z) {
            const double squared = radius * radius - double(z - centre.z) * (z - centre.z);
            if (squared < 0) continue;
            const int half = floor_to_int(std::sqrt(squared));
            for (int x = 0; x < width; ++x) {
                const int middle = centre.x - x * kCellDots;
                discs_[index * size_ + (z >> 3) * stride_ + x] |= row_mask(z & 7, middle - half, middle + half);
            }
        }
    }
}

inline bool LedgeEroder::draw_rim(const Field& field, std::uint32_t index, Mask* stamp) const {
    const Span& span = field.spans.items[index];
    std::array<Mask, 4> rim{};
    for (int side = 0; side < 4; ++side) rim[side] = span.floor & ~beside(span.floor, side);
    field.for_each_step(index, [&](const Step& step) { rim[step.side] &= ~step.dots; });
    if ((rim[0] | rim[1] | rim[2] | rim[3]) == 0) return false;

    std::array<const Mask*, std::size_t{kRingWidth} * kRingWidth> discs;
    auto* end = discs.data();
    const auto add = [&](Point dot) { *end++ = &discs_[std::size_t(ring_index(dot)) * size_]; };
    Mask voids = 0;
    for (int side = 0; side < 4; ++side) {
        voids |= beside(rim[side], opposite(side));
        if (!field.contains(span.cell + kSides[side])) continue;
        for_each_bit(rim[side] & kSideDots[side], [&](int bit) { add(dot_of(bit) + kSides[side]); });
    }
    for_each_bit(voids, [&](int bit) { add(dot_of(bit)); });

    for (int first = 0; first < size_; first += kBatch) {
        using Masks [[gnu::vector_size(32)]] = Mask;
        Masks batch[kBatch / 4]{};
        for (const Mask* disc : std::span(discs.data(), end)) {
            for (int part = 0; part < kBatch / 4; ++part) {
                Masks cells;
                std::memcpy(&cells, disc + first + 4 * part, sizeof cells);
                batch[part] |= cells;
            }
        }
        for (int part = 0; part < kBatch / 4; ++part)
            std::memcpy(stamp + first + 4 * part, &batch[part], sizeof(Masks));
    }
    return end != discs.data();
}

void LedgeEroder::erode(Field& field) const {
    const std::span<Span> spans = field.spans.items;
    // An empty row before and after, and the empty column of each disc, stop the walk at the stamp's sides.
    std::vector<Mask> margined(size_ + 2 * stride_);
    Mask* const stamp = &margined[stride_];
    const std::array<int, 4> moves{-1, stride_, 1, -stride_};
    std::vector<std::uint32_t> visited_by(spans.size(), kNone);
    std::vector<Visit> queue(spans.size() + 1);
    vectorized([&] {
        for (std::uint32_t ledge = 0; ledge < spans.size(); ++ledge) {
            if (spans[ledge].is_inland() || !draw_rim(field, ledge, stamp)) continue;
            // Walking outwards from the ledge keeps the stamp off the floors above and below.
            Visit* end = queue.data();
            const auto reach = [&](std::uint32_t span, int place) {
                *end = {span, place};
                end += int(std::exchange(visited_by[span], ledge) != ledge) & int(stamp[place] != 0);
            };
            reach(ledge, reach_ * stride_ + reach_);
            for (const Visit* visit = queue.data(); visit != end; ++visit) {
                const auto [index, place] = *visit;
                Span& span = spans[index];
                span.open &= ~stamp[place];
                for (int side = 0; side < 4; ++side) reach(span.next[side], place + moves[side]);
                for (std::uint32_t odd = span.odd_steps; odd != kNone; odd = field.odd_steps[odd].another) {
                    const Step& step = field.odd_steps[odd];
                    reach(step.to, step.leaves_cell ? place + moves[step.side] : place);
                }
            }
        }
    });
}

}  // namespace navbake::walk
