#include "kit/catch.hpp"
#include "kit/folders.hpp"
#include "pipeline/assembly.hpp"

namespace navbake::pipeline {

TEST_CASE("an assembly turns its parts and then moves them") {
    const test::TempFolder folder;
    folder.write("kit/dock.nav", "");
    const auto file = folder.write("sites/a.toml", R"(
[[part]]
name = "dock"
source = "../kit/dock.nav"
position = [0, 0, 40]
rotation = [0, 90, 0]
[[part]]
source = '..\kit\dock.nav'
rotation = [0, 0, 2, 2]
)");
    const std::vector<AssemblyPart> parts = read_assembly(file).parts;
    REQUIRE(parts.size() == 2);
    CHECK(parts[0].name == "dock");
    CHECK(parts[0].source == folder / "kit/dock.nav");
    CHECK(parts[0].placement(Vec3{1, 0, 0}) == Vec3{0, 0, 39});
    CHECK(parts[1].source == parts[0].source);
    CHECK(distance(parts[1].placement(Vec3{1, 0, 0}), {0, 1, 0}) < 1e-12);
    CHECK(read_assembly(file, {{folder / "kit/dock.nav", "out/dock.nav"}}).parts[0].source == "out/dock.nav");
}

TEST_CASE("a fault in an assembly names the part") {
    const test::TempFolder folder;
    folder.write("a.obj", "");
    folder.write("loop.toml", "[[part]]\nname = \"back\"\nsource = \"top.toml\"");
    const auto [lines, code, expected] = GENERATE(table<std::string, Exit, std::string>({
        {"source = \"gone.obj\"", Exit::bad_input, ":2: part \"gone#1\": there is no file"},
        {"source = \"loop.toml\"", Exit::bad_input,
         "\"back\": a cycle of assemblies: top.toml -> loop.toml -> top.toml"},
        {"name = \"x\"", Exit::bad_settings, "part \"x\": it needs a file"},
        {"source = \"a.obj\"\npositon = [0, 0, 0]", Exit::bad_settings, "the nearest valid key is \"position\""},
        {"source = \"a.obj\"\nposition = [0, nan, 0]", Exit::bad_settings, ":3: part \"a#1\": position must be"},
        {"source = \"a.obj\"\nrotation = [0, 0, 0, 0]", Exit::bad_settings, "rotation must be"},
    }));
    const auto file = folder.write("top.toml", "[[part]]\n" + lines);
    const Error error = test::error_of([&] { return read_assembly(file); });
    INFO(error.what());
    CHECK(error.code() == code);
    CHECK(test::mentions(error.what(), expected));
}

}  // namespace navbake::pipeline
