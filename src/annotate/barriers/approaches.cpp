#include "annotate/barriers/stages.hpp"
#include "format/cell.hpp"
#include "format/walk_polygon.hpp"
#include "geometry/distance.hpp"
#include "runtime/spatial/locate.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::annotate {
namespace {

using format::Layer;
using format::Region;

/// Other components are looked for this many cells beyond the agent's width, and then `kReachFactor` times as far.
constexpr double kFirstReach = 8, kReachFactor = 4;
/// The cosine of the widest angle between a line and the way that its edge faces.
constexpr double kLeastFacing = 0.7;
constexpr std::size_t kMostInSite = 16;

/// Calls `is_served(reach)` with a growing reach, until it returns true.
template <class IsServed>
void widen(const Agent& agent, double longest, IsServed&& is_served) {
    double reach = 2 * agent.radius + kFirstReach * agent.cell;
    while (!is_served(reach) && reach < longest) reach = std::min(reach * kReachFactor, longest);
}

/// The part of the box round `face` that lies within `reach` in front of it.
Box box_ahead(Box face, Vec3 out, double reach) {
    face.add(face.moved(out * reach));
    return face.grown(reach / 4);
}

void add_to(std::vector<Site>& sites, const Approach& approach) {
    if (sites.back().size() == kMostInSite) sites.emplace_back();
    sites.back().push_back(approach);
}

class GroundApproaches {
public:
    GroundApproaches(const Layer& layer, std::uint32_t component, const ApproachSettings& settings)
        : layer_(layer), agent_(layer.agent), component_(component), settings_(settings) {}

    std::vector<Site> from(std::span<const RegionId> polygons) {
        std::vector<std::pair<RegionId, runtime::Edge>> walls;
        double perimeter = 0;
        for (const RegionId id : polygons) {
            runtime::for_each_wall(layer_, layer_.region(id), [&](const runtime::Edge& wall) {
                walls.emplace_back(id, wall);
                perimeter += flat_distance(wall.right, wall.left);
            });
        }
        const double spacing = std::max(agent_.cell, perimeter / settings_.samples);
        double passed = 0;
        for (const auto& [id, wall] : walls) {
            const int before = floor_to_int(passed / spacing);
            passed += flat_distance(wall.right, wall.left);
            const int count = std::max(floor_to_int(passed / spacing) - before, spacing == agent_.cell ? 1 : 0);
            if (count > 0) sample_wall(layer_.region(id), wall, count);
        }
        return std::move(sites_);
    }

private:
    struct Target {
        RegionId polygon;
        std::uint32_t component;
        Polygon outline;
    };

    struct Landing {
        double distance = kHuge;
        Vec3 point;
        const Target* target = nullptr;
    };

    /// Looks further until something lies at about the wall's own level, since a roof or a table is often nearer.
    void find_targets(const runtime::Edge& wall, Vec3 out) {
        const Box face{min(wall.right, wall.left), max(wall.right, wall.left)};
        const Vec3 middle = face.centre();
        widen(agent_, settings_.reach, [&](double reach) {
            targets_.clear();
            bool has_level_target = false;
            Box box = box_ahead(face, out, reach);
            box.lo.y -= reach / 2;
            box.hi.y += reach / 2;
            layer_.for_each_near(box, [&](const Region& region) {
                const std::uint32_t other = layer_.components[region.id()];
                if (other == component_ || !settings_.is_wanted[other]) return;
                const Polygon outline = outline_of(region);
                const auto is_ahead = [&](Vec3 p) { return dot(p - middle, out) > 0; };
                if (!outline.bounds().touches(box) || std::ranges::none_of(outline, is_ahead)) return;
                targets_.push_back({region.id(), other, outline});
                has_level_target |= std::abs(outline.centre().y - middle.y) < agent_.height;
            });
            return has_level_target;
        });
    }

    /// A floor that runs on under a ledge has no edge there, so that the line ends where a drop would.
    [[nodiscard]] Landing landing_on(const Target& target, Vec3 from, Vec3 out) const {
        const Polygon& outline = target.outline;
        const Vec3 beyond = from + out * (2 * agent_.radius + agent_.cell);
        const double least_drop_run = agent_.radius + ledge_margin_of(agent_) - agent_.cell / 2;
        Landing best{.target = &target};
        bool holds_beyond = true;
        for (int i = 0; i < outline.size(); ++i) {
            const Vec3 a = outline[i], b = outline.after(i);
            holds_beyond = holds_beyond && turn(a, b, beyond) >= 0;
            if (turn(a, b, from) >= 0) continue;
            const Vec3 point = lerp(a, b, closest_fraction(flat(a), flat(b), flat(from)));
            const bool is_ahead = dot(point - from, out) > kLeastFacing * flat_distance(from, point);
            const bool is_stacked =
                std::abs(point.y - from.y) > agent_.climb && flat_distance(from, point) < least_drop_run;
            if (is_ahead && !is_stacked && distance(from, point) < best.distance)
                best = {distance(from, point), point, &target};
        }
        if (!holds_beyond || best.distance < kHuge) return best;
        const Vec3 point = format::WalkPolygon(layer_.region(target.polygon)).drop(beyond);
        return point.y < from.y ? Landing{distance(from, point), point, &target} : best;
    }

    /// The nearest landing, and the nearest on another component.
    [[nodiscard]] std::array<Landing, 2> landings(Vec3 from, Vec3 out) const {
        Landing first, second;
        for (const Target& target : targets_) {
            Landing found = landing_on(target, from, out);
            if (found.distance < first.distance) std::swap(found, first);
            if (found.distance < second.distance && found.target->component != first.target->component) second = found;
        }
        return {first, second};
    }

    /// The wall's first corner is tried too, since the surface often comes to a point in front of an opening.
    void sample_wall(const Region& polygon, const runtime::Edge& wall, int count) {
        const Vec3 along = flat(wall.left - wall.right), out = normalized({-along.z, 0, along.x});
        find_targets(wall, out);
        if (targets_.empty()) return;
        const format::WalkPolygon floor(polygon);
        sites_.emplace_back();
        for (int i = 0; i < count + (count > 1 ? 1 : 0); ++i) {
            const Vec3 from = floor.drop(lerp(wall.right, wall.left, i < count ? (i + 0.5) / count : 0));
            for (const Landing& landing : landings(from, out)) {
                if (landing.distance == kHuge) continue;
                const Vec3 to = format::WalkPolygon(layer_.region(landing.target->polygon)).drop(landing.point);
                add_to(sites_, {from, to, landing.target->component});
            }
        }
        if (sites_.back().empty()) sites_.pop_back();
    }

    const Layer& layer_;
    const Agent& agent_;
    std::uint32_t component_;
    const ApproachSettings& settings_;
    std::vector<Target> targets_;
    std::vector<Site> sites_;
};

class FlightApproaches {
public:
    FlightApproaches(const Layer& layer, std::uint32_t component, const ApproachSettings& settings)
        : layer_(layer), component_(component), settings_(settings) {}

    std::vector<Site> from(std::span<const RegionId> cells) {
        const auto stride = std::size_t(ceil_to_int(kSides * double(cells.size()) / settings_.samples));
        double surface = 0;
        for (std::size_t i = 0; i < cells.size(); i += stride) {
            const Region cell = layer_.region(cells[i]);
            const Vec3 size = format::Cell(cell).box().size() * length(cell.frame.to_layer.x);
            surface += 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
        }
        const double spacing = std::max(layer_.agent.cell, std::sqrt(surface / settings_.samples));
        for (std::size_t i = 0; i < cells.size(); i += stride) {
            for (int side = 0; side < kSides; ++side) sample_side(layer_.region(cells[i]), side, spacing);
        }
        return std::move(sites_);
    }

private:
    static constexpr int kSides = 6;

    void find_targets(const Box& face, Vec3 out) {
        widen(layer_.agent, settings_.reach, [&](double reach) {
            targets_.clear();
            layer_.for_each_near(box_ahead(face, out, reach), [&](const Region& region) {
                const std::uint32_t other = layer_.components[region.id()];
                if (other == component_ || !settings_.is_wanted[other]) return;
                targets_.emplace_back(region.id(), region.frame.to_layer(format::Cell(region).box()));
            });
            return !targets_.empty();
        });
    }

    [[nodiscard]] std::optional<Approach> approach_from(Vec3 from, Vec3 out) const {
        std::pair best{kHuge, kNoRegion};
        for (const auto& [id, box] : targets_) {
            const Vec3 way = box.clamp(from) - from;
            if (dot(way, out) >= kLeastFacing * length(way)) best = std::min(best, {length(way), id});
        }
        if (best.second == kNoRegion) return std::nullopt;
        const Vec3 to = format::Cell(layer_.region(best.second)).closest_point(from);
        return Approach{from, to, layer_.components[best.second]};
    }

    void sample_side(const Region& region, int side, double spacing) {
        const format::Cell cell(region);
        Polygon face = box_side(cell.box(), side / 2, side % 2 == 1);
        for (Vec3& corner : face) corner = region.frame.to_layer(corner);
        const Vec3 out = normalized(face.area_normal()), across = face[1] - face[0], up = face[3] - face[0];
        find_targets(face.bounds(), out);
        if (targets_.empty()) return;
        const int columns = ceil_to_int(length(across) / spacing), rows = ceil_to_int(length(up) / spacing);
        sites_.emplace_back();
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                const Vec3 on_box = face[0] + across * ((column + 0.5) / columns) + up * ((row + 0.5) / rows);
                const Vec3 from = cell.closest_point(on_box);
                if (runtime::locate(layer_, from + out * (layer_.agent.cell / 2), 0)) continue;
                if (const std::optional<Approach> found = approach_from(from, out)) add_to(sites_, *found);
            }
        }
        if (sites_.back().empty()) sites_.pop_back();
    }

    const Layer& layer_;
    std::uint32_t component_;
    const ApproachSettings& settings_;
    /// Cells and their bounds.
    std::vector<std::pair<RegionId, Box>> targets_;
    std::vector<Site> sites_;
};

}  // namespace

std::vector<Site> find_approaches(const Layer& layer, std::span<const RegionId> regions,
                                  const ApproachSettings& settings) {
    const std::uint32_t component = layer.components[regions.front()];
    if (layer.kind == LayerKind::fly) return FlightApproaches(layer, component, settings).from(regions);
    return GroundApproaches(layer, component, settings).from(regions);
}

}  // namespace navbake::annotate
