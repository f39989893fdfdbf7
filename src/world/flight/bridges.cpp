#include "world/flight/bridges.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "fly/link_ends.hpp"
#include "format/overlap.hpp"
#include "geometry/components.hpp"
#include "world/flight/cell_lookup.hpp"

namespace navbake::world::flight {
namespace {

using format::Frame;

// All in cells.
constexpr double kDepth = 0.25;
/// Enough that a point is still inside after rounding to single precision. Bridges keep this much more clearance too.
constexpr double kLeastDepth = 0.02;
constexpr double kBridgeSpacing = 6;
/// A cell that ends at a wall is nearer to it than this and the radius.
constexpr double kRoomBeyond = 3;
constexpr double kFirstRange = 16;

/// A large face gets no more than this many samples each way, so time follows the number of cells.
constexpr int kMostAcross = 8;
/// How many of the nearest openings each one tries, how many of its samples, and how many partners for each sample.
constexpr std::size_t kNeighbours = 12, kEnds = 256, kPartners = 4;

template <class Visit>
void spread_over(const format::CellShape& shape, int side, Visit&& visit) {
    const Polygon face = shape.face(side);
    if (face.empty()) return;
    const int axis = side / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
    Vec3 point = face.centre();
    point[axis] += side % 2 == 0 ? kDepth : -kDepth;
    visit(point);
    const Box bounds = face.bounds();
    const Int3 across = min(ceil_to_int(bounds.size() / kBridgeSpacing), Int3::all(kMostAcross));
    for (int i = 0; across[u] * across[v] > 1 && i < across[u] * across[v]; ++i) {
        const int column = i % across[u], row = i / across[u];
        point[u] = bounds.lo[u] + bounds.size()[u] * (column + 0.5) / across[u];
        point[v] = bounds.lo[v] + bounds.size()[v] * (row + 0.5) / across[v];
        visit(point);
    }
}

void add_openings(const Body& body, const Frame& frame, int side, double radius, std::vector<Opening>& openings) {
    const format::Piece& piece = frame.piece;
    const int axis = side / 2;
    IntBox plane = piece.index.back().value();
    plane.lo[axis] = plane.hi[axis] = side % 2 == 0 ? plane.lo[axis] : plane.hi[axis];
    std::vector<std::uint32_t> cells;
    piece.search_index([&](const IntBox& node) { return node.touches(plane); },
                       [&](std::uint32_t cell) {
                           if (piece.boxes[cell].value().touches(plane)) cells.push_back(cell);
                       });

    Components connected(cells.size());
    for (std::uint32_t i = 0; i < cells.size(); ++i) {
        piece.for_each_neighbour(cells[i], [&](std::uint32_t next) {
            const auto at = std::ranges::lower_bound(cells, next);
            if (at != cells.end() && *at == next) connected.join(i, std::uint32_t(at - cells.begin()));
        });
    }

    Vec3 step;
    step[axis] = side % 2 == 0 ? -1 : 1;
    const Vec3 outwards = frame.to_layer.direction(step);
    std::map<std::uint32_t, Opening> found;
    for (std::uint32_t i = 0; i < cells.size(); ++i) {
        const format::Cell cell({frame, cells[i]});
        spread_over(cell.shape(), side, [&](Vec3 local) {
            const Vec3 point = frame.to_layer(local);
            if (!cell.shape().holds(local, kLeastDepth) ||
                !is_clear(body, point, point + outwards * kRoomBeyond, radius))
                return;
            Opening& opening = found.try_emplace(connected.root(i), Opening{&body, outwards}).first->second;
            opening.samples.push_back(point);
            opening.bounds.add(point);
        });
    }
    for (auto& [root, opening] : found) openings.push_back(std::move(opening));
}

double gap_between(const Box& a, const Box& b) { return length(max(max(a.lo - b.hi, b.lo - a.hi), {})); }

struct Span {
    double length;
    Spot from, to;
};

class BridgeFinder {
public:
    BridgeFinder(const Opening& opening, const Bodies& bodies, const Layer& layer, int most)
        : opening_(opening), bodies_(bodies), layer_(layer), most_(most), cell_(layer.agent.cell) {}

    Bridges find(const Openings& openings) {
        ends_ = loose_ends(opening_);
        if (ends_.empty()) return std::move(bridges_);
        if (layer_.open_outside) choose(spans_to_open_space());

        std::size_t tried = 0;
        for (double near = -1, far = kFirstRange * cell_; near < longest_ && tried < kNeighbours;
             near = std::exchange(far, 4 * far)) {
            const Box range = opening_.bounds.grown(far);
            bridges_.reach.add(range);
            for (const Opening* other : openings_between(openings, near, far)) {
                if (gap_between(opening_.bounds, other->bounds) > longest_ || tried == kNeighbours) break;
                const std::vector<Span> spans = spans_to(*other);
                tried += spans.empty() ? 0 : 1;
                choose(spans);
            }
            if (far > kFarthest) break;
        }
        return std::move(bridges_);
    }

private:
    /// In metres: beyond every part.
    static constexpr double kFarthest = 1e9;

    /// The samples that are still in a cell of their part, and that lead into no other's.
    std::vector<Spot> loose_ends(const Opening& opening) {
        bridges_.reach.add(opening.bounds.grown(length(opening.outwards)));
        const auto is_own = [&](const Frame& frame) { return frame.part == slot_of(opening.body->part->id); };
        const auto is_other = [&](const Frame& frame) { return !is_own(frame); };
        std::vector<Spot> ends;
        for (const Vec3& sample : opening.samples) {
            if (cell_at(layer_, sample + opening.outwards * kDepth, -format::kTouching, is_other)) continue;
            if (const auto end = cell_at(layer_, sample, kLeastDepth, is_own)) ends.push_back(*end);
        }
        return ends;
    }

    [[nodiscard]] bool is_clear(Vec3 a, Vec3 b) const {
        return flight::is_clear(bodies_, a, b, layer_.agent.radius + kLeastDepth * cell_);
    }

    /// Looks ever further from each end.
    std::vector<Span> spans_to_open_space() {
        const auto is_tile = [](const Frame& frame) { return frame.part == slot_of(Id::none); };
        std::vector<Span> spans;
        for (const Spot& end : ends_) {
            for (Vec3 step = opening_.outwards;; step = step * 1.5) {
                const Vec3 ahead = layer_.bounds.grown(-cell_).clamp(end.point + step);
                bridges_.reach.add(Box{ahead, ahead}.grown(cell_));
                const std::optional<Spot> open = cell_at(layer_, ahead, -format::kTouching, is_tile);
                if (open) {
                    const format::Region tile = layer_.region(open->region);
                    const Vec3 inside =
                        tile.frame.to_layer(fly::link_end_in(format::Cell(tile).shape(), tile.frame.to_lattice(ahead)));
                    spans.push_back({distance(end.point, inside), end, {open->region, inside}});
                }
                if (open || ahead != end.point + step || !is_clear(end.point, ahead)) break;
            }
        }
        return spans;
    }

    /// Those of other parts that may face this one, nearest first.
    [[nodiscard]] std::vector<const Opening*> openings_between(const Openings& openings, double near,
                                                               double far) const {
        std::vector<const Opening*> found;
        openings.for_each(opening_.bounds.grown(far), [&](const Opening* other) {
            const double gap = gap_between(opening_.bounds, other->bounds);
            if (other->body != opening_.body && gap > near && gap <= far && is_ahead(opening_, other->bounds) &&
                is_ahead(*other, opening_.bounds))
                found.push_back(other);
        });
        std::ranges::stable_sort(found, {}, [&](const Opening* other) {
            return std::tuple(gap_between(opening_.bounds, other->bounds), other->bounds, other->outwards);
        });
        return found;
    }

    static bool is_ahead(const Opening& opening, const Box& box) {
        return dot(box.centre() - opening.samples[0], opening.outwards) + dot(box.size(), abs(opening.outwards)) / 2 >
               0;
    }

    /// The same whichever of the two openings asks.
    std::vector<Span> spans_to(const Opening& other) {
        std::vector<Spot> few = ends_, many = loose_ends(other);
        const bool is_turned = std::tuple(many.size(), other.bounds) < std::tuple(few.size(), opening_.bounds);
        if (is_turned) std::swap(few, many);
        const Box& target = is_turned ? opening_.bounds : other.bounds;
        std::ranges::stable_sort(few, {}, [&](const Spot& end) { return distance_squared(target, end.point); });
        few.resize(std::min(few.size(), kEnds));

        std::vector<Span> spans;
        for (const Spot& end : few) {
            const auto last = many.begin() + std::ptrdiff_t(std::min(many.size(), kPartners));
            std::ranges::partial_sort(many, last, {}, [&](const Spot& spot) {
                return std::pair(distance(spot.point, end.point), spot.point);
            });
            for (auto spot = many.begin(); spot != last; ++spot)
                spans.push_back({distance(spot->point, end.point), end, *spot});
        }
        return spans;
    }

    [[nodiscard]] double not_much_longer(double shortest) const { return 1.5 * shortest + 8 * cell_; }

    /// The shortest clear span, then each time the one furthest from those chosen, among those not much longer.
    void choose(std::vector<Span> spans) {
        std::ranges::stable_sort(spans, {}, &Span::length);
        std::vector<Span> clear, chosen;
        for (const Span& span : spans) {
            if (!clear.empty() && span.length > not_much_longer(clear[0].length)) break;
            if (is_clear(span.from.point, span.to.point)) clear.push_back(span);
        }
        if (clear.empty()) return;
        longest_ = std::min(longest_, not_much_longer(clear[0].length));

        const auto room = [&](const Span& span) {
            double nearest = kHuge;
            for (const Span& other : chosen) nearest = std::min(nearest, distance(span.from.point, other.from.point));
            return nearest;
        };
        while (std::ssize(chosen) < most_) {
            const Span best = std::ranges::max(clear, {}, room);
            if (room(best) < cell_) break;
            chosen.push_back(best);
            const auto [from, to] = std::pair(best.from, best.to);
            bridges_.joins.push_back(
                {from.region, to.region, from.point, from.point, to.point, to.point, JoinKind::bridge});
        }
    }

    const Opening& opening_;
    const Bodies& bodies_;
    const Layer& layer_;
    int most_;
    double cell_;
    std::vector<Spot> ends_;
    /// Openings further off than this are not tried, since a much shorter bridge has been found.
    double longest_ = kHuge;
    Bridges bridges_;
};

}  // namespace

std::vector<Opening> openings_of(const Body& body, double radius) {
    std::vector<Opening> openings;
    // The sides of a sector are borders, and what lies beyond them may not be loaded.
    if (body.kind != Body::Kind::interior || body.is_sector()) return openings;
    for (const auto& [source, live] : body.frames) {
        for (int side = 0; side < 6 && !source->derived; ++side) add_openings(body, *live, side, radius, openings);
    }
    return openings;
}

Bridges find_bridges(const Opening& opening, const Openings& openings, const Bodies& bodies, const Layer& layer,
                     int most) {
    Bridges bridges = BridgeFinder(opening, bodies, layer, most).find(openings);
    bridges.reach = bridges.reach.grown(layer.agent.radius + layer.agent.cell);
    return bridges;
}

}  // namespace navbake::world::flight
