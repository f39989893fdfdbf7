#include "cli/batch_runs.hpp"
#include "kit/catch.hpp"

namespace navbake::test {
namespace {

/// One assembly places a mesh, one the blob of that mesh, and one the blob of that assembly.
void write_kit(const TempFolder& folder) {
    folder.write("art/navbake.toml", "part = true");
    write_floor_gltf(folder, "art/kit/deck", 6);
    write_floor_gltf(folder, "art/kit/other", 7);
    const auto twice = [](const std::string& source) {
        const std::string part = "[[part]]\nsource = \"" + source + "\"\n";
        return part + part + "position = [0, 20, 0]\n";
    };
    folder.write("art/by_mesh.toml", twice("kit/deck.gltf"));
    folder.write("art/by_blob.toml", twice("kit/deck.nav"));
    folder.write("art/all.toml", "[[part]]\nsource = \"by_blob.nav\"");
}

}  // namespace

TEST_CASE("a changed buffer rebakes its asset and the assemblies that use it") {
    const Project folder;
    write_kit(folder);
    const BatchRun first = run_batch(folder);
    INFO(first.err);
    REQUIRE(first.baked.size() == 5);
    REQUIRE(run_navbake(folder, {"merge", "art/by_mesh.toml", "-o", "alone.nav"}).code == 0);
    CHECK((read_file(folder / "out/by_mesh.nav") == read_file(folder / "alone.nav")));
    CHECK(run_batch(folder).baked.empty());
    CHECK(run_batch(folder, {"--cache", "out/.navbake/cache"}, "elsewhere", folder / "art").cached.size() == 5);

    write_floor_gltf(folder, "art/kit/deck", 9);
    const Names users{"all.toml", "by_blob.toml", "by_mesh.toml", "kit/deck.gltf"};
    CHECK(run_batch(folder, {"--dry-run"}).baked == users);
    CHECK(run_batch(folder).baked == users);
}

TEST_CASE("an assembly brings along the blobs that it places") {
    const Project folder;
    write_kit(folder);
    const Names chain{"all.toml", "by_blob.toml", "kit/deck.gltf"};
    CHECK(run_batch(folder, {"--dry-run", "--include", "all.toml"}).baked == chain);
    CHECK(run_batch(folder, {"--dry-run", "--shard", "1/3"}).baked == chain);
}

TEST_CASE("an assembly fails with its part, and in a cycle") {
    const Project folder;
    folder.write("art/deck.obj", "");
    folder.write("art/site.toml", "[[part]]\nsource = \"deck.nav\"");
    folder.write("art/hen.toml", "[[part]]\nsource = \"egg.nav\"");
    folder.write("art/egg.toml", "[[part]]\nsource = \"hen.nav\"");
    const BatchRun run = run_batch(folder);
    CHECK(run.code == 3);
    CHECK(run.failed.size() == 4);
    CHECK(mentions(run.err, "site.toml: its part deck.obj failed"));
    CHECK(mentions(run.err, "hen.toml: its parts lead to a cycle"));
}

}  // namespace navbake::test
