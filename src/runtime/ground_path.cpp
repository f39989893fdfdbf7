#include "runtime/ground_path.hpp"

#include "runtime/floor.hpp"

namespace navbake::runtime {
namespace {

/// How far, in metres, a path may leave the surface to save a point.
constexpr double kHeightTolerance = 0.02;

struct Portal {
    Vec3 right, left;
};

Portal portal_into(const Layer& layer, const Step& before, const Step& step) {
    const Region region = layer.region(before.region);
    if (step.entry == Entry::link) {
        const Floor floor(region);
        return {floor.outline()[int(step.index)], floor.outline().after(int(step.index))};
    }
    const Join join = layer.join(layer.joins[step.index]);
    const bool faces_out = turn(Floor(region).outline().centre(), join.start_a, join.start_b) > 0;
    return faces_out ? Portal{join.start_a, join.start_b} : Portal{join.start_b, join.start_a};
}

/// Takes heights along a straight run, and keeps a point only when no line from the last one fits them all.
class Profile {
public:
    Profile(Vec3 from, Vec3 to, Buffer<Vec3>& points)
        : from_(from), to_(to), points_(points), kept_(from.y), latest_(from.y) {}

    void add(double along, double height) {
        if (along <= latest_along_ + 1e-9) return;
        if (const double slope = (height - kept_) / (along - kept_along_); slope < lowest_ || slope > highest_) {
            const Vec3 at = lerp(from_, to_, latest_along_);
            points_.push({at.x, latest_, at.z});
            kept_along_ = latest_along_, kept_ = latest_;
            lowest_ = -1e300, highest_ = 1e300;
        }
        lowest_ = std::max(lowest_, (height - kHeightTolerance - kept_) / (along - kept_along_));
        highest_ = std::min(highest_, (height + kHeightTolerance - kept_) / (along - kept_along_));
        latest_along_ = along, latest_ = height;
    }

private:
    Vec3 from_, to_;
    Buffer<Vec3>& points_;
    double kept_, latest_, kept_along_ = 0, latest_along_ = 0;
    double lowest_ = -1e300, highest_ = 1e300;
};

}  // namespace

GroundPath::GroundPath(const Layer& layer) : layer_(&layer), samples_(3 * 512) {}

void GroundPath::follow_floor(std::span<const Step> corridor, Vec3 from, Vec3 to, Buffer<Vec3>& points) {
    const double run_squared = length_squared(flat(to - from));
    if (run_squared == 0) return;
    Profile profile(from, to, points);
    for (const Step& step : corridor) {
        const Floor floor(layer_->region(step.region));
        samples_.clear();
        for (int index = 0; index < floor.triangle_count(); ++index) {
            const Triangle t = floor.triangle(index);
            const std::array sides{turn(from, to, t[0]), turn(from, to, t[1]), turn(from, to, t[2])};
            for (int i = 0; i < 3; ++i) {
                const int j = (i + 1) % 3;
                if (sides[i] != 0 && sides[i] * sides[j] >= 0) continue;
                const Vec3 crossing = sides[i] == 0 ? t[i] : lerp(t[i], t[j], sides[i] / (sides[i] - sides[j]));
                const double along = dot(flat(crossing - from), flat(to - from)) / run_squared;
                if (along < 1 - 1e-9) samples_.push({along, crossing.y});
            }
        }
        std::sort(samples_.begin(), samples_.end(), [](const Sample& a, const Sample& b) { return a.along < b.along; });
        for (const Sample& sample : samples_) profile.add(sample.along, sample.height);
    }
    profile.add(1, to.y);
    points.push(to);
}

/// The funnel algorithm (Lee and Preparata, 1984), in the form that restarts at each bend and so needs no stack.
void GroundPath::pull_stretch(std::span<const Step> corridor, Vec3 from, Vec3 to, Buffer<Vec3>& points) {
    struct Corner {
        Vec3 point;
        std::size_t step;
    };
    points.push(from);
    Corner apex{from, 0}, left = apex, right = apex;
    for (std::size_t i = 1; i <= corridor.size(); ++i) {
        const Portal portal = i < corridor.size() ? portal_into(*layer_, corridor[i - 1], corridor[i]) : Portal{to, to};
        const bool round_left = turn(apex.point, left.point, portal.right) > 0;
        if (round_left || turn(apex.point, right.point, portal.left) < 0) {
            const Corner bend = round_left ? left : right;
            follow_floor(corridor.subspan(apex.step, bend.step - apex.step), apex.point, bend.point, points);
            apex = left = right = bend;
            i = bend.step;
            continue;
        }
        // A portal that the apex lies on, at an end or between them, hides nothing.
        if (i < corridor.size() && turn(apex.point, portal.right, portal.left) <= 1e-9 &&
            dot(flat(portal.left - apex.point), flat(portal.right - apex.point)) <= 1e-9) {
            left = right = {apex.point, i};
            continue;
        }
        if (turn(apex.point, left.point, portal.left) <= 0) left = {portal.left, i};
        if (turn(apex.point, right.point, portal.right) >= 0) right = {portal.right, i};
    }
    follow_floor(corridor.subspan(std::min(apex.step, corridor.size())), apex.point, to, points);
}

bool GroundPath::pull(std::span<const Step> corridor, Vec3 goal, Buffer<Vec3>& points) {
    Vec3 from = corridor.front().point;
    std::size_t first = 0;
    for (std::size_t i = 1; i < corridor.size(); ++i) {
        if (corridor[i].entry != Entry::join || layer_->joins[corridor[i].index].kind == JoinKind::portal) continue;
        pull_stretch(corridor.subspan(first, i - first), from, corridor[i].point, points);
        from = arrival(layer_->join(layer_->joins[corridor[i].index]), corridor[i].point);
        first = i;
    }
    pull_stretch(corridor.subspan(first), from, goal, points);
    return !points.overflowed();
}

}  // namespace navbake::runtime
