// Each open edge of a floor looks straight out, and is joined to the nearest edges that face it. All is in metres.

#include "walk/heightfield/gaps.hpp"

#include "geometry/box_tree.hpp"
#include "support/parallel.hpp"

namespace navbake::walk {
namespace {

/// Where gaps cross, a hole is left between the ends of their bridges. Later rounds bridge those ends.
constexpr int kRounds = 3;

/// An edge that has floor on its left, seen from above.
struct OpenEdge {
    Vec3 from, to;
    scene::AreaId area = 0;

    [[nodiscard]] auto key() const { return std::tie(from, to, area); }
    [[nodiscard]] Box bounds() const { return {min(from, to), max(from, to)}; }
    [[nodiscard]] Vec3 outwards() const { return normalized({from.z - to.z, 0, to.x - from.x}); }
};

/// A quad from a stretch of an open edge to the floor beyond the gap.
struct Bridge {
    Vec3 near_first, far_first, far_last, near_last;
    scene::AreaId area = 0;

    [[nodiscard]] std::array<Triangle, 2> triangles() const {
        return {Triangle{near_first, far_first, far_last}, Triangle{near_first, far_last, near_last}};
    }
};

bool is_floor(const Triangle& triangle, const GridSettings& grid) {
    const Vec3 normal = area_normal(triangle);
    return normal.y > 0 && normal.y >= grid.min_normal_y * length(normal);
}

/// The edges that no other floor shares, in an order that does not depend on that of the triangles.
std::vector<OpenEdge> find_open_edges(const scene::Scene& scene, const GridSettings& grid) {
    std::vector<OpenEdge> edges;
    for (std::size_t index = 0; index < scene.triangles.size(); ++index) {
        const Triangle& t = scene.triangles[index];
        if (!is_floor(t, grid)) continue;
        for (int k = 0; k < 3; ++k) edges.push_back({t[k], t[(k + 1) % 3], scene.triangle_areas[index]});
    }
    std::ranges::sort(edges, {}, &OpenEdge::key);
    const auto ends = [](const OpenEdge& edge) { return std::tie(edge.from, edge.to); };
    std::vector<OpenEdge> open;
    for (const OpenEdge& edge : edges) {
        if (!std::ranges::binary_search(edges, std::tie(edge.to, edge.from), {}, ends)) open.push_back(edge);
    }
    return open;
}

/// The far side of a gap, as it is seen from a stretch of an edge. Both functions take a fraction of that edge.
struct FarSide {
    Interval stretch;
    std::uint32_t edge;
    /// At the fraction 0, and the change up to 1.
    Vec3 start, change;
    double width_at_start, widening;

    [[nodiscard]] Vec3 at(double fraction) const { return start + change * fraction; }
    [[nodiscard]] double width(double fraction) const { return width_at_start + widening * fraction; }
    [[nodiscard]] auto nearness() const { return std::pair(width((stretch.enter + stretch.leave) / 2), edge); }
};

class BridgeFinder {
public:
    BridgeFinder(std::span<const OpenEdge> edges, double width, const GridSettings& grid)
        : edges_(edges), grid_(grid), slack_(tolerance::kNegligible * grid.scale), width_(width + slack_) {
        std::vector<Box> boxes;
        for (const OpenEdge& edge : edges) boxes.push_back(edge.bounds());
        tree_ = BoxTree<double>(boxes);
    }

    [[nodiscard]] std::vector<Bridge> leaving(const OpenEdge& edge) const {
        const double shortest = slack_ / flat_distance(edge.from, edge.to);
        std::vector<Bridge> bridges;
        std::vector<Interval> open{Interval{}};
        for (const FarSide& far : far_sides(edge)) {
            std::vector<Interval> still_open;
            for (const Interval& part : open) {
                const Interval shared{std::max(part.enter, far.stretch.enter), std::min(part.leave, far.stretch.leave)};
                if (shared.leave - shared.enter < shortest) {
                    still_open.push_back(part);
                    continue;
                }
                if (part.enter < shared.enter) still_open.push_back({part.enter, shared.enter});
                if (shared.leave < part.leave) still_open.push_back({shared.leave, part.leave});
                if (std::max(far.width(shared.enter), far.width(shared.leave)) > slack_)
                    bridges.push_back(bridge(edge, far, shared));
            }
            open = std::move(still_open);
        }
        return bridges;
    }

private:
    /// The nearest first.
    [[nodiscard]] std::vector<FarSide> far_sides(const OpenEdge& edge) const {
        const Vec3 reach{width_, grid_.climb, width_};
        std::vector<FarSide> found;
        tree_.for_each({edge.bounds().lo - reach, edge.bounds().hi + reach}, [&](std::uint32_t other) {
            if (const std::optional<FarSide> far = far_side(edge, other)) found.push_back(*far);
        });
        std::ranges::sort(found, {}, &FarSide::nearness);
        return found;
    }

    [[nodiscard]] std::optional<FarSide> far_side(const OpenEdge& edge, std::uint32_t index) const {
        const OpenEdge& other = edges_[index];
        const Vec3 along = flat(edge.to - edge.from), out = edge.outwards();
        if (dot(out, other.outwards()) > -tolerance::kNegligible) return {};
        // An edge that faces this one runs the other way.
        const double first = dot(other.to - edge.from, along) / length_squared(along);
        const double last = dot(other.from - edge.from, along) / length_squared(along);
        if (last <= first) return {};
        const Vec3 change = (other.from - other.to) / (last - first), start = other.to - change * first;
        FarSide far{.stretch = {std::max(first, 0.0), std::min(last, 1.0)},
                    .edge = index,
                    .start = start,
                    .change = change,
                    .width_at_start = dot(start - edge.from, out),
                    .widening = dot(change, out)};
        const double rise = start.y - edge.from.y, steepening = change.y - (edge.to.y - edge.from.y);
        far.stretch.keep_below(far.width_at_start - width_, far.widening);
        far.stretch.keep_below(-far.width_at_start - slack_, -far.widening);
        far.stretch.keep_below(rise - grid_.climb, steepening);
        far.stretch.keep_below(-rise - grid_.climb, -steepening);
        return far.stretch.empty() ? std::nullopt : std::optional(far);
    }

    /// A bridge that would be too steep lies level with its lower side, and ends in a step.
    [[nodiscard]] Bridge bridge(const OpenEdge& edge, const FarSide& far, Interval stretch) const {
        Bridge result{lerp(edge.from, edge.to, stretch.enter), far.at(stretch.enter), far.at(stretch.leave),
                      lerp(edge.from, edge.to, stretch.leave), edge.area};
        const auto [first, last] = result.triangles();
        if (is_floor(first, grid_) && is_floor(last, grid_)) return result;
        result.near_first.y = result.far_first.y = std::min(result.near_first.y, result.far_first.y);
        result.near_last.y = result.far_last.y = std::min(result.near_last.y, result.far_last.y);
        return result;
    }

    std::span<const OpenEdge> edges_;
    const GridSettings& grid_;
    double slack_, width_;
    BoxTree<double> tree_;
};

}  // namespace

void bridge_gaps(scene::Scene& scene, double width, const GridSettings& grid) {
    scene.triangle_areas.resize(scene.triangles.size());
    std::vector<OpenEdge> edges = find_open_edges(scene, grid);
    std::size_t first_new = 0;
    for (int round = 0; round < kRounds; ++round) {
        const BridgeFinder finder(edges, width, grid);
        const auto found =
            parallel_map(edges.size() - first_new, [&](std::size_t i) { return finder.leaving(edges[first_new + i]); });
        first_new = edges.size();
        for (const std::vector<Bridge>& bridges : found) {
            for (const Bridge& bridge : bridges) {
                for (const Triangle& triangle : bridge.triangles()) {
                    if (!is_floor(triangle, grid)) continue;
                    scene.triangles.push_back(triangle);
                    scene.triangle_areas.push_back(bridge.area);
                }
                for (const OpenEdge& end : {OpenEdge{bridge.near_first, bridge.far_first, bridge.area},
                                            OpenEdge{bridge.far_last, bridge.near_last, bridge.area}}) {
                    if (flat_distance(end.from, end.to) > tolerance::kNegligible * grid.scale) edges.push_back(end);
                }
            }
        }
    }
}

}  // namespace navbake::walk
