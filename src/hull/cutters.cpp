#include "geometry/distance.hpp"
#include "geometry/polygon.hpp"
#include "geometry/triangle_tree.hpp"
#include "hull/hull.hpp"
#include "hull/operands.hpp"
#include "voxel/solids.hpp"

namespace navbake::hull {
namespace {

/// Metres by which an operand may be inflated. Far below the size of any agent.
constexpr double kGrowth = 4 * tolerance::kContact;

/// Removes from open art what lies inside a closed cutter. Each triangle is split by the planes of the cutter's faces
/// that it may cross, after which every polygon is wholly inside or wholly outside.
std::vector<Triangle> trim(std::span<const Triangle> art, std::span<const Triangle> cutter) {
    const Box reach = bounds_of(cutter).grown(kGrowth * 2);
    std::vector<Triangle> kept;
    for (const Triangle& triangle : art) {
        if (!bounds_of(triangle).touches(reach)) {
            kept.push_back(triangle);
            continue;
        }
        std::vector<Polygon> polygons{Polygon(triangle)};
        for (const Triangle& face : cutter) {
            const Vec3 normal = normalized(area_normal(face));
            const Plane plane{normal, dot(normal, face[0])};
            const auto beyond = [](const Polygon& polygon, const Plane& side) {
                return std::any_of(polygon.begin(), polygon.end(),
                                   [&](Vec3 p) { return side.excess(p) > tolerance::kArithmetic; });
            };
            for (std::size_t i = 0, count = polygons.size(); i < count; ++i) {
                if (!polygons[i].bounds().touches(bounds_of(face).grown(kGrowth))) continue;
                if (!beyond(polygons[i], plane) || !beyond(polygons[i], plane.flipped())) continue;
                polygons.push_back(polygons[i]);
                polygons[i].clip(plane);
                polygons.back().clip(plane.flipped());
            }
        }
        // Testing just behind a polygon removes a wall that the cutter ends flush with, and keeps the floor below it.
        std::vector<Vec3> samples;
        samples.reserve(polygons.size());
        for (const Polygon& polygon : polygons)
            samples.push_back(polygon.centre() - normalized(area_normal(triangle)) * kGrowth);
        const std::vector<bool> inside = voxel::inside_shell(cutter, samples);
        if (std::find(inside.begin(), inside.end(), true) == inside.end()) {
            kept.push_back(triangle);
            continue;
        }
        for (std::size_t i = 0; i < polygons.size(); ++i) {
            for (int k = 1; !inside[i] && k + 1 < polygons[i].size(); ++k)
                kept.push_back({polygons[i][0], polygons[i][k], polygons[i][k + 1]});
        }
    }
    return kept;
}

struct Cutter {
    std::span<const Triangle> triangles;
    Box bounds;
};

/// The scene's cutters, by where they are.
class Cutters {
public:
    explicit Cutters(std::span<const scene::Volume> volumes) {
        std::vector<Box> boxes;
        for (const scene::Volume& volume : volumes)
            boxes.push_back(all_.emplace_back(Cutter{volume.triangles, bounds_of(volume.triangles)}).bounds);
        tree_ = BoxTree<double>(boxes);
    }

    /// In the scene's order.
    [[nodiscard]] std::vector<const Cutter*> touching(const Box& box) const {
        std::vector<const Cutter*> found;
        tree_.for_each(box, [&](std::uint32_t index) { found.push_back(&all_[index]); });
        std::sort(found.begin(), found.end());
        return found;
    }

private:
    std::vector<Cutter> all_;
    BoxTree<double> tree_;
};

/// Appends what the cutters leave of open art. It is halved while many reach it, so that each splits only what is near.
void trim(const Polygon& art, const Cutters& cutters, std::vector<Triangle>& kept) {
    constexpr std::size_t kFewCutters = 4;
    const Box bounds = art.bounds();
    const int axis = largest_axis(bounds.size());
    const std::vector<const Cutter*> near = cutters.touching(bounds.grown(2 * kGrowth));
    const auto is_smaller = [&](const Cutter* cutter) {
        return 2 * length(cutter->bounds.size()) + tolerance::kNegligible < bounds.size()[axis];
    };
    if (std::size_t(std::ranges::count_if(near, is_smaller)) > kFewCutters) {
        Plane middle{{}, bounds.centre()[axis]};
        middle.normal[axis] = 1;
        for (const Plane& side : {middle, middle.flipped()}) {
            Polygon half = art;
            half.clip(side);
            trim(half, cutters, kept);
        }
        return;
    }

    std::vector<Triangle> left;
    for (int k = 1; k + 1 < art.size(); ++k) left.push_back({art[0], art[k], art[k + 1]});
    for (const Cutter* cutter : near) left = trim(left, cutter->triangles);
    kept.insert(kept.end(), left.begin(), left.end());
}

std::vector<Triangle> cut_object(std::span<const Triangle> object, const Cutters& cutters) {
    Operands body;
    body.add(object);

    std::vector<Triangle> art = std::move(body.art), cut, result;
    for (const IndexedMesh& solid : body.solids) {
        std::vector<Triangle> triangles = triangles_of(solid);
        Operands tools;
        for (const Cutter* cutter : cutters.touching(bounds_of(triangles))) tools.add(cutter->triangles);

        // Without sound cutters the opening cannot be capped, and the solid is trimmed like open art.
        const bool is_exact = tools.art.empty();
        if (is_exact && !tools.solids.empty()) triangles = robust_csg({&solid, 1}, tools.solids, kGrowth);
        std::ranges::copy(triangles, std::back_inserter(is_exact ? cut : art));
    }

    for (const Triangle& triangle : art) trim(Polygon(triangle), cutters, result);
    result.insert(result.end(), cut.begin(), cut.end());
    return result;
}

}  // namespace

void apply_cutters(scene::Scene& scene) {
    const Cutters cutters(scene.cutters);

    std::vector<Triangle> triangles;
    std::vector<scene::AreaId> areas;
    for (scene::Object& object : scene.objects) {
        const auto own = std::span(scene.triangles).subspan(object.first, object.count);
        const auto own_areas = std::span(scene.triangle_areas).subspan(object.first, object.count);

        object.first = static_cast<std::uint32_t>(triangles.size());
        if (cutters.touching(bounds_of(own)).empty()) {
            triangles.insert(triangles.end(), own.begin(), own.end());
            areas.insert(areas.end(), own_areas.begin(), own_areas.end());
            continue;
        }
        // A new triangle keeps the area type of the triangle that it lies on.
        const TriangleTree before(own);
        for (const Triangle& triangle : cut_object(own, cutters)) {
            const Vec3 centre = (triangle[0] + triangle[1] + triangle[2]) / 3;
            scene::AreaId area = 0;
            before.for_each(Box{centre, centre}.grown(kGrowth), [&](std::uint32_t i) {
                if (distance(closest_on_triangle(own[i], centre), centre) < kGrowth)
                    area = std::max(area, own_areas[i]);
            });
            triangles.push_back(triangle);
            areas.push_back(area);
        }
        object.count = static_cast<std::uint32_t>(triangles.size()) - object.first;
    }
    scene.triangles = std::move(triangles);
    scene.triangle_areas = std::move(areas);
    scene.cutters.clear();
}

}  // namespace navbake::hull
