// A warning fails a strict build, so each test here needs more than one indication.

#include "scene/stages.hpp"

#include <fmt/core.h>

#include "scene/solids.hpp"

namespace navbake::scene {
namespace {

/// The median of `measure` over a few thousand triangles. It returns nothing for one that does not count.
template <class Measure>
double sampled_median(std::span<const Triangle> triangles, const Measure& measure) {
    std::vector<double> values;
    for (std::size_t i = 0; i < triangles.size(); i += 1 + triangles.size() / 4096) {
        if (const std::optional<double> value = measure(triangles[i])) values.push_back(*value);
    }
    if (values.empty()) return 0;
    std::nth_element(values.begin(), values.begin() + values.size() / 2, values.end());
    return values[values.size() / 2];
}

/// A vertex, or a small cluster of them, that lies twenty times farther out than all the rest.
std::optional<Vec3> find_outlier(std::span<const Triangle> triangles, const Box& bounds) {
    Vec3 middle;
    for (int axis = 0; axis < 3; ++axis) {
        middle[axis] = sampled_median(triangles, [&](const Triangle& t) {
            return std::clamp(t[0][axis], std::min(t[1][axis], t[2][axis]), std::max(t[1][axis], t[2][axis]));
        });
    }
    const double reach = length(max(bounds.hi - middle, middle - bounds.lo));
    if (reach < 200) return std::nullopt;

    std::vector<Vec3> outliers;
    Box cluster;
    for (const Triangle& triangle : triangles) {
        for (const Vec3& corner : triangle) {
            if (length_squared(corner - middle) < reach * reach / 400) continue;
            if (std::find(outliers.begin(), outliers.end(), corner) != outliers.end()) continue;
            if (outliers.size() == 3) return std::nullopt;
            outliers.push_back(corner);
            cluster.add(corner);
        }
    }
    // The far corners of a plain ground plane are few too, but far from each other.
    if (outliers.empty() || length(cluster.size()) > reach / 10) return std::nullopt;
    return outliers.front();
}

/// Areas as seen from each side, with Y up.
struct ProjectedAreas {
    Vec3 positive, negative;

    ProjectedAreas(std::span<const Triangle> triangles, Axis up) {
        for (const Triangle& triangle : triangles) {
            const Vec3 normal = area_normal(triangle);
            positive += max(normal, Vec3{});
            negative += max(-normal, Vec3{});
        }
        positive = to_y_up(positive, up);
        negative = to_y_up(negative, up);
    }
};

bool seems_in_centimetres(const Scene& scene, Vec3 size) {
    const double across = std::max(size.x, size.z);
    if (across < 500) return false;
    const double wall_height = sampled_median(scene.triangles, [&](const Triangle& t) -> std::optional<double> {
        const Vec3 normal = to_y_up(area_normal(t), scene.up);
        if (std::abs(normal.y) >= 0.1 * length(normal)) return std::nullopt;
        return to_y_up(bounds_of(t).size(), scene.up).y;
    });
    const double edge = sampled_median(scene.triangles, [](const Triangle& t) { return distance(t[0], t[1]); });
    // A few tall boxes may be towers, but hundreds of walls are not mostly seven storeys high.
    const bool is_detailed = scene.triangles.size() >= 1000;
    return wall_height >= 100 || (is_detailed && across >= 3000 && (wall_height >= 20 || edge >= 40));
}

/// Levels are wide and low. They show more floor than wall, or floors whose undersides were left out.
bool seems_on_its_side(const ProjectedAreas& areas, Vec3 size, int true_up) {
    const Vec3 seen = areas.positive + areas.negative;
    const double width = std::min(size.y, size[2 - true_up]);
    const Vec3 net = areas.positive - areas.negative;
    const bool has_floors_there =
        seen[true_up] > 1.1 * seen.y || net[true_up] > 0.1 * seen[true_up] + 3 * std::abs(net.y);
    return width >= 8 && size[true_up] < 0.75 * width && has_floors_there;
}

bool seems_inside_out(const Scene& scene, const ProjectedAreas& areas) {
    if (areas.negative.y > 1.3 * areas.positive.y && areas.negative.y > 20) return true;
    // One closed mesh that faces inwards is a room. A level made of nothing else is a mistake.
    const auto is_inverted = [&](const Object& object) {
        const auto triangles = std::span(scene.triangles).subspan(object.first, object.count);
        return signed_volume(triangles) < 0 && !find_open_edge(triangles);
    };
    return scene.objects.size() >= 3 && std::all_of(scene.objects.begin(), scene.objects.end(), is_inverted);
}

}  // namespace

bool seems_to_have_up(const Scene& scene, Axis other) {
    if (scene.triangles.empty()) return false;
    const int axis = largest_axis(to_y_up(from_y_up(Vec3{0, 1, 0}, other), scene.up));
    return seems_on_its_side({scene.triangles, scene.up}, to_y_up(bounds_of(scene.triangles).size(), scene.up), axis);
}

void warn_if_implausible(const Scene& scene, const ImportSettings& settings, Axis turned_from, Warnings& warnings) {
    if (scene.triangles.empty()) return;
    const Box bounds = bounds_of(scene.triangles);
    if (const std::optional<Vec3> stray = find_outlier(scene.triangles, bounds)) {
        return warnings.push_back({"a stray vertex lies far from all the rest; delete it, or give --bounds", stray});
    }
    if (!settings.is_ground) return;

    const auto warn = [&](std::string message) { warnings.push_back({std::move(message), bounds.centre()}); };
    const Vec3 size = to_y_up(bounds.size(), scene.up);
    if (!settings.scale && seems_in_centimetres(scene, size)) {
        warn(
            fmt::format("the level is {:.0f} m across with no small detail, so it seems to be in centimetres; "
                        "give --scale 0.01, or --scale 1 if the size is right",
                        std::max(size.x, size.z)));
    }
    const ProjectedAreas areas(scene.triangles, scene.up);
    // Y and Z are the two that get mixed up. With Y up, the other one is the third axis; with Z up, the first.
    if (!settings.up && scene.up != Axis::x && seems_on_its_side(areas, size, scene.up == Axis::y ? 2 : 0)) {
        const bool is_y = turned_from == Axis::y;
        warn(fmt::format("the level seems to lie on its side; give --up {}, or --up {} if it stands as it should",
                         is_y ? 'z' : 'y', is_y ? 'y' : 'z'));
    } else if (seems_inside_out(scene, areas)) {
        warn("the floors face down, so the level seems to be inside out; flip its normals");
    }
}

}  // namespace navbake::scene
