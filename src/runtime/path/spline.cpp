#include "runtime/path/spline.hpp"

namespace navbake::runtime {
namespace {

/// In cells. A knot stands this far off its corner, since a curve through the corner itself would graze it.
constexpr double kStandOff = 0.02;
/// In radians: the most that a curve turns from one sample to the next, roughly.
constexpr double kTurnPerSample = 0.1;
constexpr int kMostSamples = 32;
/// The lengths of the handles that are tried, as shares of the distance between two knots.
constexpr double kHandles[] = {1.0 / 3, 1.0 / 6, 1.0 / 16, 1.0 / 64};

Vec3 bezier(const std::array<Vec3, 4>& p, double t) {
    const Vec3 middle = lerp(p[1], p[2], t);
    return lerp(lerp(lerp(p[0], p[1], t), middle, t), lerp(middle, lerp(p[2], p[3], t), t), t);
}

/// Appends straight runs to a line, if they are navigable.
struct LineBuilder {
    const Layer& layer;
    Probe& probe;
    GroundPath& ground;
    const Filter& filter;
    Buffer<Vec3>& line;
    Place at;
    double highest_cost = 0;

    bool run_to(Vec3 to) {
        const Hit hit = probe.raycast(at, to, filter);
        if (!hit.is_clear()) return false;
        highest_cost = std::max(highest_cost, filter.highest_cost(layer, probe.crossed()));
        if (layer.kind == LayerKind::walk) {
            ground.follow_floor(probe.crossed(), at.point, hit.point, line);
        } else {
            line.push(to);
        }
        at = {hit.region, hit.point};
        return true;
    }

    /// On the ground, a line may arrive on another storey.
    [[nodiscard]] bool is_at(Vec3 point) const { return distance(at.point, point) < layer.agent.cell_height; }
};

}  // namespace

Spline::Spline(const Layer& layer, std::size_t room, std::pmr::memory_resource* memory)
    : layer_(&layer), knots_(room / 8, memory), curve_(room, memory) {}

Vec3 Spline::heading(Vec3 from, Vec3 to) const {
    return normalized(layer_->kind == LayerKind::walk ? flat(to - from) : to - from);
}

void Spline::find_knots(std::span<const Vec3> points) {
    const double stand_off = kStandOff * layer_->agent.cell;
    knots_.clear();
    for (std::size_t i = 0; i < points.size(); ++i) {
        const bool is_end = i == 0 || i + 1 == points.size();
        const Vec3 in = i > 0 ? heading(points[i - 1], points[i]) : Vec3{};
        const Vec3 out = i + 1 < points.size() ? heading(points[i], points[i + 1]) : Vec3{};
        if (!is_end && distance(in, out) < tolerance::kLooseRatio) continue;  // only the slope changes here
        const std::optional<Place> place = locate(*layer_, points[i], layer_->agent.cell_height);
        knots_.push({i, place.value_or(Place{}), normalized(in + out), place.has_value()});
        if (is_end || !place) continue;
        const std::optional<Place> off = locate(*layer_, place->point + normalized(in - out) * stand_off, stand_off);
        if (off) knots_.back().place = *off;
    }
}

void Spline::smooth(Buffer<Vec3>& points, Probe& probe, GroundPath& ground, const Filter& filter) {
    find_knots(points.all());
    curve_.clear();
    curve_.push(points[0]);
    for (std::size_t k = 1; k < knots_.size(); ++k) {
        const Knot &a = knots_[k - 1], &b = knots_[k];
        const Vec3 from = a.place.point, to = b.place.point, chord = heading(from, to);
        const std::size_t mark = curve_.size();
        LineBuilder straight{*layer_, probe, ground, filter, curve_, a.place};
        const bool is_open = a.is_placed && b.is_placed && straight.run_to(to) && straight.is_at(to);

        const double turning = distance(a.tangent, chord) + distance(chord, b.tangent);
        const int samples = std::clamp(ceil_to_int(3 * turning / kTurnPerSample), 1, kMostSamples);
        const auto draw = [&](double share) {
            const double handle = share * dot(to - from, chord);
            const std::array controls{from, from + a.tangent * handle, to - b.tangent * handle, to};
            curve_.truncate(mark);
            if (curve_.back() != from) curve_.push(from);
            LineBuilder builder{*layer_, probe, ground, filter, curve_, a.place};
            for (int i = 1; i <= samples; ++i) {
                // Samples are closest at the ends, where a curve with short handles does its turning.
                const double t = double(i) / samples;
                if (!builder.run_to(i == samples ? to : bezier(controls, t * t * (3 - 2 * t)))) return false;
            }
            return builder.is_at(to) && builder.highest_cost <= straight.highest_cost;
        };
        if (is_open &&
            straight.highest_cost <=
                std::max(filter.cost_in(*layer_, a.place.region), filter.cost_in(*layer_, b.place.region)) &&
            (std::any_of(std::begin(kHandles), std::end(kHandles), draw) || draw(0))) {
            continue;
        }
        curve_.truncate(mark);
        curve_.append(points.all().subspan(a.index, b.index - a.index + 1));
    }
    if (knots_.overflowed() || curve_.overflowed()) return;
    curve_.back() = points.back();
    std::swap(points, curve_);
}

}  // namespace navbake::runtime
