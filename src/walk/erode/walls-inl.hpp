// A face is clipped to the band of heights that the agent's body takes up above a floor. Seen from above, what is left
// clears every sample within the clearance. Nearly all faces are floors that miss every band, so ever finer bounds
// are tried in turn: of a vector of spans, of one span, and last of the samples that share a height.

/// Heights that differ by fewer metres count as level.
constexpr double kLevel = 0.03;

/// Where the agent's body is over one span. It is worked out when a face first comes near.
struct BodyRange {
    /// The floor under the span's samples and those next to them.
    HeightRange ground;
    /// The highest floor nearby.
    double highest_floor = 0;
    /// Encloses the bands of all the samples.
    HeightRange band;
    /// The samples that were walkable before any wall. Slicing these makes the result independent of the walls' order.
    Mask samples = 0;
    std::uint32_t first_slice = 0, slice_count = 0;
};

/// The band of each span, rounded outwards to floats above a level within the tile. A structure of arrays.
class BodyBands {
public:
    explicit BodyBands(const Heightfield& field)
        : level_(field.spans.items[0].heights.lo),
          lo_(field.spans.items.size() + kLanes, kNowhere),
          hi_(lo_.size()),
          x_(lo_.size()) {}

    void set(std::uint32_t index, HeightRange band, Point block) {
        lo_[index] = below(band.lo);
        hi_[index] = above(band.hi);
        x_[index] = float(block_centre(block).x);
    }
    void clear(std::uint32_t index) { lo_[index] = kNowhere; }

    [[nodiscard]] float below(double y) const { return float(y - level_ - kRounding * std::abs(y - level_)); }
    [[nodiscard]] float above(double y) const { return float(y - level_ + kRounding * std::abs(y - level_)); }

    // Each is for the `kLanes` spans from `first` on.
    [[nodiscard]] VecF centres_x(std::uint32_t first) const { return load(x_[first]); }
    [[nodiscard]] Mask overlap(std::uint32_t first, VecF lo, VecF hi) const {
        return bits_of(And(load(lo_[first]) <= hi, load(hi_[first]) >= lo));
    }

private:
    static constexpr float kNowhere = std::numeric_limits<float>::infinity();
    static constexpr double kRounding = tolerance::kLooseRatio;

    double level_;
    std::vector<float> lo_, hi_, x_;
};

/// Tells which blocks a face may come within the clearance of, and at what heights.
class FaceBounds {
public:
    FaceBounds(const TileFace& face, double clearance) : face_(face) {
        const double across = 3.5 * (std::abs(face.rise_x) + std::abs(face.rise_z));
        const double beyond = clearance * face.gradient();
        swing = face.kind == TileFace::Kind::wall ? kHuge : across + beyond;

        const double inwards = turn(face.corners[0], face.corners[1], face.corners[2]) < 0 ? -1 : 1;
        for (int k = 0; k < 3; ++k) {
            const Vec3 a = face.corners[k], along = (face.corners[k == 2 ? 0 : k + 1] - a) * inwards;
            const double room = clearance * length(flat(along)) + 3.6 * (std::abs(along.x) + std::abs(along.z));
            edges_[k] = {along.z, -along.x, along.x * a.z - along.z * a.x + room};
        }
    }

    [[nodiscard]] bool comes_near(Point block) const {
        const double x = block.x * kBlockSamples + 4, z = block.z * kBlockSamples + 4;
        const auto inside = [&](const Vec3& edge) { return edge.x * x + edge.y * z + edge.z; };
        return std::min({inside(edges_[0]), inside(edges_[1]), inside(edges_[2])}) >= 0;
    }

    [[nodiscard]] HeightRange heights(Point block) const {
        const double y = face_.plane_at(block_centre(block));
        return {std::max(y - swing, face_.heights.lo), std::min(y + swing, face_.heights.hi)};
    }

    /// How far those heights can be from the face's plane at the middle of the block.
    double swing;

private:
    const TileFace& face_;
    /// The factors of x and z, and a constant, of a sum that is negative too far outside an edge.
    std::array<Vec3, 3> edges_;
};

class WallEroder {
public:
    WallEroder(Heightfield& field, const Discs& discs, const GridSettings& grid)
        : field_(field), grid_(grid), bands_(field), body_of_(field.spans.items.size(), kNone) {
        if (grid.meets_rising_ground) rising_.emplace(field, discs.body, grid);
        field.for_each_tile_span([&](std::uint32_t index) {
            const Span& span = field.spans.items[index];
            const HeightRange near = span.surroundings;
            if (span.walkable != 0)
                bands_.set(index, {all_bands_over(near, near.hi).lo, near.hi + grid.height}, span.block);
        });
    }

    void erode(const TileFace& face) {
        const double first = field_.border * kBlockSamples, last = first + kTileSamples - 1;
        const Box box = intersection(bounds_of(face.corners).grown(grid_.clearance - 0.5),
                                     {{first, -kHuge, first}, {last + 1, kHuge, last + 1}});
        if (box.lo.x > box.hi.x || box.lo.z > box.hi.z) return;
        const Point lo = block_of({int(box.lo.x), int(box.lo.z)});
        const Point hi = block_of({int(std::min(box.hi.x, last)), int(std::min(box.hi.z, last))});

        const VecF lowest = all(bands_.below(face.heights.lo)), highest = all(bands_.above(face.heights.hi));
        std::optional<FaceBounds> bounds;
        ClippedFootprint footprint(face, grid_.clearance, field_.width * kBlockSamples);
        if (rising_) rising_->begin(face);
        for (int z = lo.z; z <= hi.z; ++z) {
            const std::uint32_t end = field_.end_span({hi.x, z});
            for (std::uint32_t index = field_.first_span({lo.x, z}); index < end; index += kLanes) {
                const Mask in_row = (Mask{1} << std::min<std::uint32_t>(end - index, kLanes)) - 1;
                Mask near = bands_.overlap(index, lowest, highest) & in_row;
                if (near == 0) continue;
                if (!bounds) bounds.emplace(face, grid_.clearance);
                if (face.kind != TileFace::Kind::wall) {
                    const double y = face.plane_at(0, block_centre({0, z}).z);
                    const double swing = (1 + tolerance::kNegligible) * bounds->swing;
                    const VecF rise = bands_.centres_x(index) * all(float(face.rise_x));
                    near &=
                        bands_.overlap(index, rise + all(bands_.below(y - swing)), rise + all(bands_.above(y + swing)));
                }
                for_each_bit(near, [&](int lane) { erode(index + lane, *bounds, footprint); });
            }
        }
        if (rising_) rising_->finish();
    }

private:
    void erode(std::uint32_t index, const FaceBounds& bounds, ClippedFootprint& footprint) {
        Span& span = field_.spans.items[index];
        if (!bounds.comes_near(span.block)) return;
        if (body_of_[index] == kNone) add_body(index);
        BodyRange& body = bodies_[body_of_[index]];
        if (!body.band.overlaps(bounds.heights(span.block))) return;
        const Mask near = footprint.samples_in(body.band, span.block) & span.walkable;
        if (near == 0) return;
        if (is_level(body.ground)) {
            clear(index, near, body.ground);
        } else {
            if (body.slice_count == 0) {
                body.first_slice = std::uint32_t(slices_.size());
                add_slices(slices_, field_, index, body.samples, body.ground, grid_);
                body.slice_count = std::uint32_t(slices_.size()) - body.first_slice;
            }
            for (const Slice& slice : std::span(slices_).subspan(body.first_slice, body.slice_count)) {
                const Mask samples = slice.samples & near & span.walkable;
                const HeightRange band = band_over(slice.heights, body.highest_floor);
                if (samples != 0) clear(index, footprint.samples_in(band, span.block) & samples, slice.heights);
            }
        }
        if (span.walkable == 0) bands_.clear(index);
    }

    /// The face enters the body over these samples, whose floor has these heights.
    void clear(std::uint32_t index, Mask samples, HeightRange floor) {
        if (rising_ && samples != 0) samples &= ~rising_->defer(index, samples, floor);
        field_.spans.items[index].walkable &= ~samples;
    }

    [[nodiscard]] bool is_level(HeightRange ground) const { return ground.size() <= kLevel * grid_.scale; }

    [[nodiscard]] HeightRange band_over(HeightRange floor, double highest_floor) const {
        return {std::min(std::max(floor.hi, highest_floor) + grid_.step, floor.lo + grid_.body_bottom),
                floor.lo + grid_.height};
    }

    /// Encloses the band over every part of `ground`.
    [[nodiscard]] HeightRange all_bands_over(HeightRange ground, double highest_floor) const {
        const HeightRange lowest = band_over({ground.lo, ground.lo}, highest_floor);
        return {lowest.lo, is_level(ground) ? lowest.hi : ground.hi + grid_.height};
    }

    /// Also narrows the span's band, from whole neighbouring blocks to their nearest samples.
    void add_body(std::uint32_t index) {
        const Span& span = field_.spans.items[index];
        BodyRange body{.ground = span.heights, .highest_floor = span.surroundings.hi, .samples = span.walkable};
        field_.for_each_connection(index, [&](const Connection& connection) {
            const Span& other = field_.spans.items[connection.to];
            body.highest_floor = std::max(body.highest_floor, other.surroundings.hi);
            if (!connection.leaves_block || other.heights.size() == 0) return body.ground.add(other.heights);
            for (const SpanFragment& fragment : field_.fragments_of(other)) {
                // These samples are in a line, so that its ends bound their heights.
                const Mask samples = fragment.samples & kSideSamples[opposite(connection.side)];
                if (samples == 0) continue;
                for (const int bit : {std::countr_zero(samples), int(std::bit_width(samples)) - 1}) {
                    body.ground.add(
                        field_.faces[fragment.face].height_at(other.block * kBlockSamples + sample_of(bit)));
                }
            }
        });
        body.band = all_bands_over(body.ground, body.highest_floor);
        bands_.set(index, body.band, span.block);
        body_of_[index] = std::uint32_t(bodies_.size());
        bodies_.push_back(body);
    }

    Heightfield& field_;
    const GridSettings& grid_;
    /// For each span, encloses the bands of its walkable samples.
    BodyBands bands_;
    std::vector<std::uint32_t> body_of_;
    std::vector<BodyRange> bodies_;
    std::vector<Slice> slices_;
    std::optional<RisingGround> rising_;
};

HWY_FLATTEN void erode_walls(Heightfield& field, const Discs& discs, const GridSettings& grid) {
    if (field.spans.items.empty()) return;
    WallEroder eroder(field, discs, grid);
    for (const TileFace& face : field.faces) eroder.erode(face);
}
