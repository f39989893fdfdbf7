#include "walk/covers.hpp"
#include "walk/dot_heights.hpp"

namespace navbake::walk {
namespace {

/// A cliff hides the floor beneath it once it stands this many metres above it.
constexpr double kCliffFoot = 0.1;
/// Sloping floors that stay within this many metres of each other throughout a cell count as one surface.
constexpr double kCrease = 0.02;

/// A cover of the cell in hand.
struct Candidate {
    Mask dots, visible;
    Heights heights;
    std::uint64_t rank;
    std::uint32_t face;
    Face::Kind kind;
    bool bears_weight;

    [[nodiscard]] bool is_above(const Candidate& other) const {
        return heights.hi != other.heights.hi ? heights.hi > other.heights.hi : rank < other.rank;
    }
};

/// Turns the covers of one cell after another into spans.
class Stacker {
public:
    Stacker(Field& field, const Covers& covers, const Gait& gait)
        : field_(field), covers_(covers), gait_(gait), found_(field.faces.size()) {}

    void stack(Point cell) {
        std::size_t count = 0;
        for (std::uint32_t at = covers_.latest[field_.index_of(cell)]; at != kNone; at = covers_.all[at].next) {
            const Cover& cover = covers_.all[at];
            const Face& face = field_.faces[cover.face];
            found_[count++] = {cover.dots, cover.dots, heights_in(cell, face), face.rank, cover.face, face.kind, true};
        }
        const std::span<Candidate> found(found_.data(), count);
        gather_spans(cell, count > 1 ? keep_visible(cell, found) : found);
        field_.spans.close();
    }

private:
    [[nodiscard]] static Heights heights_in(Point cell, const Face& face) {
        if (face.heights.size() == 0) return face.heights;
        const double middle = face.plane_at(cell.x * kCellDots + 4, cell.z * kCellDots + 4);
        const double half = 3.5 * (std::abs(face.rise_x) + std::abs(face.rise_z));
        return {face.heights.clamp(middle - half), face.heights.clamp(middle + half)};
    }

    /// Takes from each of two covers the dots where the other lies on or over it, without room for the agent.
    /// `a` has the lower rank, and wins where they coincide.
    void hide(Point cell, Candidate& a, Candidate& b, Mask both) const {
        const double a_wins = a.bears_weight ? -tolerance::kTransform : kCliffFoot,
                     b_wins = b.bears_weight ? tolerance::kTransform : kCliffFoot;
        const Heights rise{a.heights.lo - b.heights.hi, a.heights.hi - b.heights.lo};
        const auto straddles = [&](double limit) { return rise.lo < limit && rise.hi >= limit; };
        if (!straddles(a_wins) && !straddles(-b_wins) && !straddles(gait_.height) && !straddles(-gait_.height)) {
            if (rise.lo >= a_wins) b.visible &= ~both;
            if (-rise.lo > b_wins) a.visible &= ~both;
            return;
        }

        const Face &first = field_.faces[a.face], &second = field_.faces[b.face];
        if (b.kind == Face::Kind::floor && a.kind == b.kind && first.area == second.area &&
            most_apart(first, second, cell) < kCrease) {
            b.visible &= ~both;
            return;
        }
        const DotHeights upper(first, cell * kCellDots, a.heights.lo), lower(second, cell * kCellDots, a.heights.lo);
        const auto height = float(gait_.height);
        for (int z = std::countr_zero(both) / 8, last = (63 - std::countl_zero(both)) / 8; z <= last; ++z) {
            const Floats up = upper.row(z) - lower.row(z);
            b.visible &= ~(both & bits_of((up >= float(a_wins)) & (up < height)) << 8 * z);
            a.visible &= ~(both & bits_of((up < float(-b_wins)) & (up > -height)) << 8 * z);
        }
    }

    /// Returns the covers that have dots left, from the top down.
    std::span<Candidate> keep_visible(Point cell, std::span<Candidate> found) const {
        // Steep faces were drawn last, and so come first.
        for (Candidate* steep = found.data(); steep->kind != Face::Kind::floor; ++steep) {
            const auto adjoins = [&](const Candidate& other) {
                return other.kind == Face::Kind::floor && spread(steep->heights, other.heights) <= gait_.climb;
            };
            steep->bears_weight = steep->kind == Face::Kind::bevel && std::ranges::any_of(found, adjoins);
            if (!steep->bears_weight) steep->visible = 0;
        }
        const double height = gait_.height;
        for (auto a = found.begin() + 1; a != found.end(); ++a) {
            for (auto b = found.begin(); b != a; ++b) {
                const Mask both = a->dots & b->dots & (a->visible | b->visible);
                if (both == 0 || a->heights.lo - b->heights.hi >= height || b->heights.lo - a->heights.hi >= height)
                    continue;
                const bool in_order = a->rank < b->rank;
                hide(cell, in_order ? *a : *b, in_order ? *b : *a, both);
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

    void gather_spans(Point cell, std::span<const Candidate> found) {
        Span* span = nullptr;
        for (const Candidate& candidate : found) {
            const scene::AreaId area = field_.faces[candidate.face].area;
            if (span == nullptr || span->area != area || span->heights.hi - candidate.heights.lo > gait_.climb) {
                span = &field_.spans.items.emplace_back();
                span->cell = cell;
                span->area = area;
                span->heights = candidate.heights;
                span->first_fragment = std::uint32_t(field_.fragments.size());
            }
            span->open = span->floor |= candidate.visible;
            span->heights.lo = std::min(span->heights.lo, candidate.heights.lo);
            ++span->fragment_count;
            field_.fragments.push_back({candidate.visible, candidate.face});
        }
    }

    Field& field_;
    const Covers& covers_;
    const Gait& gait_;
    std::vector<Candidate> found_;
};

}  // namespace

void rasterize(Field& field, const Gait& gait) {
    const Covers covers = find_covers(field, gait);
    field.fragments.reserve(covers.all.size());
    field.spans.items.reserve(std::min(covers.all.size(), 4 * covers.latest.size()));
    field.spans.starts.reserve(covers.latest.size() + 1);
    vectorized([&] {
        Stacker stacker(field, covers, gait);
        for (int z = 0; z < field.width; ++z) {
            for (int x = 0; x < field.width; ++x) stacker.stack({x, z});
        }
    });
}

}  // namespace navbake::walk
