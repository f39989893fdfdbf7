// How `GroundPath` slides the points where a path refracts or jumps along their stretches.

#include "runtime/path/ground_path.hpp"
#include "runtime/path/refraction.hpp"

namespace navbake::runtime {
namespace {

constexpr int kMostRefractions = 16;

/// A round that saves less than this share of the cost is the last.
constexpr double kLeastSaving = 1e-6;

/// An agent that leaves a closed place pays as for ordinary ground.
double payable(const Filter& filter, double cost) {
    return cost == Filter::kClosed ? std::max(filter.lowest_cost(), 1.0) : cost;
}

/// Where a convex function is least between 0 and 1, by ternary search.
template <class Function>
double least_fraction(Function&& function) {
    double low = 0, high = 1;
    while (high - low > tolerance::kLooseRatio) {
        const double a = std::lerp(low, high, 0.45), b = std::lerp(low, high, 0.55);
        if (function(a) < function(b)) {
            high = b;
        } else {
            low = a;
        }
    }
    return low == 0 ? 0 : high;
}

}  // namespace

// A crossing is two bends in a row with the same step: one before the portal or link, and one after it.

double GroundPath::cost_of_bends(std::span<const Step> corridor, const Filter& filter) const {
    double cost = 0;
    for (std::size_t i = 1; i < bends_.size(); ++i) {
        const Bend &from = bends_[i - 1], &to = bends_[i];
        const Step& step = corridor[from.step];
        if (!from.is_fixed || !to.is_fixed || from.step != to.step) {
            cost += flat_distance(from.point, to.point) * payable(filter, filter.cost_in(*layer_, step.region));
        } else if (!step.refracts) {
            const StoredJoin& link = join_into(*layer_, corridor[from.step - 1], step);
            cost += distance(from.point, to.point) * payable(filter, filter.cost_on(*layer_, link));
        }
    }
    return cost;
}

/// Moves each crossing a share of the way to its best place between the bends on either side.
void GroundPath::move_crossings(Corridor& corridor, const Filter& filter, double share) {
    for (std::size_t i = 1; i + 2 < bends_.size(); ++i) {
        Bend &near = bends_[i], &far = bends_[i + 1];
        if (!near.is_fixed || !far.is_fixed || near.step != far.step) continue;
        const Step& before = corridor[near.step - 1];
        Step& step = corridor[near.step];
        const PricedPoint from{flat(bends_[i - 1].point), payable(filter, filter.cost_in(*layer_, before.region))};
        const PricedPoint to{flat(bends_[i + 2].point), payable(filter, filter.cost_in(*layer_, step.region))};

        if (step.refracts) {
            const Edge portal = portal_into(*layer_, before, step);
            const Vec3 right = flat(portal.right), left = flat(portal.left);
            step.point = lerp(step.point, lerp(right, left, cheapest_fraction(right, left, from, to)), share);
            near.point = far.point = step.point;
            continue;
        }
        const StoredJoin& stored = join_into(*layer_, before, step);
        const Join link = layer_->join(stored);
        if (link.start_a == link.start_b) continue;
        const double toll = payable(filter, filter.cost_on(*layer_, stored));
        const double best = least_fraction([&](double fraction) {
            const Vec3 start = lerp(link.start_a, link.start_b, fraction), end = lerp(link.end_a, link.end_b, fraction);
            return flat_distance(from.point, start) * from.price + distance(start, end) * toll +
                   flat_distance(end, to.point) * to.price;
        });
        near.point = step.point = lerp(step.point, lerp(link.start_a, link.start_b, best), share);
        far.point = arrival(link, step.point);
    }
}

/// A move may put a wall between a crossing and its neighbours. If it then costs more, a shorter move is tried.
void GroundPath::settle_crossings(Corridor& corridor, Vec3 goal, const Filter& filter) {
    double cost = cost_of_bends(corridor.all(), filter), share = 1;
    for (int round = 0; round < kMostRefractions && !bends_.overflowed(); ++round) {
        better_.clear();
        better_.append(corridor.all());
        if (better_.overflowed()) return;
        move_crossings(better_, filter, share);
        find_bends(better_.all(), goal);
        const double gain = cost - cost_of_bends(better_.all(), filter);
        if (gain >= 0) {
            std::swap(corridor, better_);
            cost -= gain;
        } else {
            find_bends(corridor.all(), goal);
            share /= 2;
        }
        if (std::abs(gain) <= cost * kLeastSaving) return;
    }
}

}  // namespace navbake::runtime
