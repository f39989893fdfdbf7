#include "inspect/export/formats.hpp"

#include <DetourNavMeshQuery.h>

#include <fmt/core.h>
#include <cstring>
#include <random>

#include "format/walk_polygon.hpp"
#include "inspect/blobs.hpp"
#include "inspect/bytes.hpp"
#include "kit/catch.hpp"
#include "kit/folders.hpp"
#include "kit/random.hpp"
#include "pipeline/bake.hpp"
#include "runtime/query.hpp"

namespace navbake::test {
namespace {

/// An export in Detour, read as a game reads an `MSET` file.
class Detour {
public:
    explicit Detour(std::string_view file) {
        const auto take = [&](void* target, std::size_t size) {
            REQUIRE(file.size() >= size);
            std::memcpy(target, file.data(), size);
            file.remove_prefix(size);
        };
        struct {
            std::array<char, 4> magic;
            int version, tiles;
            dtNavMeshParams params;
        } header{};
        take(&header, sizeof(header));
        REQUIRE(std::string_view(header.magic.data(), 4) == "TESM");
        REQUIRE(dtStatusSucceed(mesh_.init(&header.params)));
        for (tiles = 0; tiles < header.tiles; ++tiles) {
            std::array<std::uint32_t, 2> reference_and_size{};
            take(&reference_and_size, sizeof(reference_and_size));
            const auto [reference, size] = reference_and_size;
            auto* const data = static_cast<unsigned char*>(dtAlloc(size, DT_ALLOC_PERM));
            take(data, size);
            REQUIRE(dtStatusSucceed(mesh_.addTile(data, int(size), DT_TILE_FREE_DATA, reference, nullptr)));
        }
        REQUIRE(file.empty());
        REQUIRE(dtStatusSucceed(query_.init(&mesh_, 65535)));
    }

    [[nodiscard]] std::pair<dtPolyRef, Vec3> nearest(Vec3 p) const {
        const std::array<float, 3> reach{0.1F, 1, 0.1F};
        std::array<float, 3> found{};
        dtPolyRef polygon = 0;
        query_.findNearestPoly(inspect::to_floats(p).data(), reach.data(), &filter_, &polygon, found.data());
        return {polygon, {found[0], found[1], found[2]}};
    }

    [[nodiscard]] int area_at(Vec3 p) const {
        unsigned char area = 0;
        mesh_.getPolyArea(nearest(p).first, &area);
        return area;
    }

    [[nodiscard]] bool reaches(Vec3 from, Vec3 to) const {
        std::vector<dtPolyRef> path(8192);
        int length = 0;
        query_.findPath(nearest(from).first, nearest(to).first, inspect::to_floats(from).data(),
                        inspect::to_floats(to).data(), &filter_, path.data(), &length, int(path.size()));
        return length > 0 && path[length - 1] == nearest(to).first;
    }

    int tiles = 0;

private:
    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
};

/// Compares Detour with the runtime between the centres of random regions. Returns how many pairs have a path.
int check_agreement(const format::Layer& layer, const Detour& detour, int pairs) {
    runtime::Query query(layer);
    std::vector<Vec3> centres;
    layer.for_each_region([&](const format::Region& region) { centres.push_back(inspect::centre_of(layer, region)); });
    std::mt19937 random(1);
    int reachable = 0, disagreements = 0;
    double height_error = 0;
    for (int pair = 0; pair < pairs; ++pair) {
        const Vec3 from = centres[random() % centres.size()], to = centres[random() % centres.size()];
        const bool ours =
            query.find_path(from_y_up(from, layer.up), from_y_up(to, layer.up)).status == runtime::Status::ok;
        reachable += int(ours);
        disagreements += int(ours != detour.reaches(from, to));
        height_error = std::max(height_error, distance(from, detour.nearest(from).second));
    }
    CHECK(disagreements == 0);
    CHECK(height_error < 0.02);
    return reachable;
}

TEST_CASE("Detour agrees on a maze, in one tile and in many") {
    blob::Model model = floor_plan({"#####.##", "#...#.#.", "#.#.#.##", "#.#...~#", "#.###.##"});
    // From the square at 4, 2 over the gap to the one at 6, 2; squares are numbered down each column in turn.
    model.layers[0].joins = {{14, 18, {10, 0, 5}, {10, 0, 5}, {12, 0, 5}, {12, 0, 5}, JoinKind::jump_across}};
    const blob::File file = file_of(model);
    for (const std::size_t limit : {1000, 6}) {
        const Detour detour(inspect::detour_bytes(file.layer(), {limit}));
        CHECK((detour.tiles > 1) == (limit == 6));
        CHECK(detour.area_at({13, 0, 7}) == 1);
        CHECK(detour.reaches({1, 0, 9}, {15, 0, 9}));
        CHECK_FALSE(detour.reaches({15, 0, 9}, {1, 0, 9}));
        CHECK_FALSE(detour.reaches({1, 0, 9}, {5, 0, 9}));
        check_agreement(file.layer(), detour, 200);
    }
}

TEST_CASE("a polygon with many corners is split, and keeps its heights") {
    blob::Model model = floor_plan({"#"});
    blob::Piece& piece = model.layers[0].pieces[0] = {};
    for (int z = 0; z <= 10; ++z) piece.vertices.push_back({0, 0, z});
    piece.vertices.insert(piece.vertices.end(), {{10, 0, 10}, {10, 0, 0}});
    const auto corners = std::uint8_t(piece.vertices.size());
    for (std::uint8_t i = 0; i < corners; ++i) {
        piece.corners.items.push_back(i);
        piece.links.items.push_back(kNoRegion);
        piece.detail_triangles.items.push_back({i, std::uint8_t((i + 1) % corners), corners});
    }
    piece.corners.close();
    piece.links.close();
    piece.detail_triangles.close();
    piece.detail_points.add(std::array{Int3{5, 1, 5}});

    const Detour detour(inspect::detour_bytes(file_of(model).layer()));
    CHECK(detour.nearest({1, 0, 3}).first != detour.nearest({1, 0, 19}).first);
    CHECK(detour.reaches({1, 0, 3}, {1, 0, 19}));
    CHECK(detour.nearest({15, 0.5, 11}).second.y == Approx(1));
}

TEST_CASE("a triangle with more detail than Detour can count keeps its heights") {
    // 400 triangles, bumpy but for the rim. A step of the lattice is 2 m.
    constexpr int kSide = 20;
    const auto point_at = [](int x, int z) { return Int3{x, x > 0 && z > 0 && x + z < kSide ? x * z % 2 : 0, z}; };
    std::vector<Int3> points{point_at(0, 0), point_at(0, kSide), point_at(kSide, 0)};
    const auto number = [&](int x, int z) {
        const auto index = std::ranges::find(points, point_at(x, z)) - points.begin();
        if (index == std::ssize(points)) points.push_back(point_at(x, z));
        return std::uint8_t(index);
    };
    blob::Model model = floor_plan({"#"});
    blob::Piece& piece = model.layers[0].pieces[0] = {.vertices = points};
    piece.corners.items = {0, 1, 2};
    piece.links.items.assign(3, kNoRegion);
    auto& detail = piece.detail_triangles.items;
    for (int x = 0; x < kSide; ++x) {
        for (int z = 0; x + z < kSide; ++z) {
            detail.push_back({number(x, z), number(x, z + 1), number(x + 1, z)});
            if (x + z + 1 < kSide) detail.push_back({number(x, z + 1), number(x + 1, z + 1), number(x + 1, z)});
        }
    }
    piece.corners.close();
    piece.links.close();
    piece.detail_triangles.close();
    piece.detail_points.add(std::span(points).subspan(3));

    const Detour detour(inspect::detour_bytes(file_of(model).layer()));
    double height_error = 0;
    for (const auto [a, b, c] : detail) {
        const Vec3 centre = to_vec(points[a] + points[b] + points[c]) * (2.0 / 3);
        height_error = std::max(height_error, distance(centre, detour.nearest(centre).second));
        CHECK(detour.reaches({1, 0, 1}, centre));
    }
    CHECK(height_error < 0.02);
}

void check_level(const std::filesystem::path& mesh, std::size_t tile_polygons) {
    INFO(mesh);
    const blob::File file = blob::File::of(pipeline::bake({.inputs = {mesh}}).blob);
    CHECK(check_agreement(file.layer(), Detour(inspect::detour_bytes(file.layer(), {tile_polygons})), 1000) > 0);
}

TEST_CASE("Detour agrees on the sample level") {
    for (const std::size_t limit : {1000, 20}) check_level(project_file("data/level.obj"), limit);
}

/// Rooms of 3 m on three levels, some of them water, with crates that are set square or askew.
std::string modular_level(Random& random) {
    std::string obj;
    const auto add = [&](std::string_view name, const Box& box, const Transform& placement) {
        obj += "o " + std::string(name) + "\n";
        for (const Triangle& triangle : box_triangles(box)) {
            for (const Vec3& p : placement(triangle)) obj += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
            obj += "f -3 -2 -1\n";
        }
    };
    for (int x = 0; x < 12; ++x) {
        for (int z = 0; z < 12; ++z) {
            if (random.below(8) == 0) continue;
            const Transform room = Transform::translation({3.0 * x, std::max(0, random.below(8) - 5) * 1.5, 3.0 * z});
            add(random.below(3) == 0 ? "water" : "floor", {{0, -4, 0}, {3, 0, 3}}, room);
            const double turn = random.below(2) * random.between(0, 90);
            if (random.below(4) == 0) add("crate", {{0, 0, 0}, {2, 3, 1}}, room * Transform::rotation({0, turn, 0}));
        }
    }
    return obj;
}

/// Counts the links and joins of the layer that Detour cannot follow.
int lost_links(const format::Layer& layer, const Detour& detour) {
    int lost = 0;
    const auto follow = [&](RegionId from, RegionId to) {
        lost += int(!detour.reaches(inspect::centre_of(layer, layer.region(from)),
                                    inspect::centre_of(layer, layer.region(to))));
    };
    layer.for_each_region([&](const format::Region& region) {
        const format::WalkPolygon polygon(region);
        for (int edge = 0; edge < polygon.outline().size(); ++edge) {
            if (const RegionId next = polygon.neighbour(layer, edge); next != kNoRegion) follow(region.id(), next);
        }
    });
    for (const format::StoredJoin& stored : layer.joins) follow(layer.join(stored).from, layer.join(stored).to);
    return lost;
}

TEST_CASE("tiled exports of modular levels connect the same pairs") {
    Random random(7);
    const TempFolder folder;
    for (int level = 0; level < 12; ++level) {
        pipeline::BakeRequest request{.inputs = {folder.write("level.obj", modular_level(random))}};
        pipeline::AgentSettings& agent = request.settings.agents.front();
        agent.radius = level % 3 == 0 ? 0.495 : 0.5;
        agent.jump_down = level % 2 * 2;
        const blob::File file = blob::File::of(pipeline::bake(request).blob);
        for (const std::size_t limit : {80, 40, 24}) {
            INFO("level " << level << ", " << limit << " polygons a tile");
            Warnings left_out;
            const Detour detour(inspect::detour_bytes(file.layer(), {limit}, &left_out));
            CHECK(detour.tiles > 1);
            CHECK(left_out.empty());
            CHECK(lost_links(file.layer(), detour) == 0);
            check_agreement(file.layer(), detour, 200);
        }
    }
}

TEST_CASE("a corridor of a centimetre crosses the borders of tiles") {
    blob::Model model = floor_plan({"################"});
    for (Int3& vertex : model.layers[0].pieces[0].vertices) vertex.x *= 200;
    model.layers[0].frames[0].to_layer = Transform::scaling(Vec3::all(0.01));
    const Detour detour(inspect::detour_bytes(file_of(model).layer(), {6}));
    CHECK(detour.tiles > 2);
    CHECK(detour.reaches({1, 0, 0.005}, {31, 0, 0.005}));
    CHECK(detour.reaches({31, 0, 0.005}, {1, 0, 0.005}));
}

TEST_CASE("a link that reaches past the next tile is left out with a warning") {
    blob::Model model = floor_plan({"################"});
    model.layers[0].joins = {{0, 15, {1, 0, 1}, {1, 0, 1}, {31, 0, 1}, {31, 0, 1}, JoinKind::jump_across}};
    Warnings left_out;
    CHECK(Detour(inspect::detour_bytes(file_of(model).layer(), {6}, &left_out)).reaches({1, 0, 1}, {31, 0, 1}));
    REQUIRE(left_out.size() == 1);
    CHECK(distance(*left_out[0].position, {1, 0, 1}) < 0.1);
}

TEST_CASE("Detour agrees on a merged assembly") {
    const blob::File file =
        blob::File::of(pipeline::bake({.inputs = {project_file("data/assembly.toml")}, .merge = true}).blob);
    const Detour detour(inspect::detour_bytes(file.layer()));
    CHECK(detour.reaches({0, -3, 20}, {32, -3, -20}));
    check_agreement(file.layer(), detour, 1000);
}

TEST_CASE("Detour agrees on the small levels of the corpus") {
    for (const std::string name : {"dungeon", "nav_test", "oasago2", "pandora", "truck_town"}) {
        check_level(corpus_file("ground/" + name + ".obj"), 16384);
    }
}

// Hidden for its running time. Run it with `test_inspect "[all levels]"`.
TEST_CASE("Detour agrees on every level of the corpus", "[.][all levels]") {
    for (const auto& entry : std::filesystem::directory_iterator(corpus_file("ground"))) {
        if (entry.path().extension() == ".obj") check_level(entry.path(), 16384);
    }
}

TEST_CASE("only a walk layer goes to Detour") {
    CHECK(error_of([] { (void)inspect::detour_bytes(file_of(waypoint_row()).layer()); }).code() == Exit::bad_settings);
}

}  // namespace
}  // namespace navbake::test
