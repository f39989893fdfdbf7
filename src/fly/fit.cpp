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

struct Gap {
    /// Of unit length, towards the patch.
    Vec3 direction;
    /// Never more than the true distance.
    double width = -kHuge;
};

/// The widest gap found between the convex hull of `shape` and a patch; the search ends at one that is `enough`.
/// After Gilbert, "An Iterative Procedure for Computing the Minimum of a Quadratic Form on a Convex Set", 1966.
template <class Shape>
Gap widest_gap(const Shape& shape, Points patch, Vec3 guess, double enough) {
    constexpr int kSteps = 8;
    const auto across = [&](Vec3 direction) { return furthest(patch, -direction) - furthest(shape, direction); };
    Gap best;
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
    Fitter(const Lump& lump, double radius) : lump_(lump), radius_(radius) {
        const auto by_volume = [](const IntBox& a, const IntBox& b) { return a.volume() < b.volume(); };
        anchor_ = to_box(*std::max_element(lump.boxes.begin(), lump.boxes.end(), by_volume)).centre();
    }

    /// Adds or moves a cut if the cell is too near to `patch`. Returns false if no cut will do.
    bool keep_clear_of(Points patch, Vec3 normal) {
        if (is_cut_off(patch)) return true;
        const Vec3 facing = dot(normal, patch[0] - anchor_) < 0 ? -normal : normal;
        if (widest_gap(corners(), patch, facing, radius_).width >= radius_) return true;

        std::size_t slot = 0;
        std::optional<Blade> best;
        double best_cost = kHuge;
        const auto consider = [&](Blade blade, std::size_t place) {
            blade.cut.offset = offset_for(patch, blade.cut.normal);
            const double cost = depth_of(blade) + (place == blades_.size() ? kPriceOfCut : 0);
            if (cost < best_cost && is_allowed(blade)) {
                best = blade;
                best_cost = cost;
                slot = place;
            }
        };
        for (std::size_t i = 0; i < blades_.size(); ++i) consider(blades_[i], i);
        if (blades_.size() < kMaxCuts) {
            if (best_cost > kPriceOfCut) consider(blade_towards(facing), blades_.size());
            if (best_cost > kPriceOfCut + kShallow) {
                const Gap gap = widest_gap(lump_.boxes, patch, facing, radius_ + 1);
                if (gap.width > radius_ - kFringeWidth) consider(blade_towards(gap.direction), blades_.size());
            }
        }
        if (!best) return false;
        blades_.resize(std::max(blades_.size(), slot + 1));
        blades_[slot] = *best;
        corners_.clear();
        return true;
    }

    [[nodiscard]] std::vector<Cut> cuts() const {
        std::vector<Cut> cuts(blades_.size());
        std::transform(blades_.begin(), blades_.end(), cuts.begin(), [](const Blade& blade) { return blade.cut; });
        return cuts;
    }

private:
    /// A cut, with what it takes a pass over the lump to know.
    struct Blade {
        Cut cut;
        /// The point of the lump that the cut meets first.
        Vec3 summit;
    };

    [[nodiscard]] Blade blade_towards(Vec3 direction) const {
        const PackedNormal normal = pack_normal(direction);
        return {{.normal = normal}, furthest(lump_.boxes, to_vec(normal_direction(normal)))};
    }

    /// The largest offset that keeps the radius from `patch`. It is worked out for the packed normal and rounded
    /// down, so quantization costs no safety.
    [[nodiscard]] std::int32_t offset_for(Points patch, PackedNormal normal) const {
        const Vec3 direction = to_vec(normal_direction(normal));
        const Vec3 nearest = furthest(patch, -direction) - to_vec(lump_.bounds.lo);
        return floor_to_int(dot(direction, nearest) - radius_ * length(direction));
    }

    [[nodiscard]] bool is_cut_off(Points patch) const {
        return std::any_of(blades_.begin(), blades_.end(),
                           [&](const Blade& blade) { return blade.cut.offset <= offset_for(patch, blade.cut.normal); });
    }

    [[nodiscard]] double depth_of(const Blade& blade) const {
        const Plane plane = blade.cut.plane(lump_.bounds);
        return plane.excess(blade.summit) / length(plane.normal);
    }

    [[nodiscard]] bool is_allowed(const Blade& blade) const {
        constexpr double kAnchorRadius = 0.1;
        const Plane plane = blade.cut.plane(lump_.bounds);
        const auto enters = [&](const IntBox& pin) {
            const IntBox part = intersection(pin, lump_.bounds);
            return part.has_volume() && plane.excess(furthest(part, plane.normal)) > 0;
        };
        return depth_of(blade) < kFringeWidth && plane.excess(anchor_) < -kAnchorRadius * length(plane.normal) &&
               std::none_of(lump_.pins.begin(), lump_.pins.end(), enters);
    }

    /// Of the cell as it is cut so far, with repeats.
    Points corners() {
        if (!corners_.empty()) return corners_;
        std::array<Plane, kMaxCuts> storage;
        const std::span planes(storage.data(), blades_.size());
        for (std::size_t i = 0; i < planes.size(); ++i) planes[i] = blades_[i].cut.plane(lump_.bounds);
        const Box box = to_box(lump_.bounds);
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

    const Lump& lump_;
    double radius_;
    /// A point that stays in the cell.
    Vec3 anchor_;
    std::vector<Blade> blades_;
    std::vector<Vec3> corners_;
};

}  // namespace

std::optional<std::vector<Cut>> fit_cuts(const Lump& lump, const Walls& walls, Fringe& fringe, double radius) {
    // The largest patches go first: their planes tend to shield the cell from the small ones.
    std::vector<std::pair<double, std::uint32_t>> order(walls.patches.size());
    for (std::uint32_t i = 0; i < order.size(); ++i) order[i] = {walls.areas[i], i};
    // Most lumps fail after a few patches, so a heap saves sorting the rest.
    std::make_heap(order.begin(), order.end());

    Fitter fitter(lump, radius);
    for (; !order.empty(); order.pop_back()) {
        std::pop_heap(order.begin(), order.end());
        const std::uint32_t i = order.back().second;
        if (!fitter.keep_clear_of(walls.patches[i], walls.normals[i])) return std::nullopt;
    }
    std::vector<Cut> cuts = fitter.cuts();
    for (const Cut& cut : cuts) {
        if (!fringe.holds_offcuts(lump.boxes, cut.plane(lump.bounds))) return std::nullopt;
    }
    return cuts;
}

}  // namespace navbake::fly
