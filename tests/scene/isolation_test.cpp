#include "scene/isolation.hpp"

#include <csignal>

#include "samples.hpp"
#include "support/parallel.hpp"

using namespace navbake;
using namespace navbake::test;

TEST_CASE("A reader's crash or hang becomes an error") {
    const scene::Allowance allowance{1, 1U << 30};
    const auto crash = [] {
        std::raise(SIGSEGV);
        return scene::Model{};
    };
    const auto hang = [] {
        for (const volatile bool forever = true; forever;) {
        }
        return scene::Model{};
    };
    const Error crashed = error_of([&] { return scene::read_isolated(crash, allowance); });
    CHECK(crashed.code() == Exit::bad_input);
    CHECK(mentions(crashed.what(), "stopped the importer"));
    CHECK(mentions(error_of([&] { return scene::read_isolated(hang, allowance); }).what(), "did not finish in 1 s"));
}

// A sanitizer's allocator can be left locked by a fork from one of several threads.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_CASE("Isolated readers run side by side") {
    const TempFolder folder;
    const std::array paths{folder.write("a.fbx", fbx_sample()), folder.write("a.dae", collada_sample())};
    with_threads(4, [&] {
        const auto counts =
            parallel_map(24, [&](std::size_t i) { return import_path(paths[i % 2]).scene.triangles.size(); });
        CHECK(counts == std::vector<std::size_t>(24, 36));
    });
}
#endif
