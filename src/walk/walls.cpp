// A face is clipped to the band of heights that the agent's body takes up above a floor. Seen from above, what is left
// closes every dot within the clearance.

#include "geometry/distance.hpp"
#include "walk/erosion.hpp"

namespace navbake::walk {
namespace {

/// Heights that differ by less count as level.
constexpr double kLevel = 0.03;
/// Cells are skipped in squares of this many.
constexpr int kBlock = 4;

/// The part of a face within a band of heights, seen from above.
class Shadow {
public:
    explicit Shadow(const Face& face) : face_(face) {}

    /// Those of the cell's `dots` whose centres are within `radius` of the face's part in `band`.
    Mask near(Heights band, Point cell, Mask dots, double radius) {
        if (!band.overlaps(face_.heights)) return 0;
        cut_to(band);
        if (outline_.empty()) return 0;
        const Vec3 corner = to_vec(cell * kCellDots) + Vec3{0.5, 0, 0.5};
        constexpr double kHalfDiagonal = 4.95;
        const double away = distance_to(corner + Vec3{3.5, 0, 3.5});
        if (away > radius + kHalfDiagonal) return 0;
        if (away < radius - kHalfDiagonal) return dots;

        Mask result = 0;
        for (int z = 0; z < kCellDots; ++z) {
            if ((dots >> (8 * z) & 0xFF) == 0) continue;
            const Heights row = grown_row(corner.z + z, radius);
            result |= row_mask(z, ceil_to_int(row.lo - corner.x), floor_to_int(row.hi - corner.x));
        }
        return result & dots;
    }

private:
    void cut_to(Heights band) {
        band = {std::max(band.lo, face_.heights.lo), std::min(band.hi, face_.heights.hi)};
        if (band.lo == band_.lo && band.hi == band_.hi) return;
        band_ = band;
        outline_ = Polygon(face_.corners);
        if (band.lo > face_.heights.lo) outline_.clip({{0, -1, 0}, -band.lo});
        if (band.hi < face_.heights.hi) outline_.clip({{0, 1, 0}, band.hi});
        for (Vec3& corner : outline_) corner.y = 0;
    }

    [[nodiscard]] double distance_to(Vec3 p) const {
        double nearest = 1e300;
        int left_of = 0, right_of = 0;
        for (int i = 0; i < outline_.size(); ++i) {
            nearest = std::min(nearest, length_squared(closest_on_segment(outline_[i], outline_.after(i), p) - p));
            const double side = turn(outline_[i], outline_.after(i), p);
            left_of += side > 1e-6 ? 1 : 0, right_of += side < -1e-6 ? 1 : 0;
        }
        return std::max(left_of, right_of) >= 3 && std::min(left_of, right_of) == 0 && is_within_bounds(p)
                   ? 0
                   : std::sqrt(nearest);
    }

    [[nodiscard]] bool is_within_bounds(Vec3 p) const { return outline_.bounds().contains(p); }

    /// The range of x that the outline, grown by `radius`, covers at `z`. It is convex, and is bounded by discs round
    /// the corners and by the edges moved out to either side.
    [[nodiscard]] Heights grown_row(double z, double radius) const {
        Heights range;
        for (int i = 0; i < outline_.size(); ++i) {
            const Vec3 a = outline_[i], along = outline_.after(i) - a;
            const double squared = radius * radius - (z - a.z) * (z - a.z);
            if (squared >= 0) range.add(Heights{a.x - std::sqrt(squared), a.x + std::sqrt(squared)});
            if (std::abs(along.z) < 1e-9) continue;
            const Vec3 out = Vec3{along.z, 0, -along.x} * (radius / length(along));
            for (const Vec3 start : {a + out, a - out}) {
                const double fraction = (z - start.z) / along.z;
                if (fraction >= 0 && fraction <= 1) range.add(start.x + along.x * fraction);
            }
        }
        return range;
    }

    const Face& face_;
    Heights band_;
    Polygon outline_;
};

/// Dots that share a band.
struct Slice {
    Mask dots;
    Heights band;
};

/// Where the agent's body is over one span.
struct Body {
    /// Encloses the bands of all slices.
    Heights band;
    /// The floor in the span and one step beyond it.
    Heights ground;
    /// Slices are made when a face first comes near.
    std::uint32_t first_slice = 0, slice_count = 0;
};

class WallEroder {
public:
    WallEroder(Field& field, const Gait& gait)
        : field_(field), gait_(gait), bodies_(field.spans.items.size()), blocks_(kBlocks * kBlocks) {
        for (std::uint32_t index = 0; index < bodies_.size(); ++index) {
            Heights& ground = bodies_[index].ground = field.spans.items[index].heights;
            for (const Step& step : field.steps[index]) ground.add(field.spans.items[step.to].heights);
        }
        for (std::uint32_t index = 0; index < bodies_.size(); ++index) {
            const Span& span = field.spans.items[index];
            if (span.open == 0 || !field.contains(span.cell, field.border)) continue;
            Body& body = bodies_[index];
            body.band = {band_over({body.ground.lo, body.ground.lo}, body.ground.hi).lo, body.ground.hi + gait.height};
            blocks_[(span.cell.z - field.border) / kBlock * kBlocks + (span.cell.x - field.border) / kBlock].add(
                body.band);
        }
    }

    void erode(const Face& face) {
        const Box box = bounds_of(face.corners).grown(gait_.clearance);
        const auto cell = [&](double dots) { return floor_to_int(dots / kCellDots) - field_.border; };
        const Point lo{std::max(cell(box.lo.x), 0), std::max(cell(box.lo.z), 0)};
        const Point hi{std::min(cell(box.hi.x), kTileCells - 1), std::min(cell(box.hi.z), kTileCells - 1)};
        if (lo.x > hi.x || lo.z > hi.z) return;
        Shadow shadow(face);
        for (int z = lo.z / kBlock; z <= hi.z / kBlock; ++z) {
            for (int x = lo.x / kBlock; x <= hi.x / kBlock; ++x) {
                if (!blocks_[z * kBlocks + x].overlaps(face.heights)) continue;
                const Point border{field_.border, field_.border};
                const Point first = Point{std::max(x * kBlock, lo.x), std::max(z * kBlock, lo.z)} + border;
                const Point last =
                    Point{std::min((x + 1) * kBlock - 1, hi.x), std::min((z + 1) * kBlock - 1, hi.z)} + border;
                if (blocks_[z * kBlocks + x].overlaps(heights_near(face, first, last)))
                    erode(face, shadow, first, last);
            }
        }
    }

private:
    static constexpr int kBlocks = kTileCells / kBlock;

    /// Encloses the heights of the face within the clearance of some cells. This lets floors pass cheaply.
    [[nodiscard]] Heights heights_near(const Face& face, Point first, Point last) const {
        if (face.kind == Face::Kind::wall) return face.heights;
        const Point size = (last - first) * kCellDots, sum = (first + last + Point{1, 1}) * kCellDots;
        const double middle = face.plane_at(sum.x / 2.0, sum.z / 2.0);
        const double half = (std::abs(face.rise_x) * (size.x + 7) + std::abs(face.rise_z) * (size.z + 7)) / 2 +
                            gait_.clearance * std::sqrt(face.rise_x * face.rise_x + face.rise_z * face.rise_z);
        return {std::max(middle - half, face.heights.lo), std::min(middle + half, face.heights.hi)};
    }

    void erode(const Face& face, Shadow& shadow, Point first, Point last) {
        for (int z = first.z; z <= last.z; ++z) {
            for (auto index = field_.first_span({first.x, z}); index < field_.end_span({last.x, z}); ++index) {
                Span& span = field_.spans.items[index];
                Body& body = bodies_[index];
                if (span.open == 0 || !body.band.overlaps(face.heights)) continue;
                if (!body.band.overlaps(heights_near(face, span.cell, span.cell))) continue;
                if (body.slice_count == 0 && body.ground.size() <= kLevel) add_level_slice(index);
                Mask near = span.open;
                if (body.slice_count != 1) near = shadow.near(body.band, span.cell, near, gait_.clearance);
                if (near == 0) continue;
                if (body.slice_count == 0) add_slices(index);
                for (const Slice& slice : std::span(slices_).subspan(body.first_slice, body.slice_count)) {
                    const Mask dots = slice.dots & near & span.open;
                    if (dots != 0) span.open &= ~shadow.near(slice.band, span.cell, dots, gait_.clearance);
                }
            }
        }
    }

    /// `summit` is the highest ground nearby.
    [[nodiscard]] Heights band_over(Heights floor, double summit) const {
        return {std::min(std::max(floor.hi, summit), floor.lo + kStride) + gait_.climb, floor.lo + gait_.height};
    }

    /// The highest ground within two steps of a span, which on stairs is a tread further up.
    [[nodiscard]] double summit_near(std::uint32_t index) const {
        double summit = bodies_[index].ground.hi;
        for (const Step& step : field_.steps[index]) summit = std::max(summit, bodies_[step.to].ground.hi);
        return summit;
    }

    void add_level_slice(std::uint32_t index) {
        Body& body = bodies_[index];
        body.first_slice = std::uint32_t(slices_.size()), body.slice_count = 1;
        slices_.push_back({kAllDots, band_over(body.ground, summit_near(index))});
    }

    void add_slices(std::uint32_t index) {
        const Span& span = field_.spans.items[index];
        Body& body = bodies_[index];
        body.first_slice = std::uint32_t(slices_.size());
        // Until the end of this function a slice's band holds the heights of its floor.
        slices_.resize(slices_.size() + std::size_t(body.ground.size() / gait_.slice) + 1, {0, {}});
        const auto add = [&](int bit, double y) {
            const auto place = body.first_slice + std::size_t(std::max(y - body.ground.lo, 0.0) / gait_.slice);
            Slice& slice = slices_[std::min(place, slices_.size() - 1)];
            slice.dots |= Mask{1} << bit;
            slice.band.add(y);
        };
        std::array<double, 64> heights{};
        for_each_bit(span.floor, [&](int bit) { add(bit, heights[bit] = field_.height(span, bit)); });

        // The edge of a step runs through dots, so that those beside it must be clear at both heights.
        const auto add_neighbour = [&](int bit, double y) {
            if (std::abs(y - heights[bit]) > kLevel) add(bit, y);
        };
        for (int side = 0; side < 4; ++side) {
            for_each_bit(span.open & beside(span.floor, side),
                         [&](int bit) { add_neighbour(bit, heights[bit_of(dot_of(bit) + kSides[side])]); });
        }
        for (const Step& step : field_.steps[index]) {
            for_each_bit(span.open & step.dots, [&](int bit) {
                add_neighbour(bit, field_.height(field_.spans.items[step.to], bit_of(dot_of(bit) + kSides[step.side])));
            });
        }

        const auto first = slices_.begin() + body.first_slice;
        slices_.erase(std::remove_if(first, slices_.end(), [](const Slice& s) { return s.dots == 0; }), slices_.end());
        body.slice_count = std::uint32_t(slices_.size()) - body.first_slice;
        const double summit = summit_near(index);
        for (Slice& slice : std::span(slices_).subspan(body.first_slice)) slice.band = band_over(slice.band, summit);
    }

    Field& field_;
    const Gait& gait_;
    std::vector<Body> bodies_;
    std::vector<Heights> blocks_;
    std::vector<Slice> slices_;
};

}  // namespace

void erode_walls(Field& field, const Gait& gait) {
    WallEroder eroder(field, gait);
    for (const Face& face : field.faces) eroder.erode(face);
}

}  // namespace navbake::walk
