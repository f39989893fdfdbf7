#include "runtime/path/ground_path.hpp"

#include <utility>

#include "runtime/spatial/trace.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::runtime {
namespace {

/// How far, in metres, a path may leave the surface to save a point.
constexpr double kHeightTolerance = 0.02;
constexpr int kMostRounds = 12;

/// The index of the step of `ahead` at which a run that ends at `end` meets it; `ahead.size()` if there is none.
/// A run that ends on an edge may be on the wrong side of it, and the step across is then appended to `run`.
std::size_t rejoin(const Layer& layer, const Place& end, std::span<const Step> ahead, Corridor& run) {
    const auto index_of = [&](RegionId id) {
        return std::size_t(std::ranges::find(ahead, id, &Step::region) - ahead.begin());
    };
    if (const std::size_t index = index_of(end.region); index < ahead.size()) return index;
    const auto holds_end = [&](std::size_t index) {
        return index < ahead.size() && holds(layer.region(ahead[index].region), end.point);
    };
    const WalkPolygon floor(layer.region(end.region));
    for (int edge = 0; edge < floor.outline().size(); ++edge) {
        const std::size_t index = index_of(floor.neighbour(layer, edge));
        if (!holds_end(index)) continue;
        run.push({ahead[index].region, Entry::link, std::uint32_t(edge), end.point});
        return index;
    }
    for (const StoredJoin& join : layer.joins_from(end.region)) {
        if (join.kind != JoinKind::portal || !holds_end(index_of(join.to))) continue;
        run.push({join.to, Entry::join, index_of_join(layer, join), end.point});
        return index_of(join.to);
    }
    return ahead.size();
}

/// The first step is where the steps start, and so crosses nothing.
bool crosses_join(std::span<const Step> steps) {
    return !steps.empty() && std::ranges::find(steps.subspan(1), Entry::join, &Step::entry) != steps.end();
}

bool is_on_segment(Vec3 a, Vec3 b, Vec3 p, double slack) {
    return flat_distance(p, closest_on_flat_segment(a, b, p)) <= slack;
}

bool has_reached(Vec3 p, const Edge& portal, double slack) {
    const bool is_past = turn(p, portal.right, portal.left) <= tolerance::kArea;
    return is_on_segment(portal.right, portal.left, p, is_past ? slack : tolerance::kNegligible);
}

/// Whether the line from `a` by way of `tip` to `b` goes out and comes back along itself.
bool is_spike(Vec3 a, Vec3 tip, Vec3 b, double slack) {
    return std::min(flat_distance(a, tip), flat_distance(tip, b)) > slack &&
           (is_on_segment(a, tip, b, slack) || is_on_segment(tip, b, a, slack));
}

/// Takes heights along a straight run, and keeps a point only when no line from the last one fits them all.
class Profile {
public:
    Profile(Vec3 from, Vec3 to, Buffer<Vec3>& points)
        : from_(from), to_(to), points_(points), kept_(from.y), latest_(from.y) {}

    void add(double along, double height) {
        if (along <= latest_along_ + tolerance::kRatio) return;
        double per_run = 1 / (along - kept_along_);
        if (const double slope = (height - kept_) * per_run; slope < lowest_ || slope > highest_) {
            const Vec3 at = lerp(from_, to_, latest_along_);
            points_.push({at.x, latest_, at.z});
            kept_along_ = latest_along_;
            kept_ = latest_;
            lowest_ = -kHuge;
            highest_ = kHuge;
            per_run = 1 / (along - kept_along_);
        }
        lowest_ = std::max(lowest_, (height - kHeightTolerance - kept_) * per_run);
        highest_ = std::min(highest_, (height + kHeightTolerance - kept_) * per_run);
        latest_along_ = along;
        latest_ = height;
    }

private:
    Vec3 from_, to_;
    Buffer<Vec3>& points_;
    double kept_, latest_, kept_along_ = 0, latest_along_ = 0;
    double lowest_ = -kHuge, highest_ = kHuge;
};

}  // namespace

Edge portal_into(const Layer& layer, const Step& before, const Step& step) {
    const Region region = layer.region(before.region);
    if (step.entry == Entry::link) {
        const Numbers& starts = region.piece().corner_starts;
        const std::uint32_t first = starts[region.index], right = first + step.index;
        return {corner_of(region.frame, right),
                corner_of(region.frame, right + 1 == starts[region.index + 1] ? first : right + 1)};
    }
    return portal_of(layer, layer.join(join_into(layer, before, step)));
}

GroundPath::GroundPath(const Layer& layer, std::size_t room, std::pmr::memory_resource* memory)
    : layer_(&layer), samples_(3 * 512, memory), bends_(2 * room, memory), better_(room, memory) {}

void GroundPath::follow_floor(std::span<const Step> corridor, Vec3 from, Vec3 to, Buffer<Vec3>& points) {
    if (flat(from) == flat(to)) return points.push(to);
    Profile profile(from, to, points);
    std::optional<double> level = from.y;
    SourcePolygon latest{};
    for (const Step& step : corridor) {
        // The parts that an overlay makes of a polygon share its heights.
        const Region region = layer_->region(step.region);
        if (const SourcePolygon whole = region.whole(), before = std::exchange(latest, whole);
            whole.frame == before.frame && whole.index == before.index)
            continue;
        // Level floor at the height of the floor before it has nothing to add.
        const DetailMesh surface(region);
        if (const std::optional<double> before = std::exchange(level, surface.level()); level && level == before)
            continue;
        samples_.clear();
        surface.cross(from, to, samples_);
        std::ranges::sort(samples_, {}, [](const HeightSample& at) { return std::pair(at.along, at.height); });
        for (const HeightSample& sample : samples_) profile.add(sample.along, sample.height);
    }
    profile.add(1, to.y);
    points.push(to);
}

/// The funnel algorithm (Lee and Preparata, 1984), in the form that restarts at each bend and so needs no stack.
[[gnu::flatten]] void GroundPath::funnel(std::span<const Step> corridor, const Bend& from, const Bend& to) {
    bends_.push(from);
    Bend apex = from, left = apex, right = apex;
    const double slack = same_line_for(layer_->agent);
    const bool has_joins = crosses_join(corridor.subspan(from.step, to.step - from.step));
    // A line that runs along a join may be on the wrong side of it by rounding, and then goes round its far end.
    const auto add_bend = [&](const Bend& bend) {
        const std::size_t last = bends_.size() - 1;
        if (has_joins && last > 0 && !bends_[last].is_fixed &&
            is_spike(bends_[last - 1].point, bends_[last].point, bend.point, slack))
            bends_.truncate(last);
        bends_.push(bend);
    };
    for (std::size_t i = from.step + 1; i <= to.step; ++i) {
        const Edge portal = i < to.step ? portal_into(*layer_, corridor[i - 1], corridor[i]) : Edge{to.point, to.point};
        // The polygons of a join may overlap a little, and an apex there may already be past a portal.
        if (i < to.step && has_joins && has_reached(apex.point, portal, slack)) {
            left = right = {apex.point, i};
            continue;
        }
        const bool round_left = turn(apex.point, left.point, portal.right) > tolerance::kArea;
        if (round_left || turn(apex.point, right.point, portal.left) < -tolerance::kArea) {
            apex = left = right = round_left ? left : right;
            add_bend({apex.point, apex.step});
            i = apex.step;
            continue;
        }
        // A portal that the apex lies on, at an end or between them, hides nothing.
        if (i < to.step && std::abs(turn(apex.point, portal.right, portal.left)) <= tolerance::kArea &&
            dot(flat(portal.left - apex.point), flat(portal.right - apex.point)) <= tolerance::kArea) {
            left = right = {apex.point, i};
            continue;
        }
        if (turn(apex.point, left.point, portal.left) <= tolerance::kArea) left = {portal.left, i};
        if (turn(apex.point, right.point, portal.right) >= -tolerance::kArea) right = {portal.right, i};
    }
    add_bend(to);
}

void GroundPath::find_bends(std::span<const Step> corridor, Vec3 goal) {
    bends_.clear();
    Bend from{corridor.front().point, 0, true};
    for (std::size_t i = 1; i < corridor.size(); ++i) {
        if (corridor[i].refracts) {
            const Vec3 point = corridor[i].point;
            const Bend bend{
                {point.x, DetailMesh(layer_->region(corridor[i].region)).height_at(point), point.z}, i, true};
            funnel(corridor, std::exchange(from, bend), bend);
            continue;
        }
        if (corridor[i].entry != Entry::join) continue;
        const StoredJoin& join = join_into(*layer_, corridor[i - 1], corridor[i]);
        if (join.kind == JoinKind::portal) continue;
        funnel(corridor, from, {corridor[i].point, i, true});
        from = {arrival(layer_->join(join), corridor[i].point), i, true};
    }
    funnel(corridor, from, {goal, corridor.size(), true});
}

/// A corridor may pass a vertex in open ground on the wrong side, and the line then bends there for nothing. For each
/// bend, this tries a straight run across the corner, and puts the polygons of one that is clear into the corridor.
bool GroundPath::cut_corners(Corridor& corridor, const Filter& filter) {
    better_.clear();
    std::size_t copied = 0;  // steps before this one are dealt with
    const auto try_run = [&](std::size_t bend, double share) {
        const Bend &before = bends_[bend - 1], &at = bends_[bend], &after = bends_[bend + 1];
        const Vec3 from = lerp(at.point, before.point, share), to = lerp(at.point, after.point, share);
        const std::size_t earliest = std::max(before.step + 1, copied);
        std::size_t kept = at.step;
        while (kept >= earliest && !holds(layer_->region(corridor[kept - 1].region), from)) --kept;
        if (kept < earliest) return false;

        const RegionId start = corridor[kept - 1].region;
        better_.append(corridor.all().subspan(copied, kept - copied));
        const std::size_t run = better_.size();
        const TraceResult traced = trace(*layer_, {start, from}, to, &better_);
        if (!traced.is_clear()) return false;
        const std::size_t rejoined =
            rejoin(*layer_, {traced.region, to}, corridor.all().subspan(at.step, after.step - at.step), better_);
        if (at.step + rejoined == after.step) return false;
        const double price =
            std::min(filter.cost_in(*layer_, start), filter.cost_in(*layer_, corridor[at.step + rejoined].region));
        const double highest = filter.highest_cost(*layer_, better_.all().subspan(run));
        if (highest > price || !filter.may_follow(*layer_, better_.all().subspan(run - 1))) return false;
        copied = at.step + rejoined + 1;
        return true;
    };

    for (std::size_t bend = 1; bend + 1 < bends_.size(); ++bend) {
        const std::size_t mark = better_.size(), copied_before = copied;
        const auto try_afresh = [&](double share) {
            better_.truncate(mark);
            copied = copied_before;
            return try_run(bend, share);
        };
        // Most bends are at a wall, which the shortest run shows at once.
        constexpr double kShortest = tolerance::kNegligible;
        if (bends_[bend].is_fixed || !try_afresh(kShortest) ||
            !std::ranges::any_of(std::array{0.999, 0.45, 0.1, kShortest}, try_afresh))
            better_.truncate(mark);
    }
    if (copied == 0) return false;
    better_.append(corridor.all().subspan(copied));
    if (better_.overflowed()) return false;
    std::swap(corridor, better_);
    return true;
}

bool GroundPath::pull(Corridor& corridor, Vec3 goal, const Filter& filter, Buffer<Vec3>& points) {
    find_bends(corridor.all(), goal);
    for (int round = 0; round < kMostRounds && cut_corners(corridor, filter); ++round) find_bends(corridor.all(), goal);

    return append_points(corridor.all(), points);
}

bool GroundPath::pull_within(Corridor& corridor, Vec3 goal, const Filter& filter, Buffer<Vec3>& points) {
    find_bends(corridor.all(), goal);
    if (std::ranges::count(bends_.all(), true, &Bend::is_fixed) > 2) settle_crossings(corridor, goal, filter);
    return append_points(corridor.all(), points);
}

bool GroundPath::append_points(std::span<const Step> corridor, Buffer<Vec3>& points) {
    points.push(bends_[0].point);
    for (std::size_t i = 1; i < bends_.size(); ++i) {
        const Bend &from = bends_[i - 1], &to = bends_[i];
        // The polygons that fan round the bend are only touched.
        std::size_t end = to.step;
        for (; !to.is_fixed && end > from.step + 1; --end) {
            const Edge portal = portal_into(*layer_, corridor[end - 2], corridor[end - 1]);
            if (portal.left != to.point && portal.right != to.point) break;
        }
        follow_floor(corridor.subspan(from.step, end - from.step), from.point, to.point, points);
    }
    return !bends_.overflowed() && !points.overflowed();
}

}  // namespace navbake::runtime
