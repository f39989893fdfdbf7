// The questions of `Query` other than paths. Most only change axes on the way in and out.

#include "format/cell.hpp"
#include "runtime/query.hpp"

namespace navbake::runtime {
namespace {

/// SplitMix64 (Steele, Lea and Flood, 2014): the same numbers on every platform.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    /// From 0 up to, but without, 1.
    double uniform() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
        return double((bits ^ bits >> 31) >> 11) * 0x1p-53;
    }

    /// Of a series of offers, the last one accepted is a pick in proportion to weight. `total` starts at zero.
    bool accepts(double weight, double& total) {
        total += weight;
        return uniform() * total <= weight;
    }

private:
    std::uint64_t state_;
};

double weight_of(LayerKind kind, const Region& region) {
    return kind == LayerKind::walk ? WalkPolygon(region).area() : kind == LayerKind::fly ? Cell(region).volume() : 1;
}

Vec3 point_in(const WalkPolygon& floor, Random& random) {
    const Polygon& outline = floor.outline();
    int picked = 1;
    double total = 0;
    for (int i = 1; i + 1 < outline.size(); ++i) {
        if (random.accepts(turn(outline[0], outline[i], outline[i + 1]), total)) picked = i;
    }
    const Vec3 across = lerp(outline[picked], outline[picked + 1], random.uniform());
    return floor.drop(lerp(outline[0], across, std::sqrt(random.uniform())));
}

Vec3 point_in(const Cell& cell, const Frame& frame, Random& random) {
    const Vec3 size = cell.box().size();
    for (int tries = 0; tries < 64; ++tries) {
        const Vec3 offset{size.x * random.uniform(), size.y * random.uniform(), size.z * random.uniform()};
        if (const Vec3 p = frame.to_layer(cell.box().lo + offset); cell.contains(p)) return p;
    }
    return cell.centre();
}

}  // namespace

std::optional<Place> Query::snapped(Vec3 p, std::optional<double> snap) const {
    return runtime::locate(*layer_, to_y_up(p, layer_->up), snap.value_or(default_snap(*layer_)));
}

std::optional<Place> Query::probe_start(Vec3 from, Vec3 to) const {
    return layer_->kind != LayerKind::graph && is_finite(to) ? snapped(from) : std::nullopt;
}

std::optional<Place> Query::in_input_axes(std::optional<Place> place) const {
    if (place) place->point = from_y_up(place->point, layer_->up);
    return place;
}

std::optional<Place> Query::locate(Vec3 p) const {
    if (layer_->kind != LayerKind::walk) return nearest(p, 0);
    return in_input_axes(underfoot(*layer_, to_y_up(p, layer_->up), layer_->agent.climb));
}

std::optional<Place> Query::nearest(Vec3 p, std::optional<double> snap) const {
    return in_input_axes(snapped(p, snap));
}

std::optional<double> Query::floor_height(Vec3 p) const {
    if (layer_->kind != LayerKind::walk) return std::nullopt;
    const std::optional<Place> floor = underfoot(*layer_, to_y_up(p, layer_->up), layer_->agent.height);
    return floor ? std::optional(floor->point.y) : std::nullopt;
}

bool Query::connected(Vec3 a, Vec3 b) const {
    const std::optional<Place> from = snapped(a), to = snapped(b);
    if (!from || !to) return false;
    const std::optional<Place> first = way_in(*from, to->point), last = way_in(*to, from->point);
    return first && last && layer_->connected(first->region, last->region);
}

Vec3 Query::centre(RegionId region) const {
    const Region found = layer_->region(region);
    if (layer_->kind != LayerKind::walk)
        return from_y_up(layer_->kind == LayerKind::fly ? Cell(found).centre() : waypoint(found), layer_->up);
    const WalkPolygon floor(found);
    return from_y_up(floor.drop(floor.outline().centre()), layer_->up);
}

bool Query::reaches_directly(Vec3 from, Vec3 to) {
    const std::optional<Place> start = snapped(from), goal = snapped(to);
    if (!start || !goal || filter.cost_in(*layer_, goal->region) == Filter::kClosed) return false;
    if (layer_->kind == LayerKind::graph) {
        bool is_linked = start->region == goal->region;
        layer_->for_each_neighbour(layer_->region(start->region),
                                   [&](const Region& next) { is_linked |= next.id() == goal->region; });
        return is_linked;
    }
    // On the ground the line may end on another storey.
    const Hit hit = probe_.raycast(*start, goal->point, filter);
    return hit.is_clear() && std::abs(hit.point.y - goal->point.y) <= layer_->agent.climb;
}

std::optional<Hit> Query::raycast(Vec3 from, Vec3 to) { return sweep(from, to, 0); }

std::optional<Hit> Query::sweep(Vec3 from, Vec3 to, double radius) {
    const std::optional<Place> start = probe_start(from, to);
    if (!start) return std::nullopt;
    const Hit hit = probe_.sweep(*start, to_y_up(to, layer_->up), radius - layer_->agent.radius, filter);
    return Hit{hit.fraction, from_y_up(hit.point, layer_->up), from_y_up(hit.normal, layer_->up), hit.region};
}

std::optional<NearestWall> Query::nearest_wall(Vec3 p, double limit) {
    const std::optional<Place> start = probe_start(p, p);
    if (!start || !(limit >= 0)) return std::nullopt;
    constexpr double kFarthest = 1e12;  // keeps the search finite where there is no wall at all
    const NearestWall wall = probe_.nearest_wall(*start, std::min(limit, kFarthest));
    return NearestWall{wall.distance, from_y_up(wall.point, layer_->up)};
}

std::optional<Place> Query::move_along_surface(Vec3 from, Vec3 to) {
    const std::optional<Place> start = probe_start(from, to);
    return start ? in_input_axes(probe_.slide(*start, to_y_up(to, layer_->up), filter)) : std::nullopt;
}

bool Query::begin_flood(Vec3 from) {
    request_ = {};
    std::optional<Place> start = snapped(from);
    if (start) start = way_in(*start, start->point);
    if (start) search_.begin_flood(*start, filter);
    return start.has_value();
}

std::span<Reached> Query::flood(Vec3 from, double limit, std::span<Reached> reached) {
    if (!begin_flood(from)) return {};
    std::size_t count = 0;
    for (std::optional<Reached> next; count < reached.size() && (next = search_.next_reached()) && next->cost <= limit;)
        reached[count++] = *next;
    return reached.first(count);
}

std::optional<Place> Query::random_point(Vec3 from, double limit, std::uint64_t seed) {
    if (!begin_flood(from)) return std::nullopt;
    Random random(seed);
    RegionId picked = kNoRegion;
    double total = 0;
    for (auto next = search_.next_reached(); next && next->cost <= limit; next = search_.next_reached()) {
        if (random.accepts(weight_of(layer_->kind, layer_->region(next->region)), total)) picked = next->region;
    }
    if (picked == kNoRegion) return std::nullopt;

    const Region region = layer_->region(picked);
    return in_input_axes(Place{picked, layer_->kind == LayerKind::walk  ? point_in(WalkPolygon(region), random)
                                       : layer_->kind == LayerKind::fly ? point_in(Cell(region), region.frame, random)
                                                                        : waypoint(region)});
}

}  // namespace navbake::runtime
