#include "walk/covers.hpp"

#include "walk/lanes.hpp"

namespace navbake::walk {
namespace {

/// Floors grow by this many metres, which closes the hairline cracks between modelled pieces.
constexpr double kGrowth = 0.01;
/// In dots. However coarse the grid is, rounding must not part two floors that share an edge.
constexpr double kLeastGrowth = 1e-3;

/// Which dots have their centres in a face, eight rows at a time.
class Scanner {
public:
    /// `box` holds the grown face, and lies in the field.
    Scanner(const Face& face, double growth, const Box& box)
        : left_(float(box.lo.x)), right_(float(box.hi.x)), top_(float(box.lo.z)), bottom_(float(box.hi.z)) {
        for (int k = 0; k < 3; ++k) {
            const Vec3 a = face.corners[k], along = face.corners[k == 2 ? 0 : k + 1] - a;
            if (std::abs(along.z) < 1e-9) continue;  // The box stands in for this edge.
            const double slope = along.x / along.z, x = a.x + slope * (top_ - a.z);
            const double out = growth * std::sqrt(1 + slope * slope);
            lines_[k].slope = float(slope);
            (along.z > 0 ? lines_[k].as_left : lines_[k].as_right) = float(x - std::copysign(out, along.z));
        }
    }

    [[nodiscard, gnu::always_inline]] Stripes row_of_cells(int z) const {
        const Floats rows = kLaneNumbers + (float(z * kCellDots) + 0.5F), down = rows - top_;
        Floats from = (down >= 0) & (rows <= bottom_) ? Floats{} : all(kFar), to = all(kFar);
        for (const Line& line : lines_) {
            from = higher(down * line.slope + line.as_left, from);
            to = lower(down * line.slope + line.as_right, to);
        }
        return Stripes::between(from, to, left_, right_);
    }

private:
    static constexpr float kFar = 1e30F;

    /// Where an edge meets the top of the box. It bounds the face on one side, and is far away on the other.
    struct Line {
        float as_left = -kFar, as_right = kFar, slope = 0;
    };

    float left_, right_, top_, bottom_;
    std::array<Line, 3> lines_;
};

template <bool is_floor>
void draw(Covers& covers, const Field& field, std::uint32_t index, double growth) {
    const Face& face = field.faces[index];
    const double size = field.width * kCellDots;
    const Box box = intersection(bounds_of(face.corners).grown(growth), {{0, -1e300, 0}, {size, 1e300, size}});
    if (box.lo.x >= box.hi.x || box.lo.z >= box.hi.z) return;
    const Point lo = cell_of({int(box.lo.x), int(box.lo.z)}), hi = cell_of({int(box.hi.x - 0.5), int(box.hi.z - 0.5)});
    const auto has_floor = [&](int z) {
        const std::uint32_t* row = &covers.latest[field.index_of({0, z})];
        return std::any_of(row + lo.x, row + hi.x + 1, [](std::uint32_t cover) { return cover != kNone; });
    };
    int z = lo.z;
    while (!is_floor && z <= hi.z && !has_floor(z)) ++z;
    if (z > hi.z) return;

    const Scanner scanner(face, growth, box);
    for (; z <= hi.z; ++z) {
        const Stripes stripes = scanner.row_of_cells(z);
        std::uint32_t* const row = &covers.latest[field.index_of({0, z})];
        for (auto [x, last] = stripes.cells(); x <= last; ++x) {
            if (!is_floor && row[x] == kNone) continue;
            const Mask dots = stripes.dots_in(x);
            if (dots == 0) continue;
            covers.all.push_back({dots, index, std::exchange(row[x], std::uint32_t(covers.all.size()))});
        }
    }
}

}  // namespace

Covers find_covers(const Field& field, const Gait& gait) {
    Covers covers{std::vector<std::uint32_t>(std::size_t(field.width) * field.width, kNone)};
    covers.all.reserve(3 * covers.latest.size());
    const double growth = std::max(kGrowth / gait.dot, kLeastGrowth);
    const auto count = std::uint32_t(field.faces.size());
    vectorized([&] {
        for (std::uint32_t index = 0; index < count; ++index) {
            if (field.faces[index].kind == Face::Kind::floor) draw<true>(covers, field, index, growth);
        }
        for (std::uint32_t index = 0; index < count; ++index) {
            const Face::Kind kind = field.faces[index].kind;
            if (kind == Face::Kind::bevel || kind == Face::Kind::cliff)
                draw<false>(covers, field, index, kind == Face::Kind::bevel ? growth : 0);
        }
    });
    return covers;
}

}  // namespace navbake::walk
