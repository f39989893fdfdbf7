// No command loses a file.

#include <fmt/core.h>

#include "cli/batch_runs.hpp"
#include "kit/catch.hpp"

namespace navbake::test {
namespace {

/// Runs a line of shell in which `navbake` is the built program.
Ran run_shell(const TempFolder& folder, std::string_view line) {
    return run_program(folder, {"sh", "-c", fmt::format("navbake() {{ '{}' \"$@\"; }}; {}", NAVBAKE_PROGRAM, line)});
}

void check_succeeds(const TempFolder& folder, std::string_view line) {
    const Ran ran = run_shell(folder, line);
    INFO(line << ": " << ran.err);
    CHECK(ran.code == 0);
}

void check_changes_nothing(const TempFolder& folder, std::string_view line, int code, std::string_view cause) {
    const auto before = files_below(folder.path());
    const Ran ran = run_shell(folder, line);
    INFO(line << ": " << ran.err);
    CHECK(ran.code == code);
    CHECK(mentions(ran.err, cause));
    CHECK((files_below(folder.path()) == before));
}

std::string placing(std::string_view source) { return fmt::format("[[part]]\nsource = \"{}\"\n", source); }

TEST_CASE("no command writes over a file that it reads, even by force") {
    const Project folder;
    write_floor_gltf(folder, "art/a", 6);
    folder.write("blob.toml", placing("part.nav"));
    folder.write("stage.toml", placing("stages/collision.obj"));
    check_succeeds(folder,
                   "navbake bake art/a.gltf --part --stages stages -o part.nav && navbake batch art -o out && "
                   "cp part.nav whole.nav && ln art/a.bin same.nav");
    for (const char* line :
         {"view whole.nav --source art/a.gltf -o art/a.bin", "view whole.nav --source blob.toml -o part.nav",
          "view whole.nav --source art/a.gltf -o navbake.toml", "bake art/a.gltf -o same.nav",
          "bake stage.toml --stages stages -o x.nav", "merge blob.toml -o x.nav --report part.nav",
          "batch art -o out --report out/a.nav", "batch art -o out --junit art/a.bin",
          "batch art -o out --stamp art/a.gltf"}) {
        check_changes_nothing(folder, fmt::format("navbake {} --force", line), 2, "is an input");
    }
}

TEST_CASE("a file that navbake did not write is replaced only by force") {
    const Project folder;
    folder.write("art/a.obj", floor_obj(6));
    check_succeeds(folder, "navbake bake art/a.obj -o a.nav && navbake batch art -o out");
    for (const auto& [file, line] : {std::pair{"x.obj", "export a.nav -o x.obj"},
                                     {"x.glb", "export a.nav -o x.glb"},
                                     {"x.obj", "bake art/a.obj -o x.obj"},
                                     {"x.obj", "bake art/a.obj -o a.nav --hull x.obj"},
                                     {"x.fbx", "view a.nav -o x.fbx"},
                                     {"x.txt", "bake art/a.obj -o a.nav --report x.txt"},
                                     {"x.mk", "bake art/a.obj -o a.nav --depfile x.mk"},
                                     {"x.txt", "batch art -o out --report x.txt"},
                                     {"x.txt", "batch art -o out --junit x.txt"},
                                     {"collision.obj", "bake art/a.obj -o a.nav --stages ."}}) {
        folder.write(file, "o art\n" + floor_obj(9));
        check_changes_nothing(folder, fmt::format("navbake {}", line), 2, "--force");
        // Once it is navbake's own, it needs no flag.
        check_succeeds(folder, fmt::format("navbake {0} --force && navbake {0}", line));
    }
    check_changes_nothing(folder, "navbake bake art/a.obj -o b.nav --report a.nav", 2, "--force");
}

TEST_CASE("outputs that belong together are written together or not at all") {
    const Project folder;
    folder.write("a.obj", floor_obj(6));
    check_succeeds(folder, "navbake bake a.obj -o a.nav && ln -s /dev/full full.obj");
    CHECK(run_shell(folder, "navbake export a.nav -o full.obj").code == 5);
    CHECK(remove(folder / "full.obj"));
    CHECK_FALSE(exists(folder / "full.obj.mtl"));
    check_changes_nothing(folder, "ulimit -f 1; navbake bake a.obj -o b.nav --depfile b.d", 5, "b.nav: cannot write");
}

TEST_CASE("a report to standard output adds to a log") {
    const Project folder;
    folder.write("a.obj", floor_obj(6));
    check_succeeds(folder, "echo first >log && navbake bake a.obj -o a.nav --report /dev/stdout >>log");
    CHECK(read_file(folder / "log").starts_with("first\n{"));
}

TEST_CASE("a batch works with its standard streams closed") {
    const Project folder;
    folder.write("art/a.obj", floor_obj(6));
    check_succeeds(folder, "navbake batch art -o out <&- >&- 2>&-");
    CHECK(run_batch(folder).cached == Names{"a.obj"});
    CHECK(file_size(folder / "out/.navbake/drafts/lock") == 0);
}

TEST_CASE("the parts that a batch baked are found") {
    const TempFolder folder;
    folder.write("navbake.toml", "root = true\npart = true\n");
    folder.write("art/kit/room.obj", floor_obj(6));
    folder.write("art/room.obj", floor_obj(9));
    folder.write("art/kit/wing.toml", placing("room.nav"));
    folder.write("art/levels/base.toml",
                 placing("../kit/wing.toml") + placing("../room.nav") + "position = [6, 0, 0]\n");
    check_succeeds(folder, "navbake batch art -o out");
    check_changes_nothing(folder, "navbake merge art/levels/base.toml -o a.nav", 3, "--parts");
    for (const char* line :
         {"navbake merge art/levels/base.toml --parts out -o a.nav && cmp a.nav out/levels/base.nav",
          "navbake merge art/kit/wing.toml -o out/b.nav && cmp out/b.nav out/kit/wing.nav",
          "navbake verify a.nav --against art/levels/base.toml --parts out",
          "navbake view out/levels/base.nav --source art/levels/base.toml -o a.html",
          "cd art/levels && navbake verify ../../out/levels/base.nav --against base.toml",
          "rm -r out/.navbake && navbake verify out/levels/base.nav --against art/levels/base.toml"}) {
        check_succeeds(folder, line);
    }
}

}  // namespace
}  // namespace navbake::test
