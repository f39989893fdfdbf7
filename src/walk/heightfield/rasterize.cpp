#include "walk/heightfield/coverage.hpp"
#include "walk/heightfield/sample_heights.hpp"

namespace navbake::walk {
namespace {

/// A cliff hides the floor beneath it once it stands this many metres above it.
constexpr double kCliffFoot = 0.1;
/// Sloping floors that stay within this many metres of each other throughout a block count as one surface.
constexpr double kCrease = 0.02;

/// A cover of the block in hand.
struct Candidate {
    Mask samples, visible;
    HeightRange heights;
    std::uint64_t rank;
    std::uint32_t face;
    TileFace::Kind kind;
    bool is_floor;

    [[nodiscard]] bool is_above(const Candidate& other) const {
        return heights.hi != other.heights.hi ? heights.hi > other.heights.hi : rank < other.rank;
    }
};

/// Turns the covers of one block after another into spans.
class SpanBuilder {
public:
    SpanBuilder(Heightfield& field, const CoverageBuffer& coverage, const GridSettings& grid)
        : field_(field), coverage_(coverage), grid_(grid), found_(field.faces.size()) {}

    void add_block(Point block) {
        std::size_t count = 0;
        for (std::uint32_t at = coverage_.latest[field_.index_of(block)]; at != kNone; at = coverage_.all[at].next) {
            const Coverage& entry = coverage_.all[at];
            const TileFace& face = field_.faces[entry.face];
            found_[count++] = {entry.samples, entry.samples, heights_in(block, face), face.rank, entry.face,
                               face.kind,     true};
        }
        const std::span<Candidate> found(found_.data(), count);
        gather_spans(block, count > 1 ? keep_visible(block, found) : found);
        field_.spans.close();
    }

private:
    [[nodiscard]] static HeightRange heights_in(Point block, const TileFace& face) {
        if (face.heights.size() == 0) return face.heights;
        const double middle = face.plane_at(block.x * kBlockSamples + 4, block.z * kBlockSamples + 4);
        const double half = 3.5 * (std::abs(face.rise_x) + std::abs(face.rise_z));
        return {face.heights.clamp(middle - half), face.heights.clamp(middle + half)};
    }

    /// Takes from each of two covers the samples where the other lies on or over it, without room for the agent.
    /// `a` has the lower rank, and wins where they coincide.
    void hide(Point block, Candidate& a, Candidate& b, Mask both) const {
        const double a_wins = a.is_floor ? -tolerance::kTransform : kCliffFoot,
                     b_wins = b.is_floor ? tolerance::kTransform : kCliffFoot;
        const HeightRange rise{a.heights.lo - b.heights.hi, a.heights.hi - b.heights.lo};
        const auto straddles = [&](double limit) { return rise.lo < limit && rise.hi >= limit; };
        if (!straddles(a_wins) && !straddles(-b_wins) && !straddles(grid_.height) && !straddles(-grid_.height)) {
            if (rise.lo >= a_wins) b.visible &= ~both;
            if (-rise.lo > b_wins) a.visible &= ~both;
            return;
        }

        const TileFace &first = field_.faces[a.face], &second = field_.faces[b.face];
        if (b.kind == TileFace::Kind::floor && a.kind == b.kind && first.area == second.area &&
            plane_distance(first, second, block) < kCrease) {
            b.visible &= ~both;
            return;
        }
        const SampleHeights upper(first, block * kBlockSamples, a.heights.lo),
            lower(second, block * kBlockSamples, a.heights.lo);
        const auto height = float(grid_.height);
        for (int z = std::countr_zero(both) / 8, last = (63 - std::countl_zero(both)) / 8; z <= last; ++z) {
            const Floats up = upper.row(z) - lower.row(z);
            b.visible &= ~(both & bits_of((up >= float(a_wins)) & (up < height)) << 8 * z);
            a.visible &= ~(both & bits_of((up < float(-b_wins)) & (up > -height)) << 8 * z);
        }
    }

    /// Returns the covers that have samples left, from the top down.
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
        for (auto a = found.begin() + 1; a != found.end(); ++a) {
            for (auto b = found.begin(); b != a; ++b) {
                const Mask both = a->samples & b->samples & (a->visible | b->visible);
                if (both == 0 || a->heights.lo - b->heights.hi >= height || b->heights.lo - a->heights.hi >= height)
                    continue;
                const bool in_order = a->rank < b->rank;
                hide(block, in_order ? *a : *b, in_order ? *b : *a, both);
            }
        }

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
            if (span == nullptr || span->area != area || span->heights.hi - candidate.heights.lo > grid_.climb) {
                span = &field_.spans.items.emplace_back();
                span->block = block;
                span->area = area;
                span->heights = candidate.heights;
                span->first_fragment = std::uint32_t(field_.fragments.size());
            }
            span->walkable = span->floor |= candidate.visible;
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

}  // namespace

void rasterize(Heightfield& field, const GridSettings& grid) {
    const CoverageBuffer coverage = find_coverage(field, grid);
    field.fragments.reserve(coverage.all.size());
    field.spans.items.reserve(std::min(coverage.all.size(), 4 * coverage.latest.size()));
    field.spans.starts.reserve(coverage.latest.size() + 1);
    vectorized([&] {
        SpanBuilder builder(field, coverage, grid);
        for (int z = 0; z < field.width; ++z) {
            for (int x = 0; x < field.width; ++x) builder.add_block({x, z});
        }
    });
}

}  // namespace navbake::walk
