/// In samples. Whatever stands on a floor or at its edge has the centre of a floor sample this near, on the side of
/// any agent that it is in the way of.
constexpr double kContactReach = 1.6;

/// Finds the samples that a face stands on or beside, or hangs over.
class ContactFinder {
public:
    /// `body` is the range above the floor in which the face counts.
    ContactFinder(const Heightfield& field, const TileFace& face, double reach, HeightRange body)
        : field_(field),
          face_(face),
          reach_(reach),
          body_(body),
          footprint_(face, reach, field.width * kBlockSamples) {}

    /// Calls `visit(span, samples)` for the contacts of the spans that pass `wanted(Span)`.
    template <class Wanted, class Visit>
    void for_each(Wanted&& wanted, Visit&& visit) {
        const Box box = box_in(field_, face_, reach_);
        if (box.lo.x >= box.hi.x || box.lo.z >= box.hi.z) return;
        const Point lo = block_of({int(box.lo.x), int(box.lo.z)});
        const Point hi = block_of({int(box.hi.x - 0.5), int(box.hi.z - 0.5)});
        for (int z = lo.z; z <= hi.z; ++z) {
            const std::uint32_t end = field_.end_span({hi.x, z});
            for (std::uint32_t index = field_.first_span({lo.x, z}); index < end; ++index) {
                const Span& span = field_.spans.items[index];
                if (const Mask samples = wanted(span) ? contacts_of(span) : 0; samples != 0) visit(index, samples);
            }
        }
    }

private:
    [[nodiscard]] Mask contacts_of(const Span& span) {
        if (!face_.heights.overlaps({span.heights.lo + body_.lo, span.heights.hi + body_.hi})) return 0;
        const Mask near = footprint_.samples_in(face_.heights, span.block) & span.floor;
        Mask contacts = 0;
        for (const SpanFragment& fragment : field_.fragments_of(span)) {
            const TileFace& floor = field_.faces[fragment.face];
            const Mask samples = fragment.samples & near;
            if (samples != 0 && &floor != &face_) contacts |= contacts_on(floor, span.block, samples);
        }
        return contacts;
    }

    [[nodiscard]] Mask contacts_on(const TileFace& floor, Point block, Mask samples) {
        // The floor itself rises within the reach, and with it whatever supports it.
        const double lowest = body_.lo + std::min(reach_ * floor.gradient(), floor.heights.size());
        const auto over = [&](double y) { return footprint_.samples_in({y + lowest, y + body_.hi}, block); };
        const bool is_floor = face_.kind == TileFace::Kind::floor;
        if (floor.heights.size() == 0 && !is_floor) return samples & over(floor.heights.lo);
        Mask contacts = 0;
        for_each_bit(samples, [&](int bit) {
            const Point sample = block * kBlockSamples + sample_of(bit);
            const double y = floor.height_at(sample);
            const bool may_touch = !is_floor || face_.height_at(sample) > y + lowest;
            if (may_touch) contacts |= over(y) & Mask{1} << bit;
        });
        return contacts;
    }

    const Heightfield& field_;
    const TileFace& face_;
    double reach_;
    HeightRange body_;
    ClippedFootprint footprint_;
};
