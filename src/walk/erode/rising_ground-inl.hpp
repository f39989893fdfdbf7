// Stairs and ramps reach into the cylinder of an agent that is wide and climbs little. What tells them from a fence of
// the same height is that they nowhere stand more than a step above the ground at their own foot. So a face that enters
// only the lower part of the body clears a sample only if it does stand that high, within the radius of the sample.

class RisingGround {
public:
    RisingGround(Heightfield& field, const DiscStamps& discs, const GridSettings& grid)
        : field_(field),
          grid_(grid),
          dilation_(field, discs),
          doubtful_(field.spans.items.size()),
          near_edge_(doubtful_.size()) {
        // Beyond the edge of a floor, there is no ground to measure a face against.
        if (grid.ledge_clearance < grid.body_clearance)
            dilate_edges(field, discs, {}, [&](std::uint32_t span, Mask samples) { near_edge_[span] |= samples; });
    }

    void begin(const TileFace& face) {
        face_ = &face;
        footprint_.emplace(face, grid_.clearance, field_.width * kBlockSamples);
    }

    /// The face enters the body over the samples `hit`, whose floor has these heights. Returns those for which it may
    /// be rising ground, and keeps them for `finish`.
    [[nodiscard]] Mask defer(std::uint32_t index, Mask hit, HeightRange floor) {
        const Point block = field_.spans.items[index].block;
        hit &= ~near_edge_[index];
        const Mask high = footprint_->samples_in({floor.lo + grid_.highest_ground, floor.lo + grid_.height}, block);
        const Mask doubtful = (hit & ~high) | on_ramp(hit & high, block, floor);
        if (doubtful != 0 && doubtful_[index] == 0) spans_.push_back(index);
        doubtful_[index] |= doubtful;
        return doubtful;
    }

    /// Clears the deferred samples for which the face is an obstacle after all.
    void finish() {
        if (spans_.empty()) return;
        const auto clear = [&](std::uint32_t span, Mask samples) {
            field_.spans.items[span].walkable &= ~(samples & doubtful_[span]);
        };
        ContactFinder(field_, *face_, kContactReach, {grid_.step, kHuge})
            .for_each([](const Span&) { return true; },
                      [&](std::uint32_t span, Mask samples) { dilation_.round_samples(span, samples, clear); });
        for (const std::uint32_t span : spans_) doubtful_[span] = 0;
        spans_.clear();
    }

private:
    /// Those of `samples` that lie on or above the plane of the face, if it is a floor. It then rises by no more than
    /// the slope allows, although the grid's margins may take it above `highest_ground`.
    [[nodiscard]] Mask on_ramp(Mask samples, Point block, HeightRange floor) const {
        if (face_->kind != TileFace::Kind::floor) return 0;
        // A sample is also in the slice of its lowest neighbour.
        const double highest = floor.lo + grid_.slice_height + std::numbers::sqrt2 * face_->gradient();
        Mask result = 0;
        for_each_bit(samples, [&](int bit) {
            const Vec3 centre = sample_centre(block * kBlockSamples + sample_of(bit));
            if (face_->plane_at(centre.x, centre.z) <= highest) result |= Mask{1} << bit;
        });
        return result;
    }

    Heightfield& field_;
    const GridSettings& grid_;
    Dilation dilation_;
    const TileFace* face_ = nullptr;
    std::optional<ClippedFootprint> footprint_;
    /// For each span: the deferred samples, and those within the radius of a floor's edge.
    std::vector<Mask> doubtful_, near_edge_;
    /// The spans that have deferred samples.
    std::vector<std::uint32_t> spans_;
};
