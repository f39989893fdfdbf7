// Depfiles and stamps, as Make and Ninja themselves read them.

#include <fmt/core.h>

#include <chrono>
#include <thread>

#include "cli/batch_runs.hpp"
#include "kit/catch.hpp"

namespace navbake::test {
namespace {

namespace fs = std::filesystem;

/// A project with one step, which writes the depfile `out/step.d`.
class Build : public Project {
public:
    /// `target` is spelled as the tool needs it.
    Build(std::string tool, std::string_view target, std::string_view arguments,
          std::string_view ninja_options = "deps = gcc")
        : tool_(std::move(tool)) {
        create_directory(*this / "out");
        const std::string command =
            fmt::format("echo >>out/runs && '{}' {} --depfile out/step.d", NAVBAKE_PROGRAM, arguments);
        write("Makefile", fmt::format("{}:\n\t{}\n-include out/step.d\n", target, command));
        write("build.ninja", fmt::format("rule step\n  command = {}\n  depfile = out/step.d\n  {}\nbuild {}: step\n",
                                         command, ninja_options, target));
        write("out/runs", "");
    }

    /// Builds twice, and returns how often the step ran.
    std::uintmax_t runs(bool succeeds = true) const {
        const std::uintmax_t before = file_size(*this / "out/runs");
        for (int i = 0; i < 2; ++i) {
            const Ran ran = run_program(*this, {tool_});
            INFO(ran.out << ran.err);
            CHECK((ran.code == 0) == succeeds);
        }
        // File times advance in ticks, and the next change must be later than this build.
        const fs::file_time_type built = last_write_time(write("out/clock", ""));
        while (last_write_time(write("out/clock", "")) == built)
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        return file_size(*this / "out/runs") - before;
    }

    void touch(const std::string& name) const { write(name, read_file(*this / name)); }

private:
    std::string tool_;
};

TEST_CASE("a blob is rebuilt just when a file changes, whatever its name") {
    const std::string tool = GENERATE("make", "ninja");
    for (const std::string name : {"a[1]", "a%b", "a=b", "a b#c$d:e", "r&d's", "a;b|c", "a*?", "~a(b)", "é,+@{!}"}) {
        INFO(tool << ": " << name);
        const Build build(tool, "out/a.nav", "bake *.gltf -o out/a.nav", "");
        write_floor_gltf(build, name, 6);
        build.write("a1.bin", "fits the glob");
        CHECK(build.runs() == 1);
        for (const char* extension : {".bin", ".gltf"}) {
            build.touch(name + extension);
            CHECK(build.runs() == 1);
        }
        build.touch("a1.bin");
        CHECK(build.runs() == 0);

        // A side file that is no longer used may go.
        remove(build / (name + ".bin"));
        write_floor_gltf(build, "plain", 6);
        rename(build / "plain.gltf", build / (name + ".gltf"));
        CHECK(build.runs() == 1);
    }
}

TEST_CASE("a depfile's target may have the signs of a pattern or an assignment") {
    for (const auto& [tool, target] : {std::pair{"make", "out/5\\%$(strip =)a.nav"}, {"ninja", "out/5%=a.nav"}}) {
        INFO(tool);
        const Build build(tool, target, "bake a.obj -o out/5%=a.nav");
        // Make takes no target with `%` as its default goal.
        build.write("GNUmakefile", "all: out/5%$(strip =)a.nav\ninclude Makefile\n");
        build.write("a.obj", floor_obj(6));
        CHECK(build.runs() == 1);
        build.touch("a.obj");
        CHECK(build.runs() == 1);
    }
}

TEST_CASE("a batch with a stamp runs once for each change") {
    const std::string tool = GENERATE("make", "ninja");
    const std::string sources = GENERATE("art", "art/deep/..");
    INFO(tool << " " << sources);
    const Build build(tool, "out/all.stamp", "batch " + sources + " -o out --prune --stamp out/all.stamp");
    build.write("art/deep/a.obj", floor_obj(6));
    CHECK(build.runs() == 1);
    build.touch("navbake.toml");
    CHECK(build.runs() == 1);

    build.write("art/deep/b=1.obj", floor_obj(7));
    CHECK(build.runs() == 1);
    CHECK(remove(build / "out/deep/b=1.nav"));
    CHECK(build.runs() == 1);
    CHECK(exists(build / "out/deep/b=1.nav"));

    build.write("art/deep/b=1.obj", "broken 1 2 3\n<");
    CHECK(build.runs(false) == 2);
    remove(build / "art/deep/b=1.obj");
    CHECK(build.runs() == 1);
    CHECK_FALSE(exists(build / "out/deep/b=1.nav"));
}

TEST_CASE("a batch whose blobs are the targets settles too") {
    for (const auto& [tool, targets] : {std::pair{"make", "out/a.nav out/b.nav &"}, {"ninja", "out/b.nav out/a.nav"}}) {
        INFO(tool);
        const Build build(tool, targets, "batch art -o out");
        build.write("art/a.obj", floor_obj(6));
        build.write("art/b.obj", floor_obj(7));
        CHECK(build.runs() == 1);
        for (const char* file : {"navbake.toml", "art/a.obj"}) {
            build.touch(file);
            CHECK(build.runs() == 1);
        }
    }
}

}  // namespace
}  // namespace navbake::test
