#include "cli/assets.hpp"
#include "cli/program.hpp"
#include "kit/catch.hpp"

namespace navbake::test {
namespace {

std::string output_of(const TempFolder& folder, const Arguments& command) {
    const Ran ran = run_program(folder, command);
    INFO(ran.out << ran.err);
    REQUIRE(ran.code == 0);
    return ran.out;
}

/// Builds, and returns the assets that the build says it baked.
std::string baked_by_build(const TempFolder& folder) {
    const std::string log = output_of(folder, {CMAKE_PROGRAM, "--build", "build"});
    std::string baked;
    for (const char* name : {"a.obj", "my kit/b.gltf"}) {
        if (mentions(log, std::string("Baking ") + name)) baked += std::string(name) + ';';
    }
    return baked;
}

/// Spares the test a wait for the file system's clock to move on.
void make_newer_than_blobs(const TempFolder& folder, const char* changed) {
    const auto newest =
        std::max(last_write_time(folder / "build/nav/a.nav"), last_write_time(folder / "build/nav/my kit/b.nav"));
    last_write_time(folder / changed,
                    std::max(last_write_time(folder / changed), newest + std::chrono::nanoseconds(1)));
}

}  // namespace

TEST_CASE("a project that uses the installed package rebakes exactly what changed") {
    const Project folder;
    output_of(folder, {"ninja", "--version"});
    output_of(folder, {CMAKE_PROGRAM, "--install", NAVBAKE_BUILD_DIR, "--prefix", folder / "prefix"});
    output_of(folder,
              {folder / "prefix/bin/navbake", "bake", "prefix/share/navbake/data/level.obj", "-o", "level.nav"});

    folder.write("game/art/a.obj", floor_obj(6));
    write_floor_gltf(folder, "game/art/my kit/b", 7);
    folder.write("game/CMakeLists.txt", R"(
cmake_minimum_required(VERSION 3.21)
project(game NONE)
find_package(navbake 0.1 CONFIG REQUIRED)
navbake_add_assets(nav SOURCES art/a.obj "art/my kit/b.gltf" BASE_DIR art FLAGS --radius 0.4)
navbake_add_assets(whole DIRECTORY art FLAGS --radius 0.4 EXCLUDE_FROM_ALL)
)");
    output_of(folder, {CMAKE_PROGRAM, "-S", "game", "-B", "build", "-G", "Ninja",
                       "-DCMAKE_PREFIX_PATH=" + (folder / "prefix").string()});
    CHECK(baked_by_build(folder) == "a.obj;my kit/b.gltf;");
    CHECK(baked_by_build(folder).empty());

    write_floor_gltf(folder, "game/art/my kit/b", 8);
    make_newer_than_blobs(folder, "game/art/my kit/b.bin");
    CHECK(baked_by_build(folder) == "my kit/b.gltf;");

    folder.write("game/art/a.navbake.toml", "climb = 0.5");
    make_newer_than_blobs(folder, "game/art/a.navbake.toml");
    CHECK(baked_by_build(folder) == "a.obj;");

    output_of(folder, {CMAKE_PROGRAM, "--build", "build", "--target", "whole"});
    CHECK((files_below(folder / "build/whole") == files_below(folder / "build/nav")));
}

TEST_CASE("the C example builds against the installed package, and runs on the ground and in flight") {
    const TempFolder folder;
    output_of(folder, {"ninja", "--version"});
    output_of(folder, {CMAKE_PROGRAM, "--install", NAVBAKE_BUILD_DIR, "--prefix", folder / "prefix"});
    output_of(folder, {CMAKE_PROGRAM, "-S", "prefix/share/navbake/examples/game", "-B", "build", "-G", "Ninja",
                       "-DCMAKE_PREFIX_PATH=" + (folder / "prefix").string(),
                       std::string("-DCMAKE_EXE_LINKER_FLAGS=") + NAVBAKE_LINK_FLAGS});
    output_of(folder, {CMAKE_PROGRAM, "--build", "build"});
    folder.write("yard.obj", floor_obj(40));
    for (const char* mode : {"walk", "fly"}) {
        output_of(folder, {folder / "prefix/bin/navbake", "bake", "yard.obj", "--mode", mode, "-o", "yard.nav"});
        CHECK(mentions(output_of(folder, {folder / "build/game", "yard.nav", "1", "1", "1"}), "caught in frame"));
    }
}

TEST_CASE("programs in C++ and in C link the installed World and agents, and no other package") {
    const TempFolder folder;
    output_of(folder, {"ninja", "--version"});
    output_of(folder, {CMAKE_PROGRAM, "--install", NAVBAKE_BUILD_DIR, "--prefix", folder / "prefix"});
    folder.write("game/CMakeLists.txt", R"(
cmake_minimum_required(VERSION 3.21)
project(game C CXX)
find_package(navbake 0.1 CONFIG REQUIRED)
add_executable(in_cpp game.cpp)
add_executable(in_c game.c)
target_link_libraries(in_cpp PRIVATE navbake::world navbake::agents)
target_link_libraries(in_c PRIVATE navbake::world navbake::agents)
)");
    folder.write("game/game.cpp", R"(
#include <runtime/mapped_file.hpp>
#include <runtime/query.hpp>
#include <world/world.hpp>
#include <agents/corridor/corridor.hpp>
#include <agents/formation.hpp>
using namespace navbake;
int main(int, char** argv) {
    const runtime::MappedFile file(argv[1]);
    const auto blob = std::make_shared<format::Blob>();
    if (blob->open(file.bytes()) != format::OpenError::none) return 1;
    world::World world(blob->layers[0]);
    if (!world.add(blob) || !world.add(blob, Transform::translation({10, 0, 0}))) return 2;
    world.update();
    const world::Snapshot snapshot = world.snapshot();
    if (agents::Crowd(snapshot).add({2, 0, 2}) == agents::AgentId::none) return 4;
    return runtime::Query(snapshot.layer()).find_path({2, 0, 2}, {18, 0, 2}).status == runtime::Status::ok ? 0 : 3;
}
)");
    folder.write("game/game.c", R"(
#include <world/navbake_world.h>
#include <agents/navbake_agents.h>
int main(int argc, char** argv) {
    navbake_blob* blob = navbake_open_file(argv[argc - 1], false, NULL);
    navbake_world* world = navbake_world_create(navbake_get_layer(blob, 0), NULL);
    const navbake_pose beside = {{10, 0, 0}, {0, 0, 0, 1}};
    navbake_world_add_part(world, blob, NULL, NULL, NULL);
    navbake_world_add_part(world, blob, &beside, NULL, NULL);
    navbake_world_update(world, SIZE_MAX);
    navbake_snapshot snapshot;
    navbake_snapshot_take(world, &snapshot);
    navbake_query* query = navbake_query_create(navbake_snapshot_layer(&snapshot), 256);
    const navbake_vec3 from = {2, 0, 2}, to = {18, 0, 2};
    const bool has_path = navbake_find_path(query, from, to, NULL).status == NAVBAKE_OK;
    navbake_crowd* crowd = navbake_crowd_create(&snapshot, NULL);
    if (navbake_crowd_add(crowd, from, NULL) == 0) return 2;
    navbake_crowd_destroy(crowd);
    navbake_query_destroy(query);
    navbake_snapshot_release(&snapshot);
    navbake_world_destroy(world);
    navbake_close(blob);
    return has_path ? 0 : 1;
}
)");
    output_of(folder, {CMAKE_PROGRAM, "-S", "game", "-B", "build", "-G", "Ninja",
                       "-DCMAKE_PREFIX_PATH=" + (folder / "prefix").string(),
                       std::string("-DCMAKE_EXE_LINKER_FLAGS=") + NAVBAKE_LINK_FLAGS});
    const std::string commands = output_of(folder, {CMAKE_PROGRAM, "--build", "build", "--verbose"});
    CHECK_FALSE(mentions(commands, ".so"));
    folder.write("floor.obj", floor_obj(10));
    output_of(folder, {folder / "prefix/bin/navbake", "bake", "floor.obj", "--part", "-o", "floor.nav"});
    for (const char* game : {"build/in_cpp", "build/in_c"}) output_of(folder, {folder / game, "floor.nav"});
}

}  // namespace navbake::test
