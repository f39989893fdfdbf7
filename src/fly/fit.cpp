#include "fly/fit.hpp"

#include "geometry/distance.hpp"

namespace navbake::fly {
namespace {

using Points = std::span<const Vec3>;

/// Fewer cuts make a smaller blob and quicker queries, so a new cut must go this many voxels less deep than moving
/// an old one would.
constexpr double kPriceOfCut = 0.5;
/// A cut that goes no deeper than this is not worth the search for a better direction.
constexpr double kShallow = 0.25;

Vec3 furthest(Points points, Vec3 direction) {
    return *std::max_element(points.begin(), points.end(),
                             [&](Vec3 a, Vec3 b) { return dot(a, direction) < dot(b, direction); });
}

Vec3 furthest(const IntBox& box, Vec3 direction) {
    return to_vec(box.corner(int{direction.x > 0} | int{direction.y > 0} << 1 | int{direction.z > 0} << 2));
}

Vec3 furthest(std::span<const IntBox> boxes, Vec3 direction) {
    const IntBox* best = boxes.data();
    double best_reach = -kHuge;
    for (const IntBox& box : boxes) {
        const double reach = dot(furthest(box, direction), direction);
        if (reach > best_reach) {
            best = &box;
            best_reach = reach;
        }
    }
    return furthest(*best, direction);
}

struct Separation {
    /// Of unit length, towards the polygon.
    Vec3 direction;
    /// Never more than the true distance.
    double width = -kHuge;
};

/// The widest gap found between the convex hull of `shape` and a polygon; the search ends at one that is `enough`.
/// After Gilbert, "An Iterative Procedure for Computing the Minimum of a Quadratic Form on a Convex Set", 1966.
template <class Shape>
Separation widest_gap(const Shape& shape, Points polygon, Vec3 guess, double enough) {
    constexpr int kSteps = 8;
    const auto across = [&](Vec3 direction) { return furthest(polygon, -direction) - furthest(shape, direction); };
    Separation best;
    Vec3 shortest = across(guess), previous = shortest;
    for (int step = 0; step < kSteps && best.width < enough; ++step) {
        const double size = length(shortest);
        if (size < tolerance::kTransform || size < best.width + 0.01) break;
        const Vec3 direction = shortest / size, next = across(direction);
        if (dot(next, direction) > best.width) best = {direction, dot(next, direction)};
        shortest = closest_on_triangle({shortest, previous, next}, {});
        previous = next;
    }
    return best;
}

class Fitter {
public:
    Fitter(const VoxelGroup& voxels, double radius) : group_(voxels), radius_(radius) {
        const auto by_volume = [](const IntBox& a, const IntBox& b) { return a.volume() < b.volume(); };
        anchor_ = to_box(*std::max_element(voxels.boxes.begin(), voxels.boxes.end(), by_volume)).centre();
    }

    /// Adds or moves a cut if the cell is too near to `polygon`. Returns false if no cut will do.
    bool keep_clear_of(Points polygon, Vec3 normal) {
        if (is_cut_off(polygon)) return true;
        const Vec3 facing = dot(normal, polygon[0] - anchor_) < 0 ? -normal : normal;
        if (widest_gap(corners(), polygon, facing, radius_).width >= radius_) return true;

        std::size_t slot = 0;
        std::optional<Candidate> best;
        double best_cost = kHuge;
        const auto consider = [&](Candidate candidate, std::size_t place) {
            candidate.cut.offset = offset_for(polygon, candidate.cut.normal);
            const double cost = depth_of(candidate) + (place == candidates_.size() ? kPriceOfCut : 0);
            if (cost < best_cost && is_allowed(candidate)) {
                best = candidate;
                best_cost = cost;
                slot = place;
            }
        };
        for (std::size_t i = 0; i < candidates_.size(); ++i) consider(candidates_[i], i);
        if (candidates_.size() < kMaxCuts) {
            if (best_cost > kPriceOfCut) consider(candidate_towards(facing), candidates_.size());
            if (best_cost > kPriceOfCut + kShallow) {
                const Separation gap = widest_gap(group_.boxes, polygon, facing, radius_ + 1);
                if (gap.width > radius_ - kFringeWidth) consider(candidate_towards(gap.direction), candidates_.size());
            }
        }
        if (!best) return false;
        candidates_.resize(std::max(candidates_.size(), slot + 1));
        candidates_[slot] = *best;
        corners_.clear();
        return true;
    }

    [[nodiscard]] std::vector<Cut> cuts() const {
        std::vector<Cut> cuts(candidates_.size());
        std::transform(candidates_.begin(), candidates_.end(), cuts.begin(),
                       [](const Candidate& candidate) { return candidate.cut; });
        return cuts;
    }

private:
    /// A cut, with what it takes a pass over the group to know.
    struct Candidate {
        Cut cut;
        /// The point of the group that the cut meets first.
        Vec3 support;
    };

    [[nodiscard]] Candidate candidate_towards(Vec3 direction) const {
        const PackedNormal normal = pack_normal(direction);
        return {{.normal = normal}, furthest(group_.boxes, to_vec(normal_direction(normal)))};
    }

    /// The largest offset that keeps the radius from `polygon`. It is worked out for the packed normal and rounded
    /// down, so quantization costs no safety.
    [[nodiscard]] std::int32_t offset_for(Points polygon, PackedNormal normal) const {
        const Vec3 direction = to_vec(normal_direction(normal));
        const Vec3 nearest = furthest(polygon, -direction) - to_vec(group_.bounds.lo);
        return floor_to_int(dot(direction, nearest) - radius_ * length(direction));
    }

    [[nodiscard]] bool is_cut_off(Points polygon) const {
        return std::any_of(candidates_.begin(), candidates_.end(), [&](const Candidate& candidate) {
            return candidate.cut.offset <= offset_for(polygon, candidate.cut.normal);
        });
    }

    [[nodiscard]] double depth_of(const Candidate& candidate) const {
        const Plane plane = candidate.cut.plane(group_.bounds);
        return plane.excess(candidate.support) / length(plane.normal);
    }

    [[nodiscard]] bool is_allowed(const Candidate& candidate) const {
        constexpr double kAnchorRadius = 0.1;
        const Plane plane = candidate.cut.plane(group_.bounds);
        const auto enters = [&](const IntBox& pin) {
            const IntBox part = intersection(pin, group_.bounds);
            return part.has_volume() && plane.excess(furthest(part, plane.normal)) > 0;
        };
        return depth_of(candidate) < kFringeWidth && plane.excess(anchor_) < -kAnchorRadius * length(plane.normal) &&
               std::none_of(group_.pins.begin(), group_.pins.end(), enters);
    }

    /// Of the cell as it is cut so far, with repeats.
    Points corners() {
        if (!corners_.empty()) return corners_;
        std::array<Plane, kMaxCuts> storage;
        const std::span planes(storage.data(), candidates_.size());
        for (std::size_t i = 0; i < planes.size(); ++i) planes[i] = candidates_[i].cut.plane(group_.bounds);
        const Box box = to_box(group_.bounds);
        for (int i = 0; i < 8; ++i) {
            const auto removes = [&](const Plane& plane) { return plane.excess(box.corner(i)) > 0; };
            if (std::none_of(planes.begin(), planes.end(), removes)) corners_.push_back(box.corner(i));
        }
        for (int i = 0; i < std::ssize(planes); ++i) {
            const Polygon face = cut_box_face(box, planes, 6 + i);
            corners_.insert(corners_.end(), face.begin(), face.end());
        }
        return corners_;
    }

    const VoxelGroup& group_;
    double radius_;
    /// A point that stays in the cell.
    Vec3 anchor_;
    std::vector<Candidate> candidates_;
    std::vector<Vec3> corners_;
};

}  // namespace

std::optional<std::vector<Cut>> fit_cuts(const VoxelGroup& voxels, const ClippedTriangles& geometry, Fringe& fringe,
                                         double radius) {
    // The largest polygons go first: their planes often exclude the small ones too.
    std::vector<std::pair<double, std::uint32_t>> order(geometry.polygons.size());
    for (std::uint32_t i = 0; i < order.size(); ++i) order[i] = {geometry.areas[i], i};
    // Most groups fail after a few polygons, so a heap saves sorting the rest.
    std::make_heap(order.begin(), order.end());

    Fitter fitter(voxels, radius);
    for (; !order.empty(); order.pop_back()) {
        std::pop_heap(order.begin(), order.end());
        const std::uint32_t i = order.back().second;
        if (!fitter.keep_clear_of(geometry.polygons[i], geometry.normals[i])) return std::nullopt;
    }
    std::vector<Cut> cuts = fitter.cuts();
    for (const Cut& cut : cuts) {
        if (!fringe.holds_offcuts(voxels.boxes, cut.plane(voxels.bounds))) return std::nullopt;
    }
    return cuts;
}

}  // namespace navbake::fly
