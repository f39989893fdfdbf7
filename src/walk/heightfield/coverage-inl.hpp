// Scan conversion: which samples have their centres in each face, seen from above.

/// The part of the field in the box round a grown face. Seen from above it may be empty.
Box box_in(const Heightfield& field, const TileFace& face, double growth) {
    const double size = field.width * kBlockSamples;
    return intersection(bounds_of(face.corners).grown(growth), {{0, -kHuge, 0}, {size, kHuge, size}});
}

class ScanConverter {
public:
    /// `box` is from `box_in`.
    ScanConverter(const TileFace& face, double growth, const Box& box)
        : left_(float(box.lo.x)), right_(float(box.hi.x)), top_(float(box.lo.z)), bottom_(float(box.hi.z)) {
        for (int k = 0; k < 3; ++k) {
            const Vec3 a = face.corners[k], along = face.corners[k == 2 ? 0 : k + 1] - a;
            if (std::abs(along.z) < tolerance::kArithmetic) continue;  // The box stands in for this edge.
            const double slope = along.x / along.z, x = a.x + slope * (top_ - a.z);
            const double out = growth * std::sqrt(1 + slope * slope);
            lines_[k].slope = float(slope);
            (along.z > 0 ? lines_[k].as_left : lines_[k].as_right) = float(x - std::copysign(out, along.z));
        }
    }

    [[nodiscard]] Scanlines row_of_blocks(int row) const {
        Scanlines scanlines;
        for (int z = 0; z < kBlockSamples; z += kLanes) {
            const VecF rows = counting_from(float(row * kBlockSamples + z) + 0.5F), down = rows - all(top_);
            VecF from = IfThenZeroElse(And(down >= all(0.0F), rows <= all(bottom_)), all(kFar)), to = all(kFar);
            for (const Line& line : lines_) {
                from = higher(down * all(line.slope) + all(line.as_left), from);
                to = lower(down * all(line.slope) + all(line.as_right), to);
            }
            scanlines.set(z, from, to, left_, right_);
        }
        return scanlines;
    }

private:
    /// Where an edge meets the top of the box. It bounds the face on one side, and is far away on the other.
    struct Line {
        float as_left = -kFar, as_right = kFar, slope = 0;
    };

    float left_, right_, top_, bottom_;
    std::array<Line, 3> lines_;
};

/// The samples that a face covers in a block, before other faces hide any. Those of a block form a linked list.
struct Coverage {
    Mask samples;
    std::uint32_t face, next;
};

/// The coverage of all faces but walls, as in Carpenter, "The A-buffer, an antialiased hidden surface method" (1984).
struct CoverageBuffer {
    CoverageBuffer(const Heightfield& field, double growth) : heads(std::size_t(field.width) * field.width, kNone) {
        entries.reserve(std::size_t{3} * (field.hi.x - field.lo.x + 1) * (field.hi.z - field.lo.z + 1));
        const auto count = std::uint32_t(field.faces.size());
        for (std::uint32_t index = 0; index < count; ++index) {
            if (field.faces[index].kind == TileFace::Kind::floor) draw<true>(field, index, growth);
        }
        for (std::uint32_t index = 0; index < count; ++index) {
            const TileFace::Kind kind = field.faces[index].kind;
            if (kind == TileFace::Kind::bevel || kind == TileFace::Kind::cliff)
                draw<false>(field, index, kind == TileFace::Kind::bevel ? growth : 0);
        }
    }

    template <bool is_floor>
    void draw(const Heightfield& field, std::uint32_t index, double growth) {
        const Box box = box_in(field, field.faces[index], growth);
        if (box.lo.x >= box.hi.x || box.lo.z >= box.hi.z) return;
        const Point lo = max(block_of({int(box.lo.x), int(box.lo.z)}), field.lo);
        const Point hi = min(block_of({int(box.hi.x - 0.5), int(box.hi.z - 0.5)}), field.hi);
        if (lo.x > hi.x) return;
        const auto has_floor = [&](int z) {
            const std::uint32_t* row = &heads[field.index_of({0, z})];
            return std::any_of(row + lo.x, row + hi.x + 1, [](std::uint32_t head) { return head != kNone; });
        };
        int z = lo.z;
        while (!is_floor && z <= hi.z && !has_floor(z)) ++z;
        if (z > hi.z) return;

        const ScanConverter converter(field.faces[index], growth, box);
        for (; z <= hi.z; ++z) {
            const Scanlines scanlines = converter.row_of_blocks(z);
            std::uint32_t* const row = &heads[field.index_of({0, z})];
            const auto [first, last] = scanlines.blocks();
            for (int x = std::max(first, field.lo.x), end = std::min(last, field.hi.x); x <= end; ++x) {
                if (!is_floor && row[x] == kNone) continue;
                const Mask samples = scanlines.samples_in(x);
                if (samples == 0) continue;
                const std::uint32_t next = std::exchange(row[x], std::uint32_t(entries.size()));
                entries.push_back({.samples = samples, .face = index, .next = next});
            }
        }
    }

    /// For each block, the head of its list. Steep faces come before floors, and only in blocks that have a floor.
    std::vector<std::uint32_t> heads;
    std::vector<Coverage> entries;
};

HWY_FLATTEN bool is_covered(const Heightfield& field, double growth) {
    std::vector<std::pair<Box, const TileFace*>> floors;
    for (const TileFace& face : field.faces) {
        const Box box = box_in(field, face, growth);
        if (face.kind == TileFace::Kind::floor && box.lo.x < box.hi.x && box.lo.z < box.hi.z)
            floors.emplace_back(box, &face);
    }
    std::ranges::sort(floors, {}, [](const auto& floor) { return floor.first.lo.x; });

    // Each row of samples is covered from the left, up to here. The passes end when none gets any further.
    std::vector<int> reached(std::size_t(field.width) * kBlockSamples);
    for (bool grew = true; std::exchange(grew, false);) {
        for (const auto& [box, face] : floors) {
            const ScanConverter converter(*face, growth, box);
            for (int row = int(box.lo.z) >> 3; row <= int(box.hi.z - 0.5) >> 3; ++row) {
                const Scanlines scanlines = converter.row_of_blocks(row);
                for (int z = 0; z < kBlockSamples; z += kLanes) {
                    const VecI before = load(reached[row * kBlockSamples + z]), end = load(scanlines.end[z]);
                    const auto adds = AndNot(load(scanlines.first[z]) > before, end > before);
                    StoreU(IfThenElse(adds, end, before), kInts, &reached[row * kBlockSamples + z]);
                    grew |= !AllFalse(kInts, adds);
                }
            }
        }
        if (std::ranges::min(reached) == field.width * kBlockSamples) return true;
    }
    return false;
}
