/// A cliff hides the floor beneath it once it stands this many metres above it.
constexpr double kCliffFoot = 0.1;
/// Sloping floors that stay within this many metres of each other throughout a block count as one surface.
constexpr double kCrease = 0.02;

/// A face's coverage of the current block, and the part of it that no other face hides.
struct Candidate {
    Mask samples, visible;
    HeightRange heights;
    std::uint64_t rank;
    std::uint32_t face;
    TileFace::Kind kind;
    /// A floor, or a bevel that adjoins one.
    bool is_floor = true;

    [[nodiscard]] bool is_above(const Candidate& other) const {
        return heights.hi != other.heights.hi ? heights.hi > other.heights.hi : rank < other.rank;
    }
};

/// Turns the coverage of one block after another into spans.
class SpanBuilder {
public:
    SpanBuilder(Heightfield& field, const CoverageBuffer& coverage, const GridSettings& grid)
        : field_(field), coverage_(coverage), grid_(grid), found_(field.faces.size()) {}

    void add_block(Point block) {
        std::size_t count = 0;
        for (std::uint32_t at = coverage_.heads[field_.index_of(block)]; at != kNone; at = coverage_.entries[at].next) {
            const Coverage& entry = coverage_.entries[at];
            const TileFace& face = field_.faces[entry.face];
            found_[count++] = {.samples = entry.samples,
                               .visible = entry.samples,
                               .heights = heights_in(block, face),
                               .rank = face.rank,
                               .face = entry.face,
                               .kind = face.kind};
        }
        const std::span<Candidate> found(found_.data(), count);
        gather_spans(block, count > 1 ? keep_visible(block, found) : found);
        field_.spans.close();
    }

private:
    [[nodiscard]] static HeightRange heights_in(Point block, const TileFace& face) {
        if (face.heights.size() == 0) return face.heights;
        const double middle = face.plane_at(block_centre(block));
        const double half = 3.5 * (std::abs(face.rise_x) + std::abs(face.rise_z));
        return {face.heights.clamp(middle - half), face.heights.clamp(middle + half)};
    }

    /// Takes from each of two faces the samples where the other lies on or over it, without room for the agent.
    /// `a` has the lower rank, and wins where they coincide.
    void hide(Point block, Candidate& a, Candidate& b, Mask both) const {
        const double a_wins = a.is_floor ? -tolerance::kTransform : kCliffFoot * grid_.scale;
        const double b_wins = b.is_floor ? tolerance::kTransform : kCliffFoot * grid_.scale;
        const HeightRange rise{a.heights.lo - b.heights.hi, a.heights.hi - b.heights.lo};
        const auto straddles = [&](double limit) { return rise.lo < limit && rise.hi >= limit; };
        if (!straddles(a_wins) && !straddles(-b_wins) && !straddles(grid_.height) && !straddles(-grid_.height)) {
            if (rise.lo >= a_wins) b.visible &= ~both;
            if (-rise.lo > b_wins) a.visible &= ~both;
            return;
        }

        const TileFace &first = field_.faces[a.face], &second = field_.faces[b.face];
        if (b.kind == TileFace::Kind::floor && a.kind == b.kind && first.area == second.area &&
            plane_distance(first, second, block) < kCrease * grid_.scale) {
            b.visible &= ~both;
            return;
        }
        const auto height = float(grid_.height);
        const double level = a.heights.lo;
        Mask a_hides = 0, b_hides = 0;
        for (int bit = std::countr_zero(both) & -kLanes; bit < int(std::bit_width(both)); bit += kLanes) {
            const VecF up = sample_heights(first, block, level, bit) - sample_heights(second, block, level, bit);
            a_hides |= bits_of(And(up >= all(float(a_wins)), up < all(height))) << bit;
            b_hides |= bits_of(And(up<all(float(-b_wins)), up> all(-height))) << bit;
        }
        b.visible &= ~(both & a_hides);
        a.visible &= ~(both & b_hides);
    }

    /// Returns the candidates that have samples left, from the top down.
    std::span<Candidate> keep_visible(Point block, std::span<Candidate> found) const {
        // Steep faces were drawn last, and so come first.
        for (Candidate* steep = found.data(); steep->kind != TileFace::Kind::floor; ++steep) {
            const auto adjoins = [&](const Candidate& other) {
                return other.kind == TileFace::Kind::floor && spread(steep->heights, other.heights) <= grid_.climb;
            };
            steep->is_floor = steep->kind == TileFace::Kind::bevel && std::ranges::any_of(found, adjoins);
            if (!steep->is_floor) steep->visible = 0;
        }
        const double height = grid_.height;
        const auto compare = [&](Candidate& a, Candidate& b) {
            const Mask both = a.samples & b.samples & (a.visible | b.visible);
            if (both == 0 || a.heights.lo - b.heights.hi >= height || b.heights.lo - a.heights.hi >= height) return;
            const bool in_order = a.rank < b.rank || (a.rank == b.rank && a.face > b.face);
            hide(block, in_order ? a : b, in_order ? b : a, both);
        };
        // Two that are both hidden need no comparing, so those before `hidden_end` are kept apart. Of many coincident
        // faces, nearly all are hidden by the first that they meet.
        auto hidden_end = found.begin();
        for (auto a = found.begin(); a != found.end(); ++a) {
            for (auto b = hidden_end; b != a; ++b) compare(*a, *b);
            for (auto b = found.begin(); b != hidden_end && a->visible != 0; ++b) compare(*a, *b);
            for (auto b = hidden_end; b <= a; ++b) {
                if (b->visible == 0) std::iter_swap(b, hidden_end++);
            }
        }

        // An insertion sort, since there are seldom more than a few.
        auto kept = found.begin();
        for (const Candidate candidate : found) {
            if (candidate.visible == 0) continue;
            auto place = kept++;
            for (; place != found.begin() && candidate.is_above(place[-1]); --place) *place = place[-1];
            *place = candidate;
        }
        return {found.begin(), kept};
    }

    void gather_spans(Point block, std::span<const Candidate> found) {
        Span* span = nullptr;
        for (const Candidate& candidate : found) {
            const scene::AreaId area = field_.faces[candidate.face].area;
            if (span == nullptr || span->area != area || span->heights.hi - candidate.heights.lo > grid_.step) {
                span = &field_.spans.items.emplace_back();
                span->block = block;
                span->area = area;
                span->heights = candidate.heights;
                span->first_fragment = std::uint32_t(field_.fragments.size());
            }
            span->floor |= candidate.visible;
            span->walkable = span->floor;
            span->heights.lo = std::min(span->heights.lo, candidate.heights.lo);
            ++span->fragment_count;
            field_.fragments.push_back({candidate.visible, candidate.face});
        }
    }

    Heightfield& field_;
    const CoverageBuffer& coverage_;
    const GridSettings& grid_;
    std::vector<Candidate> found_;
};

HWY_FLATTEN void rasterize(Heightfield& field, const GridSettings& grid) {
    const CoverageBuffer coverage(field, grid.growth);
    field.fragments.reserve(coverage.entries.size());
    field.spans.items.reserve(std::min(coverage.entries.size(), 4 * coverage.heads.size()));
    std::vector<std::uint32_t>& starts = field.spans.starts;
    starts.reserve(coverage.heads.size() + 1);
    SpanBuilder builder(field, coverage, grid);
    for (int z = field.lo.z; z <= field.hi.z; ++z) {
        starts.resize(field.index_of({field.lo.x, z}) + 1, starts.back());
        for (int x = field.lo.x; x <= field.hi.x; ++x) builder.add_block({x, z});
    }
    starts.resize(coverage.heads.size() + 1, starts.back());
}
