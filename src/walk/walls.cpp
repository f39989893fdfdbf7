// A face is clipped to the band of heights that the agent's body takes up above a floor. Seen from above, what is left
// closes every dot within the clearance. Nearly all faces are floors that miss every band, so that ever finer bounds
// are tried first: of a block of cells, of a span, and last of the dots that share a height.

#include "walk/erosion.hpp"
#include "walk/shadow.hpp"

namespace navbake::walk {
namespace {

/// Heights that differ by less count as level.
constexpr double kLevel = 0.03;
/// Neighbouring dots whose heights differ by less have no step between them.
constexpr double kSmooth = 0.045;
constexpr int kBlockCells = 4, kBlocks = kTileCells / kBlockCells;

constexpr Mask widened(Mask dots, int side) { return dots | beside(dots, side) | beside(dots, opposite(side)); }
constexpr Mask with_neighbours(Mask dots) { return widened(widened(dots, 0), 1); }

/// Dots that share a band.
struct Slice {
    Mask dots;
    Heights band;
};

/// Where the agent's body is over one span. It is worked out when a face first comes near.
struct Body {
    /// The floor under the span's dots and those next to them.
    Heights ground;
    /// The highest floor nearby.
    double summit = 0;
    std::uint32_t first_slice = 0, slice_count = 0;
};

/// A set of heights, rounded outwards to quarter metres and wrapped round every 16. Unlike a range, it tells the gaps
/// between storeys.
using Levels = std::uint64_t;

Levels levels_of(Heights heights) {
    if (heights.size() < 0) return 0;
    if (heights.size() >= 15) return ~Levels{0};
    // Truncating keeps the order of heights, which is all that is needed.
    const auto first = std::int64_t(4 * std::clamp(heights.lo, -1e15, 1e15)),
               last = std::int64_t(4 * std::clamp(heights.hi, -1e15, 1e15));
    return std::rotl((Levels{2} << (last - first)) - 1, int(first & 63));
}

/// The bands of a square of cells.
struct Block {
    Heights range;
    Levels levels = 0;
};

/// Encloses the heights of a face within the clearance of a square of cells.
class Swing {
public:
    Swing(const Face& face, double clearance, int cells) : face_(face), middle_(cells * kCellDots / 2.0) {
        const double across = (std::abs(face.rise_x) + std::abs(face.rise_z)) * (middle_ - 0.5);
        const double beyond = clearance * std::sqrt(face.rise_x * face.rise_x + face.rise_z * face.rise_z);
        half_ = face.kind == Face::Kind::wall ? 1e300 : across + beyond;
    }

    [[nodiscard]] Heights heights(Point first_cell) const {
        const double y = face_.plane_at(first_cell.x * kCellDots + middle_, first_cell.z * kCellDots + middle_);
        return {std::max(y - half_, face_.heights.lo), std::min(y + half_, face_.heights.hi)};
    }

private:
    const Face& face_;
    double middle_, half_;
};

class WallEroder {
public:
    WallEroder(Field& field, const Gait& gait)
        : field_(field),
          gait_(gait),
          bands_(field.spans.items.size()),
          body_of_(bands_.size(), kNone),
          blocks_(std::size_t{kBlocks} * kBlocks) {
        for (std::uint32_t index = 0; index < bands_.size(); ++index) {
            const Span& span = field.spans.items[index];
            if (span.open == 0 || !field.contains(span.cell, field.border)) continue;
            bands_[index] = all_bands_over(span.surroundings, span.surroundings.hi);
            const Point cell = span.cell - Point{field.border, field.border};
            Block& block = blocks_[cell.z / kBlockCells * kBlocks + cell.x / kBlockCells];
            block.range.add(bands_[index]);
            block.levels |= levels_of(bands_[index]);
        }
    }

    void erode(const Face& face) {
        const Box box = bounds_of(face.corners).grown(gait_.clearance);
        const auto cell = [&](double dots) { return floor_to_int(dots / kCellDots) - field_.border; };
        const Point lo{std::max(cell(box.lo.x), 0), std::max(cell(box.lo.z), 0)};
        const Point hi{std::min(cell(box.hi.x), kTileCells - 1), std::min(cell(box.hi.z), kTileCells - 1)};
        if (lo.x > hi.x || lo.z > hi.z) return;

        const Point border{field_.border, field_.border};
        const Swing over_block(face, gait_.clearance, kBlockCells), over_cell(face, gait_.clearance, 1);
        const Levels levels = levels_of(face.heights);
        Shadow shadow(face, gait_.clearance);
        for (int z = lo.z / kBlockCells; z <= hi.z / kBlockCells; ++z) {
            for (int x = lo.x / kBlockCells; x <= hi.x / kBlockCells; ++x) {
                const Point corner = Point{x, z} * kBlockCells;
                const Block& block = blocks_[z * kBlocks + x];
                if ((block.levels & levels) == 0) continue;
                const Heights near = over_block.heights(corner + border);
                if (!block.range.overlaps(near) || (block.levels & levels_of(near)) == 0) continue;
                const Point first = Point{std::max(corner.x, lo.x), std::max(corner.z, lo.z)} + border;
                const Point last =
                    Point{std::min(corner.x + kBlockCells - 1, hi.x), std::min(corner.z + kBlockCells - 1, hi.z)} +
                    border;
                for (int row = first.z; row <= last.z; ++row) {
                    const std::uint32_t end = field_.end_span({last.x, row});
                    for (std::uint32_t index = field_.first_span({first.x, row}); index < end; ++index) {
                        if (bands_[index].overlaps(near)) erode(index, over_cell, shadow);
                    }
                }
            }
        }
    }

private:
    void erode(std::uint32_t index, const Swing& swing, Shadow& shadow) {
        Span& span = field_.spans.items[index];
        const Heights reached = swing.heights(span.cell);
        if (reached.size() < 0 || !bands_[index].overlaps(reached)) return;
        if (body_of_[index] == kNone) {
            add_body(index);
            if (!bands_[index].overlaps(reached)) return;
        }
        Body& body = bodies_[body_of_[index]];
        const Mask near = shadow.covers(bands_[index], span.cell, span.open);
        if (near == 0) return;
        if (body.ground.size() <= kLevel) {
            span.open &= ~near;
        } else {
            if (body.slice_count == 0) add_slices(index, body);
            for (const Slice& slice : std::span(slices_).subspan(body.first_slice, body.slice_count)) {
                const Mask dots = slice.dots & near & span.open;
                if (dots != 0) span.open &= ~shadow.covers(slice.band, span.cell, dots);
            }
        }
        if (span.open == 0) bands_[index] = {};
    }

    [[nodiscard]] Heights band_over(Heights floor, double summit) const {
        return {std::min(std::max(floor.hi, summit) + gait_.climb, floor.lo + gait_.knee), floor.lo + gait_.height};
    }

    /// Encloses the band over every part of `ground`.
    [[nodiscard]] Heights all_bands_over(Heights ground, double summit) const {
        const Heights lowest = band_over({ground.lo, ground.lo}, summit);
        return {lowest.lo, ground.size() <= kLevel ? lowest.hi : ground.hi + gait_.height};
    }

    /// Also narrows the span's band, from whole neighbouring cells to their nearest dots.
    void add_body(std::uint32_t index) {
        const Span& span = field_.spans.items[index];
        Body body{span.heights, span.surroundings.hi};
        for (const Step& step : field_.steps[index]) {
            const Span& other = field_.spans.items[step.to];
            body.summit = std::max(body.summit, other.surroundings.hi);
            if (!step.leaves_cell || other.heights.size() == 0) {
                body.ground.add(other.heights);
                continue;
            }
            for (const Fragment& fragment : field_.fragments_of(other)) {
                // These dots are in a line, so that its ends bound their heights.
                const Mask dots = fragment.dots & kSideDots[opposite(step.side)];
                if (dots == 0) continue;
                for (const int bit : {std::countr_zero(dots), int(std::bit_width(dots)) - 1}) {
                    body.ground.add(field_.faces[fragment.face].height_at(other.cell * kCellDots + dot_of(bit)));
                }
            }
        }
        bands_[index] = all_bands_over(body.ground, body.summit);
        body_of_[index] = std::uint32_t(bodies_.size());
        bodies_.push_back(body);
    }

    void add_slices(std::uint32_t index, Body& body) {
        const Span& span = field_.spans.items[index];
        body.first_slice = std::uint32_t(slices_.size());
        // Until the end of this function a slice's band holds the heights of its floor.
        const double per_metre = 1 / gait_.slice;
        const int last = int(body.ground.size() * per_metre);
        slices_.resize(slices_.size() + last + 1, {0, {}});
        const auto add = [&](Mask dots, double y) {
            Slice& slice = slices_[body.first_slice + std::clamp(int((y - body.ground.lo) * per_metre), 0, last)];
            slice.dots |= dots;
            slice.band.add(y);
        };

        std::array<double, 64> heights{};
        for (const Fragment& fragment : field_.fragments_of(span)) {
            for_each_bit(fragment.dots & span.floor, [&](int bit) {
                heights[bit] = field_.faces[fragment.face].height_at(span.cell * kCellDots + dot_of(bit));
                add(Mask{1} << bit, heights[bit]);
            });
        }

        // The edge of a step runs through dots, so that those beside it must be clear at both heights.
        const auto add_to_neighbours = [&](Mask neighbours, double y) {
            for_each_bit(neighbours & span.open, [&](int bit) {
                if (std::abs(heights[bit] - y) > kSmooth) add(Mask{1} << bit, y);
            });
        };
        for (const Fragment& fragment : field_.fragments_of(span)) {
            const Face& face = field_.faces[fragment.face];
            const Mask others = std::abs(face.rise_x) + std::abs(face.rise_z) > kSmooth ? kAllDots : ~fragment.dots;
            for_each_bit(fragment.dots & span.floor & with_neighbours(others & span.open),
                         [&](int bit) { add_to_neighbours(with_neighbours(Mask{1} << bit) & others, heights[bit]); });
        }
        for (const Step& step : field_.steps[index]) {
            const int along = (step.side + 1) % 4;
            for_each_bit(step.dots & widened(span.open, along), [&](int bit) {
                const double y = field_.height(field_.spans.items[step.to], bit_of(dot_of(bit) + kSides[step.side]));
                add_to_neighbours(widened(Mask{1} << bit, along), y);
            });
        }

        const auto first = slices_.begin() + body.first_slice;
        slices_.erase(std::remove_if(first, slices_.end(), [](const Slice& s) { return s.dots == 0; }), slices_.end());
        body.slice_count = std::uint32_t(slices_.size()) - body.first_slice;
        for (Slice& slice : std::span(slices_).subspan(body.first_slice))
            slice.band = band_over(slice.band, body.summit);
    }

    Field& field_;
    const Gait& gait_;
    /// For each span, encloses the bands of its open dots.
    std::vector<Heights> bands_;
    std::vector<std::uint32_t> body_of_;
    std::vector<Block> blocks_;
    std::vector<Body> bodies_;
    std::vector<Slice> slices_;
};

}  // namespace

void erode_walls(Field& field, const Gait& gait) {
    WallEroder eroder(field, gait);
    for (const Face& face : field.faces) eroder.erode(face);
}

}  // namespace navbake::walk
