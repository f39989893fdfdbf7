#include "fly/stages.hpp"

#include "blob/write.hpp"
#include "fly/volume.hpp"
#include "kit/catch.hpp"
#include "kit/distances.hpp"
#include "kit/random.hpp"
#include "spaces.hpp"
#include "support/parallel.hpp"

namespace navbake::test {
namespace {

constexpr voxel::Grid kGrid{Vec3::all(-20), 1, Int3::all(40)};

std::vector<Plane> planes_of(const blob::Piece& piece, std::uint32_t cell) {
    std::vector<Plane> planes;
    for (const Cut& cut : piece.cuts[cell]) planes.push_back(cut.plane(piece.boxes[cell]));
    return planes;
}

bool contains(const blob::Piece& piece, std::uint32_t cell, Vec3 p) {
    const auto keeps = [&](const Cut& cut) { return cut.plane(piece.boxes[cell]).excess(p) <= 0; };
    return to_box(piece.boxes[cell]).contains(p) && std::ranges::all_of(piece.cuts[cell], keeps);
}

int cells_at(const blob::Piece& piece, Vec3 p) {
    int count = 0;
    for (std::uint32_t cell = 0; cell < piece.size(); ++cell) count += int{contains(piece, cell, p)};
    return count;
}

/// The exact distance in metres from the cells to the mesh, or `limit` if that is less.
double clearance(const blob::Piece& piece, const voxel::Grid& grid, const Mesh& mesh, double limit) {
    const Transform to_world = grid.to_world();
    double nearest = limit;
    for (std::uint32_t cell = 0; cell < piece.size(); ++cell) {
        const std::vector<Plane> planes = planes_of(piece, cell);
        Mesh skin;
        for (int index = 0; index < 6 + std::ssize(planes); ++index) {
            const Polygon face = cut_box_face(to_box(piece.boxes[cell]), planes, index);
            for (int i = 2; i < face.size(); ++i)
                skin.push_back({to_world(face[0]), to_world(face[i - 1]), to_world(face[i])});
        }
        const Box reach = bounds_of(skin).grown(limit);
        for (const Triangle& triangle : mesh) {
            if (!reach.touches(bounds_of(triangle))) continue;
            if (contains(piece, cell, grid.to_voxels(triangle[0]))) return 0;
            const Box near = bounds_of(triangle).grown(limit);
            for (const Triangle& side : skin) {
                if (near.touches(bounds_of(side))) nearest = std::min(nearest, triangle_distance(side, triangle));
            }
        }
    }
    return nearest;
}

/// Shards of all sizes, a needle and a point.
Mesh debris(unsigned seed, int count) {
    Random random(seed);
    Mesh mesh{{Vec3{-9, 3, 1}, Vec3{9, 6, 4}, Vec3{0, 4.5, 2.5}}, {Vec3{5, -7, 2}, Vec3{5, -7, 2}, Vec3{5, -7, 2}}};
    for (int i = 0; i < count; ++i) {
        const Vec3 centre = random.within(kGrid.bounds());
        const double size = random.between(0.5, 16);
        mesh.push_back({centre + random.direction() * size, centre + random.direction() * size,
                        centre + random.direction() * size});
    }
    return mesh;
}

TEST_CASE("a slope becomes one cut cell on each side") {
    const Mesh slope = turned({{Vec3{-900, -900, 0}, Vec3{900, -900, 0}, Vec3{0, 900, 0}}}, {3, 5, 4});
    const blob::Piece piece = cells_of(kGrid, slope, 1);
    CHECK(free_space(kGrid, slope, 1).boxes.size() > 500);
    CHECK(piece.size() == 2);
    CHECK(piece.cuts.items.size() == 2);
    CHECK(piece.links.items.empty());
}

TEST_CASE("a ball takes a fraction of the cells that boxes need") {
    CHECK(cells_of(kGrid, ball(14), 1).size() * 5 < free_space(kGrid, ball(14), 1).boxes.size());
}

TEST_CASE("cut cells keep the radius from every triangle, near the origin and far from it") {
    const Vec3 place = GENERATE(Vec3{}, Vec3{4.1e6, -3e5, 7.7e6});
    const double radius = GENERATE(0.0, 0.7, 3.0);
    const Mesh mesh = moved(GENERATE(debris(1, 25), ball(11)), place);
    const voxel::Grid grid = voxel::Grid::covering(kGrid.bounds().moved(place), 1.3, 0);
    const blob::Piece piece = cells_of(grid, mesh, radius);
    REQUIRE_FALSE(piece.cuts.items.empty());
    const double nearest = clearance(piece, grid, mesh, radius + 0.1);
    CHECK(nearest > radius);
    CHECK(nearest < radius + 0.1);
}

TEST_CASE("cells give up nothing further than two voxels beyond the radius, even at the grid's sides") {
    const double radius = GENERATE(0.3, 2.5);
    const Mesh mesh = GENERATE(debris(2, 30), ball(13));
    const blob::Piece piece = cells_of(kGrid, mesh, radius);
    Random random(3);
    int tried = 0, lost = 0;
    for (int i = 0; i < 8000; ++i) {
        const Vec3 p = kGrid.bounds().clamp(random.within(kGrid.bounds().grown(1)));
        if (cells_at(piece, kGrid.to_voxels(p)) > 0) continue;
        ++tried;
        lost += int{distance_to(mesh, p) > radius + 2};
    }
    CHECK(tried > 200);
    CHECK(lost == 0);
}

TEST_CASE("cells hardly overlap, even in a cramped space") {
    const blob::Piece piece = cells_of(kGrid, debris(6, 120), 1);
    Random random(7);
    std::array<int, 3> points_in{};
    for (int i = 0; i < 2000; ++i) ++points_in[std::min(2, cells_at(piece, random.within({{}, to_vec(kGrid.size)})))];
    CHECK(points_in[1] > 1000);
    CHECK(points_in[2] < 10);
}

TEST_CASE("cells keep the connected parts of a cramped space, and every link has a portal") {
    const unsigned seed = GENERATE(range(10U, 16U));
    const Mesh mesh = debris(seed, 220);
    const fly::FreeSpace space = free_space(kGrid, mesh, 1);
    const blob::Piece piece = fly::cut_cells(space, kGrid.to_voxels(mesh), 1);
    REQUIRE(count_components(space.links) > 5);
    CHECK(count_components(piece.links) == count_components(space.links));

    int faults = 0;
    for (std::uint32_t a = 0; a < piece.size(); ++a) {
        faults += int{piece.cuts[a].size() > kMaxCuts};
        faults += int{cut_box_volume(to_box(piece.boxes[a]), planes_of(piece, a)) <= 0};
        for (const std::uint32_t b : piece.links[a]) {
            const Box contact = to_box(intersection(piece.boxes[a], piece.boxes[b]));
            Polygon portal = box_side(contact, largest_axis(-contact.size()), true);
            for (const std::uint32_t cell : {a, b}) {
                for (const Plane& plane : planes_of(piece, cell)) portal.clip(plane);
            }
            faults += int{!share_face(piece.boxes[a], piece.boxes[b]) || length(portal.area_normal()) < 0.4 ||
                          std::ranges::count(piece.links[b], a) != 1};
        }
    }
    CHECK(faults == 0);
}

TEST_CASE("a passage of twice the radius and four cells stays open at any angle, and one too narrow is shut") {
    const double radius = GENERATE(0.0, 1.0, 2.6);
    constexpr voxel::Grid kSmall{Vec3::all(-12), 1, Int3::all(24)};
    Random random(4);
    for (int i = 0; i < 12; ++i) {
        const Vec3 direction = i == 0 ? Vec3{0, 0, 1} : i == 1 ? Vec3{1, 1, 1} : random.direction();
        const Vec3 shift = random.within(Box{{}, Vec3::all(1)});
        const auto sides_apart = [&](double width) {
            const Mesh wall = moved(turned(wall_with_hole(width), direction), shift);
            const fly::FreeSpace space = free_space(kSmall, wall, radius);
            const std::array seeds{normalized(direction) * 9};
            const fly::Flooded flooded = fly::flood(space, kSmall, wall, {}, {.seeds = seeds, .radius = radius});
            const blob::Piece piece = fly::cut_cells(flooded.space, kSmall.to_voxels(wall), radius);
            CHECK(count_components(piece.links) == 1);
            return cells_at(piece, kSmall.to_voxels(-seeds[0])) == 0;
        };
        CHECK_FALSE(sides_apart(2 * radius + 4));
        CHECK(sides_apart(2 * radius));
    }
}

TEST_CASE("a flight blob does not depend on the order of the triangles, or of their corners") {
    const auto bytes_of = [](std::vector<Triangle> triangles) {
        Warnings warnings;
        const fly::Observer observer{.run_stage = [](std::string_view, const std::function<void()>& work) { work(); }};
        const scene::Scene scene{.triangles = std::move(triangles)};
        return blob::write({.layers = {fly::bake_volume(scene, {.cell = 0.5}, observer, warnings).layer}});
    };
    // Faces of equal area are where an order could show.
    std::vector<Triangle> triangles;
    for (const double degrees : {10.0, 35.0, 70.0}) {
        const Transform place = Transform::rotation({degrees, 2 * degrees, 0});
        for (const Triangle& face : box_triangles({{degrees / 10, 0, 0}, {degrees / 10 + 4, 4, 4}}))
            triangles.push_back(place(face));
    }
    const std::string first = bytes_of(triangles);
    std::ranges::reverse(triangles);
    for (Triangle& triangle : triangles) triangle = {triangle[1], triangle[2], triangle[0]};
    CHECK((bytes_of(triangles) == first));
}

TEST_CASE("cells do not depend on the thread count") {
    const auto numbers_at = [](int threads) {
        std::vector<std::int64_t> numbers;
        with_threads(threads, [&] {
            const blob::Piece piece = cells_of(kGrid, debris(5, 120), 0.8);
            for (const auto& [lo, hi] : piece.boxes)
                numbers.insert(numbers.end(), {lo.x, lo.y, lo.z, hi.x, hi.y, hi.z});
            for (const Cut& cut : piece.cuts.items) numbers.insert(numbers.end(), {cut.offset, cut.normal});
            numbers.insert(numbers.end(), piece.links.items.begin(), piece.links.items.end());
        });
        return numbers;
    };
    const bool same = numbers_at(1) == numbers_at(4);
    CHECK(same);
}

}  // namespace
}  // namespace navbake::test
