#include "scene/isolation.hpp"

#include <csignal>

#include "samples.hpp"
#include "support/parallel.hpp"

using namespace navbake;
using namespace navbake::test;

namespace {

int misbehave(const std::string& how) {
    if (how == "crash") std::raise(SIGSEGV);
    if (how == "allocate") throw std::bad_alloc();
    if (how == "throw") throw std::out_of_range("no such node");
    for (const volatile bool hangs = how == "hang"; hangs;) {
    }
    return 42;
}

void check_failure(const std::string& how, Exit code, std::string_view text) {
    const Error error = error_of([&] { return scene::read_isolated<misbehave>(0, how); });
    INFO(error.what());
    CHECK(error.code() == code);
    CHECK(mentions(error.what(), text));
    CHECK(scene::read_isolated<misbehave>(0, std::string()) == 42);
}

}  // namespace

TEST_CASE("A reader's crash, hang or exception becomes an error, and the next read works") {
    check_failure("crash", Exit::bad_input, "stopped the importer");
    check_failure("hang", Exit::bad_input, "did not finish in 5 s");
    check_failure("allocate", Exit::limit_passed, "too much memory");
    check_failure("throw", Exit::bad_input, "damaged (no such node)");
}

TEST_CASE("Isolated readers run side by side") {
    with_threads(4, [&] {
        const auto answers =
            parallel_map(24, [](std::size_t) { return scene::read_isolated<misbehave>(0, std::string()); });
        CHECK(answers == std::vector<int>(24, 42));
    });
}
