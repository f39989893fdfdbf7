#include "cli/batch_runs.hpp"
#include "kit/catch.hpp"

namespace navbake::test {

TEST_CASE("a batch bakes round a broken file, and then only what changes") {
    const Project folder;
    folder.write("art/a.obj", floor_obj(6));
    write_floor_gltf(folder, "art/kit/b", 7);
    folder.write("art/broken.glb", "glTF");
    folder.write("art/Cargo.toml", "[package]");
    folder.write("art/.git/c.obj", "");

    const BatchRun first = run_batch(folder, {"--junit", "junit.xml"});
    INFO(first.err);
    CHECK(first.code == 3);
    CHECK(first.baked == Names{"a.obj", "kit/b.gltf"});
    CHECK(first.failed == Names{"broken.glb"});
    CHECK(mentions(first.out, "2 baked, 0 cached, 1 failed"));
    CHECK(mentions(read_file(folder / "junit.xml"), R"(tests="3" failures="1")"));
    REQUIRE(run_navbake(folder, {"bake", "art/kit/b.gltf", "-o", "b.nav"}).code == 0);
    CHECK((read_file(folder / "out/kit/b.nav") == read_file(folder / "b.nav")));

    for (const auto& [name, bytes] : files_below(folder / "art")) folder.write("art/" + name, bytes);
    CHECK(run_batch(folder).cached == Names{"a.obj", "kit/b.gltf"});

    write_floor_gltf(folder, "art/kit/b", 8);
    CHECK(mentions(run_batch(folder, {"--dry-run"}).out, "would bake kit/b.gltf: b.bin changed\n"));
    CHECK((read_file(folder / "out/kit/b.nav") == read_file(folder / "b.nav")));
    CHECK(run_batch(folder).baked == Names{"kit/b.gltf"});

    folder.write("art/a.obj.navbake.toml", "radius = 0.3");
    CHECK(run_batch(folder).baked == Names{"a.obj"});
    folder.write("art/navbake.toml", "# Only a remark.\nthreads = 3");
    CHECK(run_batch(folder).baked.empty());
    CHECK(run_batch(folder, {"--force"}).baked.size() == 2);
}

TEST_CASE("a dry run writes nothing") {
    const Project folder;
    folder.write("art/a.obj", floor_obj(6));
    CHECK(mentions(run_batch(folder, {"--dry-run", "--cache", "cache"}).out, "would bake a.obj: new\n"));
    CHECK(!exists(folder / "out"));
    CHECK(!exists(folder / "cache"));
}

TEST_CASE("a failure keeps the last good output, and the highest code wins") {
    const Project folder;
    folder.write("art/a.obj", floor_obj(6));
    folder.write("art/b.obj", floor_obj(7));
    REQUIRE(run_batch(folder).code == 0);
    const auto good = files_below(folder / "out");

    folder.write("art/b.navbake.toml", "radios = 1");
    CHECK(run_batch(folder).code == 2);
    folder.write("art/a.obj", "");
    CHECK(run_batch(folder, {"--prune"}).code == 3);
    CHECK((files_below(folder / "out") == good));
}

TEST_CASE("a remembered warning still fails a strict run") {
    const Project folder;
    folder.write("art/a.obj", floor_obj(6));
    CHECK(run_batch(folder, {"--ignore", "nothing"}).code == 0);
    CHECK(run_batch(folder, {"--ignore", "nothing", "--strict"}).code == 1);
}

TEST_CASE("two sources for one output are an error") {
    const Project folder;
    folder.write("art/a.obj", floor_obj(6));
    write_floor_gltf(folder, "art/a", 7);
    const BatchRun run = run_batch(folder);
    CHECK(run.code == 2);
    CHECK(mentions(run.err, "a.gltf and a.obj would both be baked to a.nav"));
    CHECK(files_below(folder / "out").empty());
    CHECK(run_batch(folder, {"--exclude", "*.gltf"}).baked == Names{"a.obj"});
}

TEST_CASE("pruning removes only what a batch wrote for a source that is gone") {
    const Project folder;
    for (const char* name : {"kept", "left_out", "edited", "deep/gone"}) {
        folder.write(std::string("art/") + name + ".obj", floor_obj(6));
    }
    REQUIRE(run_batch(folder).code == 0);
    folder.write("out/foreign.nav", read_file(folder / "out/kept.nav"));
    folder.write("out/edited.nav", "by hand");
    remove(folder / "art/edited.obj");
    remove(folder / "art/deep/gone.obj");

    CHECK(mentions(run_batch(folder, {"--prune", "--dry-run"}).out, "would prune deep/gone.nav\n"));
    CHECK(run_batch(folder, {"--include", "kept*"}).cached == Names{"kept.obj"});
    CHECK(files_below(folder / "out").size() == 5);
    run_batch(folder, {"--prune", "--exclude", "left_out*"});
    CHECK(files_below(folder / "out").size() == 4);
    CHECK(!exists(folder / "out/deep"));
}

TEST_CASE("checkouts share a cache, which heals and keeps to its size") {
    const Project folder;
    write_floor_gltf(folder, "art/kit/b", 7);
    write_floor_gltf(folder, "elsewhere/art/kit/b", 7);
    REQUIRE(run_batch(folder, {"--cache", "cache"}).baked.size() == 1);
    CHECK(run_batch(folder, {"--cache", "cache"}, "out2", folder / "elsewhere/art").cached.size() == 1);

    for (const auto& [name, bytes] : files_below(folder / "cache")) folder.write("cache/" + name, bytes.substr(0, 40));
    CHECK(run_batch(folder, {"--cache", "cache"}, "out3").baked.size() == 1);
    folder.write("out3/kit/b.nav", "damaged");
    CHECK(mentions(run_batch(folder, {"--cache", "cache"}, "out3").err, "from the cache: the output was altered"));
    CHECK((files_below(folder / "out2") == files_below(folder / "out")));
    CHECK((files_below(folder / "out3") == files_below(folder / "out")));

    run_batch(folder, {"--cache", "cache", "--cache-size", "0"});
    CHECK(run_batch(folder, {"--cache", "cache"}, "out4").baked.size() == 1);
}

TEST_CASE("shards together equal one run") {
    const Project folder;
    for (int i = 0; i < 7; ++i) folder.write("art/" + std::to_string(i) + ".obj", floor_obj(5 + i));
    REQUIRE(run_batch(folder, {}, "whole").code == 0);
    CHECK(run_batch(folder, {"--shard", "3/3"}).baked == Names{"2.obj", "5.obj"});
    CHECK(run_batch(folder, {"--shard", "1/3", "--prune"}).baked.size() == 3);
    CHECK(run_batch(folder, {"--shard", "2/3"}).baked.size() == 2);
    CHECK((files_below(folder / "out") == files_below(folder / "whole")));
    CHECK((files_below(folder / "out/.navbake") == files_below(folder / "whole/.navbake")));
}

TEST_CASE("an asset that passes its time limit stops no other") {
    const Project folder;
    folder.write("art/a.obj", floor_obj(6));
    REQUIRE(run_batch(folder).code == 0);
    std::string huge = floor_obj(900);
    for (int i = 0; i < 1'000'000; ++i) huge += "f 1 2 3\n";
    folder.write("art/huge.obj", huge);
    const BatchRun run = run_batch(folder, {"--time-limit", "0.001"});
    CHECK(run.code == 4);
    CHECK(run.cached == Names{"a.obj"});
    CHECK(mentions(run.err, "huge.obj: stopped after"));
}

}  // namespace navbake::test
