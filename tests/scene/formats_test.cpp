#include <fmt/core.h>

#include "samples.hpp"
#include "support/parallel.hpp"

using namespace navbake;
using namespace navbake::test;

namespace {

/// The scene of `fbx_sample`, with Y up.
std::vector<Triangle> three_boxes() {
    std::vector<Triangle> all;
    for (const Box& box : {Box{{0, 0, -1}, {1, 1, 0}}, Box{{9, 0, 0}, {10, 1, 2}}, Box{{9, 0, -1}, {10, 3, 0}}}) {
        for (const Triangle& triangle : box_triangles(box)) all.push_back(triangle);
    }
    return all;
}

std::vector<std::pair<std::string, std::string>> every_format() {
    const std::vector<Triangle> boxes = three_boxes();
    return {{"a.obj", obj_of("boxes", boxes)},
            {"text.stl", stl_of(boxes, false)},
            {"text.ply", ply_of(boxes, "ascii")},
            {"text.dae", collada_sample()},
            {"binary.stl", stl_of(boxes, true)},
            {"little.ply", ply_of(boxes, "binary_little_endian")},
            {"big.ply", ply_of(boxes, "binary_big_endian")},
            {"a.glb", GltfCube().glb(R"("nodes":[{"mesh":0,"translation":[0,0,-1]},
                {"translation":[10,0,0],"rotation":[0,0.70710678,0,0.70710678],"children":[2,3]},
                {"mesh":0,"matrix":[-2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,-1,1]},
                {"mesh":0,"scale":[1,3,1],"translation":[0,0,-1]}])")}};
}

void check_three_boxes(const scene::Imported& imported, std::string_view extent = "0,0,-1 10,3,2") {
    CHECK(imported.scene.triangles.size() == 36);
    CHECK(extent_of(imported.scene.triangles) == extent);
    CHECK(signed_volume(imported.scene.triangles) == Approx(6));
    CHECK(area_of(imported.scene.triangles) == Approx(30));
    CHECK(warnings_of(imported).empty());
}

std::string with_line_ends(std::string_view text, std::string_view end) {
    std::string out;
    for (const char c : text) out += c == '\n' ? std::string(end) : std::string(1, c);
    return out;
}

std::string utf16(std::string_view text) {
    std::string out = "\xFF\xFE";
    for (const char c : text) out += {c, '\0'};
    return out;
}

}  // namespace

TEST_CASE("Every format gives the same scene") {
    for (const auto& [name, bytes] : every_format()) {
        INFO(name);
        check_three_boxes(import_bytes(name, bytes));
    }
}

TEST_CASE("An FBX keeps its axes and comes in metres") {
    const scene::Imported imported = import_bytes("a.fbx", fbx_sample());
    check_three_boxes(imported, "0,-2,0 10,1,3");
    CHECK(imported.scene.up == Axis::z);
    CHECK(to_string(imported.scene.seeds.at(0)) == "10,0,5");
    CHECK(extent_of(import_bytes("a.fbx", fbx_sample(), {.scale = 1}).scene.triangles) == "0,-200,0 1000,100,300");
}

TEST_CASE("Collada is turned to Y up unless its own axis is asked for") {
    CHECK(to_string(import_bytes("a.dae", collada_sample()).scene.seeds.at(0)) == "10,5,0");
    check_three_boxes(import_bytes("a.dae", collada_sample(), {.up = Axis::z}), "0,-2,0 10,1,3");
}

TEST_CASE("Later inputs are turned to the first one's up axis") {
    const TempFolder folder;
    const std::array paths{folder.write("a.dae", collada_sample()), folder.write("b.fbx", fbx_sample())};
    const scene::Imported imported = scene::import_files(paths, {});
    CHECK(imported.scene.triangles.size() == 72);
    CHECK(extent_of(imported.scene.triangles) == "0,0,-1 10,3,2");
    CHECK(imported.files == std::vector(paths.begin(), paths.end()));
}

TEST_CASE("Text reads the same however an editor saved it") {
    auto files = every_format();
    files.resize(4);
    files.emplace_back("a.fbx", fbx_sample());
    for (const auto& [name, text] : files) {
        const std::vector<Triangle> expected = import_bytes(name, text).scene.triangles;
        for (const std::string& saved : {"\xEF\xBB\xBF" + text, utf16(text), with_line_ends(text, "\r\n"),
                                         with_line_ends(text, " \n\n\t "), text.substr(0, text.size() - 1)}) {
            INFO(name << ": " << saved.substr(0, 40));
            CHECK((import_bytes("d\xC3\xA9j\xC3\xA0 vu/" + name, saved).scene.triangles == expected));
        }
    }
    check_three_boxes(import_bytes("A.OBJ", files[0].second));
}

TEST_CASE("UTF-16 without a byte order mark is refused in every text format") {
    auto files = every_format();
    files.resize(4);
    files.insert(files.end(), {{"a.fbx", fbx_sample()}, {"a.gltf", "{}"}, {"a.3dmap", "voxel 1 1 1\n"}});
    for (const auto& [name, text] : files) {
        const std::string little_endian = utf16(text).substr(2);
        check_refusal(name, little_endian, "UTF-16 without a byte order mark; save it as UTF-8");
        check_refusal(name, '\0' + little_endian.substr(0, little_endian.size() - 1), "UTF-16 without");
    }
}

TEST_CASE("A file that is cut short is refused") {
    auto files = every_format();
    files.front() = {"a.fbx", fbx_sample()};
    for (const auto& [name, bytes] : files) {
        for (std::size_t cut = 0; cut < 25; ++cut) check_refusal(name, bytes.substr(0, bytes.size() * cut / 25), "");
    }
}

TEST_CASE("Concave faces keep their area from whichever corner they start") {
    const std::vector<std::pair<std::vector<std::array<int, 2>>, double>> shapes{
        {{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 3},
        {{{0, 0}, {2, 1}, {4, 0}, {2, 3}}, 4},
        {{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}, {0, 1}}, 7},
        {{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 8}};
    for (const auto& [corners, expected] : shapes) {
        for (std::size_t start = 0; start < 2 * corners.size(); ++start) {
            std::string text, face = "f";
            for (std::size_t i = 0; i < corners.size(); ++i) {
                text += fmt::format("v {} 0 {}\n", corners[i][0], corners[i][1]);
                face += fmt::format(" {}", 1 + (start < corners.size() ? start + i : start - i) % corners.size());
            }
            INFO(text << face);
            const std::vector<Triangle> triangles = import_bytes("a.obj", text + face).scene.triangles;
            CHECK(triangles.size() == corners.size() - 2);
            CHECK(area_of(triangles) == Approx(expected));
        }
    }
}

TEST_CASE("OBJ keeps double precision and skips what is not a face") {
    const scene::Imported imported = import_bytes("a.obj", R"(mtllib lost.mtl
# saved in C:\art\
v 100000.001 0 0 1 0.5 0.5
v +1e5 0 1 # a remark
v 100001 \
  0 0
vt 0 0
s off
l 1 2
p 3
f 1/1 2//1 3/1/1
)");
    CHECK((imported.scene.triangles == std::vector<Triangle>{{Vec3{100000.001, 0, 0}, {1e5, 0, 1}, {100001, 0, 0}}}));
}

TEST_CASE("Decimal commas read as points") {
    const std::vector<Triangle> box = box_triangles({{-0.25, 0, 1e-7}, {7.5, 1, 1}});
    for (auto [name, text] :
         {std::pair{"a.obj", obj_of("box", box)}, {"a.stl", stl_of(box, false)}, {"a.ply", ply_of(box, "ascii")}}) {
        const std::size_t body = std::string_view(name) == "a.ply" ? text.find("end_header") : 0;
        std::replace(text.begin() + body, text.end(), '.', ',');
        CHECK((import_bytes(name, text).scene.triangles == box));
    }
}

TEST_CASE("Each name of an OBJ group counts") {
    const std::string box = obj_box("level", {0, 0, 0}, {1, 1, 1}), faces = box.substr(box.find('\n'));
    const auto scene_of = [&](const std::string& group) {
        return import_bytes("a.obj", "g " + group + faces + box).scene;
    };
    for (const char* group : {"terrain water", "water terrain"}) {
        const scene::Scene scene = scene_of(group);
        CHECK(scene.areas.at(scene.triangle_areas.front()) == "water");
    }
    CHECK(scene_of("doors nav_area_door_01").area_volumes.at(0).name == "door_01");
}

TEST_CASE("OBJ markers of one vertex are no sign of a cut") {
    std::string text = obj_box("floor", {0, -1, 0}, {30, 0, 30});
    for (int i = 0; i < 9; ++i)
        text += fmt::format("o nav_link_l{0}_from\nv {0} 0 2\no nav_link_l{0}_to\nv {0} 5 2\n", i);
    const scene::Imported imported = import_bytes("a.obj", text.substr(0, text.size() - 1));
    CHECK(warnings_of(imported).empty());
    CHECK(imported.scene.links.size() == 9);
}

TEST_CASE("A large OBJ reads the same on any number of threads") {
    std::string text;
    std::vector<Triangle> expected;
    for (double x = 0; text.size() < 1'000'000; ++x) {
        const std::vector<Triangle> box = box_triangles({{x, 0, 0}, {x + 0.5, 1, 1}});
        text += obj_of("box", box);
        expected.insert(expected.end(), box.begin(), box.end());
    }
    for (const int threads : {1, 7}) {
        with_threads(threads, [&] {
            const scene::Scene scene = import_bytes("a.obj", text).scene;
            CHECK((scene.triangles == expected));
            CHECK(scene.objects.size() == expected.size() / 12);
        });
    }
}

TEST_CASE("A voxel map gives its voxels") {
    const scene::VoxelMap map =
        *import_bytes("a.3dmap", utf16("voxel 4 5 6\r\n\r\n 0\t1 2\r\n3 4 5"), {.scale = 2}).scene.voxel_map;
    CHECK((map.size == Int3{4, 5, 6}));
    CHECK(map.voxel_size == 2);
    CHECK((map.solid == std::vector<Int3>{{0, 1, 2}, {3, 4, 5}}));
    check_refusal("a.3dmap", "voxel 4 5 6\n0 0 0\n0 5 0\n", "line 3: y = 5 is outside");
    check_refusal("a.3dmap", "voxel 4 5 6\n0 0", "cut short");
    check_refusal("a.3dmap", "voxel 4 5 99999999999\n", "limit", Exit::limit_passed);
}

TEST_CASE("Broken input is refused with its cause") {
    check_refusal("a.obj", "", "empty");
    check_refusal("a.max", "data", "unknown format");
    check_refusal("a.fbx", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "git lfs pull");
    check_refusal("a.obj", "v 0 0 0\nv nan 0 0\n", "line 2: the coordinate 'nan' is NaN");
    for (const char* line : {"v 1,2,3\n", "v 1, 2, 3\n", "v 1,000.5 0 0\n"})
        check_refusal("a.obj", line, "with spaces");
    check_refusal("a.obj", "v 0 0 -1.#IND00\n", "expected a number");
    check_refusal("a.obj", "v 0 0 0\nf 1 2 3\n", "no vertex 2");
    check_refusal("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n", "no faces");
    check_refusal("a.obj", "<html>\n", "no OBJ statement");
    check_refusal("a.obj", obj_box("far", {}, {1, 1, 1e30}), "delete the vertex");
    check_refusal("a.ply", ply_of(three_boxes(), "binary_little_endian") + "more", "more data than the header");
    check_refusal("a.stl", stl_of(box_triangles({{}, {1, 1, INFINITY}}), true), "NaN or infinite");

    const TempFolder folder;
    CHECK(mentions(error_of([&] { import_path(folder.path()); }).what(), "is a folder"));
    CHECK(error_of([&] { import_path(folder / "none.obj"); }).code() == Exit::bad_input);
}

TEST_CASE("The corpus reads without warnings") {
    for (const auto& [name, triangles] : {std::pair{"space/iss_meshopt.glb", 31'997U},
                                          {"space/issDraco.gltf", 32'101U},
                                          {"space/station_hub_A_coll.dae", 17'250U},
                                          {"ground/gran_paradiso.obj", 248'530U}}) {
        const auto path = corpus_file(name);
        CHECK(import_path(path).scene.triangles.size() == triangles);
    }
    for (const std::string_view folder : {"ground", "kit", "space", "voxel"}) {
        for (const auto& file : std::filesystem::directory_iterator(corpus_file(folder))) {
            if (!scene::is_importable(file)) continue;
            const std::string warnings = warnings_of(import_path(file, {.is_ground = folder != "space"}));
            INFO(warnings);
            CHECK(warnings.empty());
        }
    }
}
