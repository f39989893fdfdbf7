#include "walk/field.hpp"

namespace navbake::walk {
namespace {

/// Floors grow by this many metres, which closes the hairline cracks between modelled pieces.
constexpr double kGrowth = 0.01;
/// A cliff hides the floor beneath it once it stands this many metres above it.
constexpr double kCliffFoot = 0.1;

/// Which dots of each row have their centres in a face.
class Scanner {
public:
    Scanner(const Face& face, double growth, int size) {
        const Box box = bounds_of(face.corners);
        left_ = std::max(box.lo.x - growth, 0.0), right_ = std::min(box.hi.x + growth, double(size));
        first_row = std::max(ceil_to_int(box.lo.z - growth - 0.5), 0);
        last_row = left_ >= right_ ? -1 : std::min(floor_to_int(box.hi.z + growth - 0.5), size - 1);
        for (int k = 0; k < 3 && first_row <= last_row; ++k) {
            const Vec3 a = face.corners[k], along = flat(face.corners[(k + 1) % 3] - a);
            if (std::abs(along.z) < 1e-9) continue;  // The range of rows stands in for this edge.
            const double slope = along.x / along.z;
            const Line line{a.x + slope * (0.5 - a.z) - std::copysign(growth * std::sqrt(1 + slope * slope), along.z),
                            slope};
            (along.z > 0 ? lefts_[left_count_++] : rights_[right_count_++]) = line;
        }
    }

    /// The first and last dot. An empty row has them the wrong way round.
    [[nodiscard]] std::pair<int, int> row(int z) const {
        const double from = std::max({left_, lefts_[0].at(z), lefts_[1].at(z)});
        const double to = std::min({right_, rights_[0].at(z), rights_[1].at(z)});
        if (from > to) return kEmpty;
        // Both are positive here, so that truncating rounds down.
        const int first = (int(2 * from) + 1) / 2, last = (int(2 * to) + 1) / 2 - 1;
        return first <= last ? std::pair(first, last) : kEmpty;
    }

    [[nodiscard]] int first_cell() const { return int(left_) >> 3; }
    [[nodiscard]] int last_cell() const { return int(right_ - 0.5) >> 3; }

    int first_row, last_row;

private:
    struct Line {
        double start, slope = 0;
        [[nodiscard]] double at(int z) const { return start + slope * z; }
    };
    static constexpr std::pair<int, int> kEmpty{1 << 24, -1};

    double left_, right_;
    std::array<Line, 3> lefts_{{{-1e300}, {-1e300}, {-1e300}}}, rights_{{{1e300}, {1e300}, {1e300}}};
    int left_count_ = 0, right_count_ = 0;
};

/// The dots that a face covers in a cell, before other faces hide any. Those of a cell form a linked list.
struct Cover {
    Mask dots;
    std::uint32_t face, next;
};

class Covers {
public:
    explicit Covers(const Field& field)
        : latest(std::size_t(field.width) * field.width, kNone), field_(field), row_(field.width), flips_(field.width) {
        all.reserve(2 * latest.size());
    }

    /// Steep faces matter only in cells that have a floor, so they must come last.
    void add(std::uint32_t face, double growth) {
        const bool is_floor = field_.faces[face].kind == Face::Kind::floor;
        const Scanner scanner(field_.faces[face], growth, field_.width * kCellDots);
        if (scanner.first_row > scanner.last_row) return;
        for (int z = scanner.first_row >> 3; z <= scanner.last_row >> 3; ++z) {
            std::uint32_t* const cells = &latest[field_.index_of({0, z})];
            if (!is_floor && std::all_of(cells + scanner.first_cell(), cells + scanner.last_cell() + 1,
                                         [](std::uint32_t cover) { return cover == kNone; })) {
                continue;
            }
            const auto [first, last] = scan_cells(scanner, z);
            for (int x = first; x <= last; ++x) {
                const Mask dots = std::exchange(row_[x], 0);
                if (dots == 0 || (!is_floor && cells[x] == kNone)) continue;
                Cover& cover = all.emplace_back();
                cover.dots = dots, cover.face = face,
                cover.next = std::exchange(cells[x], std::uint32_t(all.size() - 1));
            }
        }
    }

    /// For each cell, the head of its list.
    std::vector<std::uint32_t> latest;
    std::vector<Cover> all;

private:
    /// Fills `row_` with the face's dots in one row of cells, and returns the first and last that may have any.
    std::pair<int, int> scan_cells(const Scanner& scanner, int z) {
        // A run of dots is written as its two ends, each of which flips all the dots from there on.
        const int top = z * kCellDots;
        int from = field_.width, to = -1;
        for (int row = std::max(scanner.first_row, top); row <= std::min(scanner.last_row, top + 7); ++row) {
            const auto [first, last] = scanner.row(row);
            if (first > last) continue;
            const int shift = 8 * (row - top);
            row_[first >> 3] ^= Mask{0xFFU << (first & 7) & 0xFF} << shift;
            row_[last >> 3] ^= Mask{0xFEU << (last & 7) & 0xFF} << shift;
            flips_[first >> 3] ^= Mask{0xFF} << shift;
            flips_[last >> 3] ^= Mask{0xFF} << shift;
            from = std::min(from, first >> 3), to = std::max(to, last >> 3);
        }
        Mask flipped = 0;
        for (int x = from; x <= to; ++x) row_[x] ^= flipped, flipped ^= std::exchange(flips_[x], 0);
        return {from, to};
    }

    const Field& field_;
    /// For each cell of a row, its dots, and the rows of dots that flip in the cells after it. Zero between rows.
    std::vector<Mask> row_, flips_;
};

/// Turns the fragments of one cell after another into spans.
class Stacker {
public:
    Stacker(Field& field, const Gait& gait) : field_(field), gait_(gait) {}

    void stack(Point cell, const Covers& covers) {
        if (covers.latest[field_.index_of(cell)] == kNone) return field_.spans.close();
        cell_ = cell;
        found_.clear();
        for (std::uint32_t i = covers.latest[field_.index_of(cell)]; i != kNone; i = covers.all[i].next) {
            Fragment& fragment = found_.emplace_back();
            fragment.dots = covers.all[i].dots, fragment.face = covers.all[i].face;
            fragment.heights = heights_in_cell(field_.faces[fragment.face]);
        }
        if (found_.size() > 1) keep_visible();
        gather_spans();
        field_.spans.close();
    }

private:
    [[nodiscard]] Face::Kind kind(const Fragment& fragment) const { return field_.faces[fragment.face].kind; }

    [[nodiscard]] Heights heights_in_cell(const Face& face) const {
        if (face.heights.size() == 0) return face.heights;
        const double middle = face.plane_at(cell_.x * kCellDots + 4, cell_.z * kCellDots + 4);
        const double half = 3.5 * (std::abs(face.rise_x) + std::abs(face.rise_z));
        return {std::clamp(middle - half, face.heights.lo, face.heights.hi),
                std::clamp(middle + half, face.heights.lo, face.heights.hi)};
    }

    [[nodiscard]] bool bears_weight(const Fragment& fragment) const {
        if (kind(fragment) != Face::Kind::bevel) return kind(fragment) == Face::Kind::floor;
        return std::any_of(found_.begin(), found_.end(), [&](const Fragment& other) {
            return kind(other) == Face::Kind::floor && spread(fragment.heights, other.heights) <= gait_.climb;
        });
    }

    /// Takes from each of two fragments the dots where the other lies on or over it, without room for the agent.
    /// `a` has the earlier face, which wins where they coincide.
    void hide(std::size_t a, std::size_t b, Mask both) {
        constexpr double kSame = 1e-6;
        const double a_wins = bears_[a] != 0 ? -kSame : kCliffFoot, b_wins = bears_[b] != 0 ? kSame : kCliffFoot;
        const auto judge = [&](Mask dots, double rise) {
            visible_[b] &= rise >= a_wins && rise < gait_.height ? ~dots : kAllDots;
            visible_[a] &= -rise > b_wins && -rise < gait_.height ? ~dots : kAllDots;
        };
        const Heights rise{found_[a].heights.lo - found_[b].heights.hi, found_[a].heights.hi - found_[b].heights.lo};
        const auto straddles = [&](double limit) { return rise.lo < limit && rise.hi >= limit; };
        if (!straddles(a_wins) && !straddles(-b_wins) && !straddles(gait_.height) && !straddles(-gait_.height)) {
            return judge(both, rise.lo);
        }
        const Face &first = field_.faces[found_[a].face], &second = field_.faces[found_[b].face];
        for_each_bit(both, [&](int bit) {
            const Point dot = cell_ * kCellDots + dot_of(bit);
            judge(Mask{1} << bit, first.height_at(dot) - second.height_at(dot));
        });
    }

    void keep_visible() {
        const std::size_t count = found_.size();
        if (visible_.size() < count) bears_.resize(count), visible_.resize(count);
        for (std::size_t i = 0; i < count; ++i) {
            bears_[i] = bears_weight(found_[i]) ? 1 : 0;
            visible_[i] = bears_[i] != 0 ? found_[i].dots : 0;
        }
        for (std::size_t i = 0; i < count; ++i) {
            for (std::size_t j = i + 1; j < count; ++j) {
                const Mask both = found_[i].dots & found_[j].dots & (visible_[i] | visible_[j]);
                if (both != 0) found_[i].face < found_[j].face ? hide(i, j, both) : hide(j, i, both);
            }
        }

        // An insertion sort, from the top down, that leaves out what is hidden.
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count; ++i) {
            if (visible_[i] == 0) continue;
            const Fragment fragment{visible_[i], found_[i].heights, found_[i].face};
            std::size_t place = kept++;
            for (; place > 0 && found_[place - 1].heights.hi < fragment.heights.hi; --place)
                found_[place] = found_[place - 1];
            found_[place] = fragment;
        }
        found_.resize(kept);
    }

    void gather_spans() {
        Span* span = nullptr;
        for (const Fragment& fragment : found_) {
            const scene::AreaId area = field_.faces[fragment.face].area;
            if (span == nullptr || span->area != area || span->heights.hi - fragment.heights.lo > gait_.climb) {
                span = &field_.spans.items.emplace_back();
                span->cell = cell_, span->area = area;
                span->first_fragment = std::uint32_t(field_.fragments.size());
            }
            span->open = span->floor |= fragment.dots;
            span->heights.add(fragment.heights);
            ++span->fragment_count;
            field_.fragments.push_back(fragment);
        }
    }

    Field& field_;
    const Gait& gait_;
    Point cell_;
    std::vector<Fragment> found_;
    std::vector<Mask> visible_;
    std::vector<std::uint8_t> bears_;
};

}  // namespace

Field rasterize(const Tiles& tiles, std::size_t tile, const Gait& gait) {
    Field field;
    field.border = gait.reach, field.width = kTileCells + 2 * gait.reach;
    field.origin = tiles.origin(tile);
    field.faces = tiles.faces(tile);

    const auto cells = std::size_t(field.width) * field.width;
    Covers covers(field);
    for (const Face::Kind kind : {Face::Kind::floor, Face::Kind::bevel, Face::Kind::cliff}) {
        const double growth = kind == Face::Kind::cliff ? 0 : kGrowth / gait.dot;
        for (std::uint32_t face = 0; face < field.faces.size(); ++face) {
            if (field.faces[face].kind == kind) covers.add(face, growth);
        }
    }

    field.fragments.reserve(covers.all.size());
    field.spans.items.reserve(std::min(covers.all.size(), 3 * cells));
    field.spans.starts.reserve(cells + 1);
    Stacker stacker(field, gait);
    for (int z = 0; z < field.width; ++z) {
        for (int x = 0; x < field.width; ++x) stacker.stack({x, z}, covers);
    }
    return field;
}

}  // namespace navbake::walk
