#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <cstdlib>

#include "kit/skip.hpp"
#include "support/worker.hpp"

namespace {

/// Catch2 2 cannot skip. A skip there is a failed assertion, which `main` takes off the count again.
[[maybe_unused]] int skips = 0;

}  // namespace

void navbake::test::skip(const std::string& reason) {
#ifdef SKIP
    SKIP(reason);
#else
    ++skips;
    FAIL("skipped: " << reason);
#endif
    std::abort();  // Both macros throw.
}

int main(int argc, char** argv) {
#ifndef __EMSCRIPTEN__
    navbake::serve_if_worker(argc, argv);
#endif
    const int result = Catch::Session().run(argc, argv);
#ifdef SKIP
    return result;
#else
    return result == 0 ? 0 : result == skips ? NAVBAKE_SKIP_CODE : 1;
#endif
}
