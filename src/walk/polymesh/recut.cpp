// An outline with one reflex corner needs one cut. That may end in the middle of a wall, at a Steiner point, as in
// Chazelle and Dobkin, "Optimal convex decompositions" (1985). Such a point lies on the grid, on or just inside the
// wall.

#include <cmath>

#include "walk/polymesh/half_edge_mesh.hpp"

namespace navbake::walk {
namespace {

/// A sliver is less plump than a triangle ten times as long as it is wide, and has at least this perimeter in samples.
constexpr double kSliverPlumpness = 1.0 / 80, kLeastSliverPerimeter = 60;
/// A new cut must gain this factor. A Steiner point costs bytes, so a cut to one counts for less.
constexpr double kLeastGain = 1.1, kSteinerDiscount = 0.7;
/// A Steiner point is looked for this many samples either way along a wall, and lies at most so far inside it.
constexpr int kSteinerSearch = 8;
constexpr double kMostSteinerInset = 0.3;

double length_of(Point along) { return std::sqrt(double(dot(along, along))); }

struct Shape {
    double area = 0, perimeter = 0;

    [[nodiscard]] double plumpness() const { return area / (perimeter * perimeter); }
    [[nodiscard]] bool is_sliver() const {
        return perimeter >= kLeastSliverPerimeter && plumpness() < kSliverPlumpness;
    }
};

Shape shape_of(std::span<const Point> ring) {
    Shape shape;
    Point before = ring.back();
    for (const Point corner : ring) {
        shape.area += double(turn(ring[0], before, corner)) / 2;
        shape.perimeter += length_of(corner - std::exchange(before, corner));
    }
    return shape;
}

bool is_convex_corner(Point before, Point at, Point after) {
    const std::int64_t bend = turn(before, at, after);
    return bend > 0 || (bend == 0 && dot(at - before, after - at) > 0);
}

/// Whether all corners from `first` on are.
bool is_convex(std::span<const Point> ring, std::size_t first = 0) {
    for (std::size_t i = first, n = ring.size(); i < n; ++i) {
        if (!is_convex_corner(ring[i == 0 ? n - 1 : i - 1], ring[i], ring[i + 1 == n ? 0 : i + 1])) return false;
    }
    return true;
}

/// The grid point that is nearest to the wall, on its left, about a fraction of the way along it.
std::optional<Point> steiner_point(Point a, Point b, double fraction) {
    const bool along_x = std::abs(b.x - a.x) >= std::abs(b.z - a.z);
    const int steps = std::abs(along_x ? b.x - a.x : b.z - a.z), middle = round_to_int(fraction * steps);
    std::optional<Point> best;
    double least = kMostSteinerInset * length_of(b - a);
    for (int tried = 0; tried <= 2 * kSteinerSearch; ++tried) {
        const int step = middle + (tried % 2 == 0 ? tried / 2 : -(tried + 1) / 2);
        if (step <= 0 || step >= steps) continue;
        const Point near =
            a + Point{floor_to_int(double(b.x - a.x) * step / steps), floor_to_int(double(b.z - a.z) * step / steps)};
        for (const Point point : {near, near + (along_x ? Point{0, 1} : Point{1, 0})}) {
            const auto inset = double(turn(a, b, point));
            if (inset < 0 || inset >= least) continue;
            least = inset;
            best = point;
        }
    }
    return best;
}

/// Replaces the diagonals that leave one corner with a single cut.
class Recutter {
public:
    explicit Recutter(HalfEdgeMesh& mesh) : mesh_(mesh) {}

    /// The diagonals follow one another counter-clockwise round their start. The plumpness of the worse half must be
    /// more than `gain` times that of the worst polygon now, or with `is_content` that of no sliver.
    bool recut(std::span<const std::uint32_t> diagonals, double gain, bool is_content) {
        gather_outline(diagonals);
        if (!is_convex(corners_, 1)) return false;

        double worst = shape_beside(mesh_.twin(diagonals.front())).plumpness();
        for (const std::uint32_t diagonal : diagonals) worst = std::min(worst, shape_beside(diagonal).plumpness());
        best_ = {.score = is_content ? std::min(gain * worst, kSteinerDiscount * kSliverPlumpness) : gain * worst};
        for (std::size_t i = 1; i + 1 < corners_.size(); ++i) {
            if (i > 1) consider(i, std::nullopt);
            if (mesh_.is_wall(outline_[i])) consider_wall(i);
        }
        if (best_.corner == 0) return false;

        for (const std::uint32_t diagonal : diagonals) mesh_.remove_diagonal(diagonal);
        const std::uint32_t end = outline_[best_.corner];
        mesh_.add_diagonal(outline_[0], best_.steiner ? mesh_.split_wall(end, *best_.steiner) : end);
        return true;
    }

    [[nodiscard]] Shape shape_beside(std::uint32_t first) {
        half_.clear();
        mesh_.for_each_edge(first, [&](std::uint32_t edge) { half_.push_back(mesh_.at(edge)); });
        return shape_of(half_);
    }

private:
    /// From the first corner to another, or to a point on the wall that leaves that one.
    struct Cut {
        double score = 0;
        std::size_t corner = 0;
        std::optional<Point> steiner;
    };

    void gather_outline(std::span<const std::uint32_t> diagonals) {
        outline_.clear();
        const auto add_between = [&](std::uint32_t after, std::uint32_t before) {
            for (std::uint32_t edge = mesh_.next(after); edge != before; edge = mesh_.next(edge))
                outline_.push_back(edge);
        };
        add_between(mesh_.twin(diagonals.front()), mesh_.twin(diagonals.front()));
        for (const std::uint32_t diagonal : diagonals)
            add_between(diagonal, diagonal == diagonals.back() ? diagonal : mesh_.previous(diagonal));
        corners_.clear();
        for (const std::uint32_t edge : outline_) corners_.push_back(mesh_.at(edge));
    }

    /// Tries the middle of the stretch at which a cut leaves the first corner convex, and the nearest point of it.
    void consider_wall(std::size_t corner) {
        const Point from = corners_[0], a = corners_[corner], b = corners_[corner + 1];
        Interval allowed{0, 1};
        for (const auto& [tail, head] : {std::pair(from, corners_[1]), std::pair(corners_.back(), from)})
            allowed.keep_below(-double(turn(tail, head, a)), double(turn(tail, head, a) - turn(tail, head, b)));
        if (allowed.empty()) return;
        const double nearest = double(dot(from - a, b - a)) / double(dot(b - a, b - a));
        const double middle = std::midpoint(allowed.enter, allowed.leave), half = 0.4 * (allowed.leave - allowed.enter);
        for (const double fraction : {middle, std::clamp(nearest, middle - half, middle + half)}) {
            if (const std::optional<Point> point = steiner_point(a, b, fraction)) consider(corner, point);
        }
    }

    void consider(std::size_t corner, std::optional<Point> steiner) {
        const auto end = corners_.begin() + std::ptrdiff_t(corner);
        const auto score_of_half = [&] {
            if (half_.size() > kMaxCorners || !is_convex(half_)) return 0.0;
            return shape_of(half_).plumpness() * (steiner ? kSteinerDiscount : 1);
        };
        half_.assign(corners_.begin(), end + 1);
        if (steiner) half_.push_back(*steiner);
        const double first = score_of_half();
        if (first <= best_.score) return;
        half_.assign({corners_[0], steiner.value_or(*end)});
        half_.insert(half_.end(), end + 1, corners_.end());
        if (const double score = std::min(first, score_of_half()); score > best_.score)
            best_ = {score, corner, steiner};
    }

    HalfEdgeMesh& mesh_;
    /// The edges round the polygons, from the diagonals' start, and their first points.
    std::vector<std::uint32_t> outline_;
    std::vector<Point> corners_, half_;
    Cut best_;
};

}  // namespace

void merge_fans(HalfEdgeMesh& mesh) {
    Recutter recutter(mesh);
    for (std::uint32_t edge = 0; edge < mesh.edge_count(); ++edge) {
        if (!mesh.is_diagonal(edge) || !mesh.is_diagonal(mesh.previous(edge))) continue;
        recutter.recut(std::array{edge, mesh.twin(mesh.previous(edge))}, kSteinerDiscount, true);
    }
}

void recut_slivers(HalfEdgeMesh& mesh) {
    Recutter recutter(mesh);
    // Each cut makes the worse of its polygons plumper by a factor, so the loop ends although cuts are appended.
    for (std::uint32_t edge = 0; edge < mesh.edge_count(); ++edge) {
        if (!mesh.is_diagonal(edge)) continue;
        if (recutter.shape_beside(edge).is_sliver() || recutter.shape_beside(mesh.twin(edge)).is_sliver())
            recutter.recut(std::array{edge}, kLeastGain, false);
    }
}

}  // namespace navbake::walk
