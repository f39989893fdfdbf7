// A face is clipped to the band of heights that the agent's body takes up above a floor. Seen from above, what is left
// closes every dot within the clearance. Nearly all faces are floors that miss every band, so that ever finer bounds
// are tried first: of eight spans at a time, of one, and last of the dots that share a height.

#include "walk/bands.hpp"
#include "walk/erosion.hpp"
#include "walk/shadow.hpp"
#include "walk/slices.hpp"

namespace navbake::walk {
namespace {

/// Heights that differ by less count as level.
constexpr double kLevel = 0.03;

/// Where the agent's body is over one span. It is worked out when a face first comes near.
struct Body {
    /// The floor under the span's dots and those next to them.
    Heights ground;
    /// The highest floor nearby.
    double summit = 0;
    /// Encloses the bands of all the dots.
    Heights band;
    /// The dots that were open before any wall. Slicing the same dots makes the order of the walls immaterial.
    Mask dots = 0;
    std::uint32_t first_slice = 0, slice_count = 0;
};

/// Tells which cells a face may come within the clearance of, and at what heights.
class Reach {
public:
    Reach(const Face& face, double clearance) : face_(face) {
        const double across = 3.5 * (std::abs(face.rise_x) + std::abs(face.rise_z));
        const double beyond = clearance * std::sqrt(face.rise_x * face.rise_x + face.rise_z * face.rise_z);
        swing = face.kind == Face::Kind::wall ? 1e30 : across + beyond;

        const double inwards = turn(face.corners[0], face.corners[1], face.corners[2]) < 0 ? -1 : 1;
        for (int k = 0; k < 3; ++k) {
            const Vec3 a = face.corners[k], along = (face.corners[k == 2 ? 0 : k + 1] - a) * inwards;
            const double room = clearance * length(flat(along)) + 3.6 * (std::abs(along.x) + std::abs(along.z));
            edges_[k] = {along.z, -along.x, along.x * a.z - along.z * a.x + room};
        }
    }

    [[nodiscard]] bool comes_near(Point cell) const {
        const double x = cell.x * kCellDots + 4, z = cell.z * kCellDots + 4;
        const auto inside = [&](const Vec3& edge) { return edge.x * x + edge.y * z + edge.z; };
        return std::min({inside(edges_[0]), inside(edges_[1]), inside(edges_[2])}) >= 0;
    }

    [[nodiscard]] Heights heights(Point cell) const {
        const double y = face_.plane_at(cell.x * kCellDots + 4, cell.z * kCellDots + 4);
        return {std::max(y - swing, face_.heights.lo), std::min(y + swing, face_.heights.hi)};
    }

    /// How far those heights can be from the face's plane at the middle of the cell.
    double swing;

private:
    const Face& face_;
    /// The factors of x and z, and a constant, of a sum that is negative too far outside an edge.
    std::array<Vec3, 3> edges_;
};

class WallEroder {
public:
    WallEroder(Field& field, const Gait& gait)
        : field_(field), gait_(gait), bands_(field), body_of_(field.spans.items.size(), kNone) {
        for (int z = field.border; z < field.border + kTileCells; ++z) {
            const std::uint32_t end = field.first_span({field.border + kTileCells, z});
            for (std::uint32_t index = field.first_span({field.border, z}); index < end; ++index) {
                const Span& span = field.spans.items[index];
                const Heights near = span.surroundings;
                if (span.open != 0)
                    bands_.set(index, {all_bands_over(near, near.hi).lo, near.hi + gait.height}, span.cell.x);
            }
        }
    }

    void erode(const Face& face) {
        const double first = field_.border * kCellDots, last = first + kTileDots - 1;
        const Box box = intersection(bounds_of(face.corners).grown(gait_.clearance - 0.5),
                                     {{first, -kHuge, first}, {last + 1, kHuge, last + 1}});
        if (box.lo.x > box.hi.x || box.lo.z > box.hi.z) return;
        const Point lo = cell_of({int(box.lo.x), int(box.lo.z)});
        const Point hi = cell_of({int(std::min(box.hi.x, last)), int(std::min(box.hi.z, last))});

        const Floats lowest = all(bands_.below(face.heights.lo)), highest = all(bands_.above(face.heights.hi));
        std::optional<Reach> reach;
        Shadow shadow(face, gait_.clearance, field_.width * kCellDots);
        for (int z = lo.z; z <= hi.z; ++z) {
            const std::uint32_t end = field_.end_span({hi.x, z});
            for (std::uint32_t index = field_.first_span({lo.x, z}); index < end; index += kLanes) {
                const Mask in_row = (Mask{1} << std::min<std::uint32_t>(end - index, kLanes)) - 1;
                Mask near = bits_of(bands_.overlap(index, lowest, highest)) & in_row;
                if (near == 0) continue;
                if (!reach) reach.emplace(face, gait_.clearance);
                if (face.kind != Face::Kind::wall) {
                    const double y = face.plane_at(0, z * kCellDots + 4), swing = 1.001 * reach->swing;
                    const Floats rise = bands_.middles(index) * float(face.rise_x);
                    near &=
                        bits_of(bands_.overlap(index, rise + bands_.below(y - swing), rise + bands_.above(y + swing)));
                }
                for_each_bit(near, [&](int lane) { erode(index + lane, *reach, shadow); });
            }
        }
    }

private:
    void erode(std::uint32_t index, const Reach& reach, Shadow& shadow) {
        Span& span = field_.spans.items[index];
        if (!reach.comes_near(span.cell)) return;
        if (body_of_[index] == kNone) add_body(index);
        Body& body = bodies_[body_of_[index]];
        if (!body.band.overlaps(reach.heights(span.cell))) return;
        const Mask near = shadow.covers(body.band, span.cell) & span.open;
        if (near == 0) return;
        if (body.ground.size() <= kLevel) {
            span.open &= ~near;
        } else {
            if (body.slice_count == 0) {
                body.first_slice = std::uint32_t(slices_.size());
                add_slices(slices_, field_, index, body.dots, body.ground, gait_);
                body.slice_count = std::uint32_t(slices_.size()) - body.first_slice;
            }
            for (const Slice& slice : std::span(slices_).subspan(body.first_slice, body.slice_count)) {
                const Mask dots = slice.dots & near & span.open;
                if (dots != 0) span.open &= ~(shadow.covers(band_over(slice.heights, body.summit), span.cell) & dots);
            }
        }
        if (span.open == 0) bands_.clear(index);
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
        field_.for_each_step(index, [&](const Step& step) {
            const Span& other = field_.spans.items[step.to];
            body.summit = std::max(body.summit, other.surroundings.hi);
            if (!step.leaves_cell || other.heights.size() == 0) return body.ground.add(other.heights);
            for (const Fragment& fragment : field_.fragments_of(other)) {
                // These dots are in a line, so that its ends bound their heights.
                const Mask dots = fragment.dots & kSideDots[opposite(step.side)];
                if (dots == 0) continue;
                for (const int bit : {std::countr_zero(dots), int(std::bit_width(dots)) - 1}) {
                    body.ground.add(field_.faces[fragment.face].height_at(other.cell * kCellDots + dot_of(bit)));
                }
            }
        });
        body.band = all_bands_over(body.ground, body.summit);
        body.dots = span.open;
        bands_.set(index, body.band, span.cell.x);
        body_of_[index] = std::uint32_t(bodies_.size());
        bodies_.push_back(body);
    }

    Field& field_;
    const Gait& gait_;
    /// For each span, encloses the bands of its open dots.
    Bands bands_;
    std::vector<std::uint32_t> body_of_;
    std::vector<Body> bodies_;
    std::vector<Slice> slices_;
};

}  // namespace

void erode_walls(Field& field, const Gait& gait) {
    if (field.spans.items.empty()) return;
    vectorized([&] {
        WallEroder eroder(field, gait);
        for (const Face& face : field.faces) eroder.erode(face);
    });
}

}  // namespace navbake::walk
