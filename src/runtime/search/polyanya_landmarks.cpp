// Landmarks let a `Polyanya` search pass over what leads nowhere: the ALT heuristic (Goldberg and Harrelson, 2005).
// A large layer has them baked. In a small one, the search measures its own when it is made.

#include <utility>
#include "format/walk_polygon.hpp"
#include "runtime/search/polyanya.hpp"

namespace navbake::runtime {
namespace {

/// A layer with this many polygons has its landmarks baked.
constexpr std::uint32_t kManyPolygons = 2048;

/// A component with fewer portals is searched quickly without.
constexpr std::size_t kFewestPortals = 48;

/// Bearings stop growing at this many diagonals of the layer, which only weakens them.
constexpr double kMostDiagonals = 8;

}  // namespace

/// Makes the right end of a portal a landmark, and returns the portal that is now furthest from all of them. That is
/// `kNone` in a small component.
std::uint32_t Polyanya::measure_from(std::uint32_t way, std::size_t landmark, double step) {
    clear();
    add({.root = cache_.portal(way).ends[kRight],
         .price = 1,
         .polygon = cache_.find(cache_.portal(way).next_region),
         .kind = Kind::start});
    std::uint32_t budget = UINT32_MAX;
    if (run(budget) == State::overflowed) return kNone;

    std::size_t count = 0;
    std::pair<int, std::uint32_t> furthest{0, way};
    for (std::uint32_t other = 0; other < cache_.portal_count(); ++other) {
        Portal& portal = cache_.portal(other);
        const Portal& record = cache_.portal(std::min(other, portal.twin));
        // A portal without a twin has been reached only from its own side, which may be the long way round.
        if (record.search != search_ || portal.twin == kNone) continue;
        ++count;
        const int flip = int{portal.twin < other};
        std::array<PolygonCache::Bearings, 2>& bearings = cache_.bearings(other);
        for (const int end : {kRight, kLeft}) {
            const double metres = std::min(record.costs[end ^ flip], record.costs[1 ^ end ^ flip] + portal.width);
            bearings[end][landmark] = std::int16_t(std::min<double>(INT16_MAX, metres / step));
        }
        const int nearest = *std::min_element(bearings[kRight].begin(), bearings[kRight].begin() + landmark + 1);
        furthest = std::max(furthest, {nearest, other});
        if (portal.bearing_count == landmark) ++portal.bearing_count;
    }
    return count < kFewestPortals ? kNone : furthest.second;
}

void Polyanya::survey() {
    // A link leads one way, and a difference of distances along it is no bound.
    const Layer& layer = *layer_;
    if (layer.pages != nullptr || layer.base != nullptr || layer.id_count >= kManyPolygons ||
        std::ranges::count(layer.joins, JoinKind::portal, &StoredJoin::kind) != std::ssize(layer.joins))
        return;
    for (RegionId region = 0; region < layer.id_count; ++region) {
        if (layer.exists(region) && cache_.find(region) == kNone) return;
    }

    // A survey keeps to the room that the query was made with.
    const std::size_t most_nodes = std::exchange(most_nodes_, nodes_.capacity());
    const double step = std::max(kMostDiagonals * length(layer.bounds.size()) / INT16_MAX, tolerance::kTransform);
    const Filter any(layer, nodes_.get_allocator().memory);
    filter_ = &any;
    is_surveying_ = true;
    lowest_cost_ = 0;
    for (std::uint32_t way = 0; way < cache_.portal_count() && state_ != State::overflowed; ++way) {
        if (cache_.portal(way).bearing_count != 0 || cache_.portal(way).next != kNone) continue;
        std::uint32_t next = measure_from(way, 0, step);
        for (std::size_t landmark = 0; landmark < PolygonCache::kMostBearings && next != kNone; ++landmark)
            next = measure_from(next, landmark, step);
    }
    if (state_ != State::overflowed) surveyed_step_ = step;
    is_surveying_ = false;
    filter_ = nullptr;
    most_nodes_ = most_nodes;
    state_ = State::exhausted;
}

void Polyanya::aim_landmarks(std::uint32_t polygon) {
    // Baked distances cross joins only at samples, and so may be a little too long.
    const double baked_step = is_fine_ && !layer_->joins.empty() ? 0 : 2 * layer_->landmark_step;
    const double step = surveyed_step_ > 0 ? surveyed_step_ : baked_step;
    landmark_step_ = 0;
    if (step == 0) return;
    nearest_.fill(0);
    furthest_.fill(INT16_MAX);
    const auto bound_by = [&](Flat corner, const PolygonCache::Bearings& bearings) {
        // Two steps more cover the rounding of both bearings.
        const int away = std::min(ceil_to_int(length(corner - aim_) / step), INT16_MAX) + 2;
        for (std::size_t i = 0; i < bearings.size(); ++i) {
            nearest_[i] = std::int16_t(std::max<int>(nearest_[i], bearings[i] - away));
            furthest_[i] = std::int16_t(std::min<int>(furthest_[i], bearings[i] + away));
        }
        landmark_step_ = float(step);
    };
    if (surveyed_step_ > 0) {
        const PolygonCache::Polygon& own = cache_.polygon(polygon);
        for (std::uint32_t way = own.first_portal; way < own.last_portal; ++way) {
            const Portal& portal = cache_.portal(way);
            if (portal.bearing_count != PolygonCache::kMostBearings) continue;
            for (const int end : {kRight, kLeft}) bound_by(portal.ends[end], cache_.bearings(way)[end]);
        }
        return;
    }
    const auto [frame, index] = layer_->region(goal_.region).whole();
    for (std::uint32_t at = frame->piece.corner_starts[index]; at < frame->piece.corner_starts[index + 1]; ++at) {
        if (const auto bearings = PolygonCache::baked_bearings(*frame, at))
            bound_by(Flat::of(corner_of(*frame, at)), *bearings);
    }
}

}  // namespace navbake::runtime
