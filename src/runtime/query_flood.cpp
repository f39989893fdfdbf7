// The questions of `Query` about all that can be reached from a point.

#include "format/cell.hpp"
#include "geometry/elementary.hpp"
#include "runtime/query.hpp"

namespace navbake::runtime {
namespace {

/// The most points that are drawn from one region.
constexpr int kMostDraws = 64;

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

    /// The time to the next event of a Poisson process.
    double waiting_time(double rate) { return -elementary::log(1 - uniform()) / rate; }

private:
    std::uint64_t state_;
};

/// Draws points evenly from the part of a region that lies in a box.
class RegionSampler {
public:
    RegionSampler(LayerKind kind, const Region& region, const Box& range) : kind_(kind), region_(region) {
        if (kind == LayerKind::walk) {
            outline_ = outline_of(region);
            for (const Plane& side : {Plane{{1, 0, 0}, range.hi.x}, Plane{{-1, 0, 0}, -range.lo.x},
                                      Plane{{0, 0, 1}, range.hi.z}, Plane{{0, 0, -1}, -range.lo.z}})
                outline_.clip(side);
            size_ = outline_.size() < 3 ? 0 : outline_.area_normal().y / 2;
        } else if (kind == LayerKind::fly) {
            box_ = intersection(Cell(region).box(), region.frame.to_lattice(range));
            size_ = box_.empty() ? 0 : box_.volume() * region.frame.to_layer.determinant();
        }
    }

    /// The area or volume that points are drawn from; 1 for a waypoint.
    [[nodiscard]] double size() const { return size_; }

    /// Nothing for a point that a cell's cuts remove.
    std::optional<Vec3> draw(Random& random) const {
        if (kind_ == LayerKind::graph) return waypoint(region_);
        if (kind_ == LayerKind::fly) {
            const Vec3 size = box_.size();
            const Vec3 offset{size.x * random.uniform(), size.y * random.uniform(), size.z * random.uniform()};
            const Vec3 point = region_.frame.to_layer(box_.lo + offset);
            return Cell(region_).contains(point) ? std::optional(point) : std::nullopt;
        }
        int corner = 1;
        for (double left = 2 * size_ * random.uniform(); corner + 2 < outline_.size(); ++corner) {
            left -= turn(outline_[0], outline_[corner], outline_[corner + 1]);
            if (left < 0) break;
        }
        const Vec3 across = lerp(outline_[corner], outline_[corner + 1], random.uniform());
        return WalkPolygon(region_).drop(lerp(outline_[0], across, std::sqrt(random.uniform())));
    }

private:
    LayerKind kind_;
    Region region_;
    Polygon outline_;
    Box box_;
    double size_ = 1;
};

}  // namespace

std::optional<Place> Query::begin_flood(Vec3 from) {
    request_ = {};
    std::optional<Place> start = snapped(from);
    if (start) start = way_in(*start, start->point);
    if (start) search_.begin_flood(*start, filter);
    return start;
}

std::span<Reached> Query::flood(Vec3 from, double limit, std::span<Reached> reached) {
    if (!begin_flood(from)) return {};
    std::size_t count = 0;
    while (count < reached.size()) {
        const std::optional<Reached> next = search_.next_reached();
        if (!next || !(next->cost <= limit)) break;
        reached[count++] = *next;
    }
    return reached.first(count);
}

/// Each region offers points as a Poisson process whose rate is its size. The first point in time that is within the
/// limit is then uniform over all such points, and one pass finds it.
std::optional<Place> Query::random_point(Vec3 from, double limit, std::uint64_t seed) {
    const std::optional<Place> start = begin_flood(from);
    if (!start) return std::nullopt;
    const double lowest_cost = filter.lowest_cost();
    if (layer_->open_outside)
        limit -= std::sqrt(distance_squared(layer_->bounds, layer_->from_input(from))) * lowest_cost;
    const double reach = std::min(limit / lowest_cost, length(layer_->bounds.size()) + layer_->agent.cell);
    const Box range = Box{start->point, start->point}.grown(reach);

    Random random(seed);
    std::optional<Place> picked;
    double earliest = kHuge;
    for (auto next = search_.next_reached(); next && next->cost <= limit; next = search_.next_reached()) {
        if (next->region == start->region) picked = start;
        const RegionSampler sampler(layer_->kind, layer_->region(next->region), range);
        double time = 0;
        for (int draws = 0; draws < kMostDraws && sampler.size() > 0; ++draws) {
            time += random.waiting_time(sampler.size());
            if (time >= earliest) break;
            const std::optional<Vec3> point = sampler.draw(random);
            // A cost on the ground is seen from above, so that alone would let a point on a slope lie beyond the limit.
            if (!point || distance(start->point, *point) > reach || search_.cost_in_reached(*point) > limit) continue;
            picked = Place{next->region, *point};
            earliest = time;
        }
    }
    return in_input_axes(picked);
}

}  // namespace navbake::runtime
