// `bake --cache` and `bake --watch`.

#include <csignal>
#include <thread>

#include "cli/yard.hpp"
#include "support/files.hpp"

namespace navbake::test {
namespace {

std::string yard_with_crate(double x) { return yard_obj() + box_obj("crate", {{x, 0, 3}, {x + 1, 2, 4}}); }

std::string cold_bytes(const TempFolder& folder) {
    must_run(folder, {"bake", "yard.obj", "-o", "cold.nav"});
    return read_file(folder / "cold.nav");
}

/// Waits until a watching bake has gone idle so many times.
void wait_for_round(const Process& process, int round) {
    const auto rounds = [&] {
        const std::string log = process.err();
        int count = 0;
        for (std::size_t at = 0; (at = log.find("watching for changes", at)) != std::string::npos; ++at) ++count;
        return count;
    };
    for (int tries = 0; tries < 6000 && rounds() < round; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    INFO(process.err());
    REQUIRE(rounds() >= round);
}

}  // namespace

TEST_CASE("a bake with a cache folder gives the cold bytes, even if its entries are damaged") {
    const TempFolder folder;
    const auto cached_bytes = [&] {
        must_run(folder, {"bake", "yard.obj", "--cache", "steps", "-o", "yard.nav"});
        return read_file(folder / "yard.nav");
    };
    for (const double x : {3, 5}) {
        folder.write("yard.obj", yard_with_crate(x));
        CHECK((cached_bytes() == cold_bytes(folder)));
    }

    int damaged = 0;
    for (auto [name, bytes] : files_below(folder / "steps")) {
        if (!name.ends_with(".step")) continue;
        if (++damaged % 2 == 0) bytes.resize(bytes.size() / 2);
        bytes.front() ^= 1;
        folder.write("steps/" + name, bytes);
    }
    REQUIRE(damaged > 1);
    CHECK((cached_bytes() == cold_bytes(folder)));
}

TEST_CASE("a watching bake follows its input and its settings, and outlives a broken save") {
    const TempFolder folder;
    folder.write("yard.obj", yard_with_crate(3));
    Process watcher(folder.path(), navbake_with({"bake", "yard.obj", "--watch", "-o", "yard.nav"}));
    wait_for_round(watcher, 1);
    const std::string first = read_file(folder / "yard.nav");

    write_file(folder / "yard.obj", "v 0 0 0\nf 1 2 3\n");
    wait_for_round(watcher, 2);
    CHECK((read_file(folder / "yard.nav") == first));

    write_file(folder / "yard.obj", yard_with_crate(5));
    wait_for_round(watcher, 3);
    CHECK((read_file(folder / "yard.nav") == cold_bytes(folder)));

    write_file(folder / "navbake.toml", "radius = 0.3\n");
    wait_for_round(watcher, 4);
    CHECK((read_file(folder / "yard.nav") == cold_bytes(folder)));

    watcher.signal(SIGINT);
    CHECK(watcher.wait().code == 128 + SIGINT);
}

}  // namespace navbake::test
