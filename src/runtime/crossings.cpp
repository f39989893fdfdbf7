#include "runtime/crossings.hpp"

#include "format/cell.hpp"
#include "format/walk_polygon.hpp"

namespace navbake::runtime {
namespace {

/// In cells: how far a line is followed at a time where no region holds it, as on a bridge.
constexpr double kGapStep = 0.5;

/// The fractions of a line that a region holds; on the ground, as seen from above.
Interval held_by(const Layer& layer, const Region& region, Vec3 a, Vec3 b) {
    if (layer.kind == LayerKind::fly) return Cell(region).clip(a, b, tolerance::kTransform);

    const Polygon outline = outline_of(region);
    Interval inside;
    for (int edge = 0; edge < outline.size(); ++edge) {
        const Vec3 right = outline[edge], left = outline.after(edge);
        const double start = turn(right, left, a), slack = tolerance::kClipping * flat_distance(right, left);
        inside.keep_below(-start - slack, start - turn(right, left, b));
    }
    return inside;
}

/// Joins pieces of a path into stretches.
class StretchWalk {
public:
    StretchWalk(const Query& query, Callback<const Stretch&> visit)
        : query_(query), layer_(query.layer()), visit_(visit) {}

    /// Both points are in the input's axes.
    void add_line(Vec3 from, Vec3 to) {
        if (layer_.areas.size() <= 1 || from == to) return add(area_at(from), from, to);
        if (layer_.kind == LayerKind::graph) {
            add(area_at(from), from, lerp(from, to, 0.5));
            return add(area_at(to), lerp(from, to, 0.5), to);
        }

        const Vec3 a = layer_.from_input(from), b = layer_.from_input(to);
        for (double at = 0; at < 1;) {
            const Piece piece = piece_at(a, b, at);
            add(piece.area, lerp(from, to, at), piece.end < 1 ? lerp(from, to, piece.end) : to);
            at = piece.end;
        }
    }

    void end_stretch() {
        if (open_) visit_(*open_);
        open_.reset();
    }

private:
    struct Piece {
        std::uint8_t area;
        double end;
    };

    [[nodiscard]] std::uint8_t area_at(Vec3 p) const {
        return layer_.areas.size() <= 1 ? 0 : query_.area_at(p).value_or(0);
    }

    /// The cheapest region that holds the line just after the fraction `at`.
    [[nodiscard]] Piece piece_at(Vec3 a, Vec3 b, double at) const {
        const double per_cell = layer_.agent.cell / distance(a, b);
        const double ahead = std::min(at + std::max(tolerance::kNegligible * per_cell, tolerance::kRatio), 1.0);
        const Vec3 point = lerp(a, b, ahead);
        if (layer_.open_outside && !layer_.bounds.contains(point)) {
            const Interval inside = clip_segment(layer_.bounds, a, b);
            return {0, inside.empty() || inside.enter < ahead ? 1 : inside.enter};
        }

        const bool is_ground = layer_.kind == LayerKind::walk;
        const Vec3 storey{0, is_ground ? layer_.agent.height / 2 : 0, 0};
        Piece best{open_ ? open_->area : area_at(layer_.to_input(point)), std::min(ahead + kGapStep * per_cell, 1.0)};
        std::optional<double> lowest;
        layer_.for_each_near(Box{point - storey, point + storey}.grown(tolerance::kContact), [&](const Region& region) {
            const Interval inside = held_by(layer_, region, a, b);
            if (inside.enter > ahead || inside.leave < ahead) return;
            if (is_ground && std::abs(WalkPolygon(region).drop(point).y - point.y) > storey.y) return;
            const double cost = query_.filter.cost_in(layer_, region);
            if (lowest && cost >= *lowest) return;
            lowest = cost;
            best = {region.area(), inside.leave};
        });

        // What is left of the line may be no more than rounding.
        if (1 - best.end < tolerance::kNegligible * per_cell) best.end = 1;
        return best;
    }

    void add(std::uint8_t area, Vec3 from, Vec3 to) {
        if (open_ && open_->area != area) end_stretch();
        if (!open_) open_ = Stretch{.area = area, .from = from};
        open_->to = to;
        open_->length += distance(from, to);
    }

    const Query& query_;
    const Layer& layer_;
    Callback<const Stretch&> visit_;
    std::optional<Stretch> open_;
};

}  // namespace

void for_each_join(const Query& query, const Path& path, Callback<const StoredJoin&, std::size_t> visit) {
    const Layer& layer = query.layer();
    const std::span<const Step> corridor = query.corridor();
    std::size_t earliest = 0;
    for (std::size_t i = 1; i < corridor.size() && earliest + 1 < path.points.size(); ++i) {
        if (corridor[i].entry != Entry::join) continue;
        const StoredJoin& stored = join_into(layer, corridor[i - 1], corridor[i]);
        if (stored.kind == JoinKind::portal) continue;

        const Join join = layer.join(stored);
        const auto miss = [&](std::size_t point) {
            const Vec3 from = layer.from_input(path.points[point]), to = layer.from_input(path.points[point + 1]);
            return distance(from, closest_on_segment(join.start_a, join.start_b, from)) +
                   distance(to, closest_on_segment(join.end_a, join.end_b, to));
        };
        std::size_t best = earliest;
        double least = miss(best);
        for (std::size_t point = earliest + 1; point + 1 < path.points.size() && least > tolerance::kSingle; ++point) {
            if (miss(point) >= least) continue;
            best = point;
            least = miss(point);
        }
        visit(stored, best);
        earliest = best + 1;
    }
}

PathLink link_of(const Layer& layer, const Join& join, Vec3 from, Vec3 to) {
    return {.kind = join.kind,
            .name = join.name != 0 ? layer.link_names[join.name - 1] : std::string_view(),
            .area = join.area,
            .from = layer.to_input(from),
            .to = layer.to_input(to)};
}

void for_each_link(const Query& query, const Path& path, Callback<const PathLink&> visit) {
    for_each_join(query, path, [&](const StoredJoin& stored, std::size_t point) {
        if (stored.kind == JoinKind::bridge) return;
        PathLink link = link_of(query.layer(), query.layer().join(stored), {}, {});
        link.from = path.points[point];
        link.to = path.points[point + 1];
        link.point = point;
        visit(link);
    });
}

void for_each_stretch(const Query& query, const Path& path, Callback<const Stretch&> visit) {
    if (path.points.empty()) return;
    StretchWalk walk(query, visit);
    std::size_t at = 0;
    const auto walk_to = [&](std::size_t end) {
        for (; at < end; ++at) walk.add_line(path.points[at], path.points[at + 1]);
        walk.end_stretch();
    };

    for_each_link(query, path, [&](const PathLink& link) {
        walk_to(link.point);
        ++at;
    });
    walk_to(path.points.size() - 1);
}

}  // namespace navbake::runtime
