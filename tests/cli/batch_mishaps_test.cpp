// However a run ends, no output is ever partial and the next run gives the bytes of a clean one.

#include <csignal>
#include <fstream>
#include <random>
#include <thread>

#include "cli/batch_runs.hpp"
#include "kit/catch.hpp"

namespace navbake::test {
namespace {

struct Mishaps {
    static constexpr std::size_t kAssets = 24;

    Project folder;
    std::map<std::string, std::string> clean;
    Arguments command = navbake_with({"batch", "art", "-o", "out", "--jobs", "2"});

    Mishaps() {
        for (std::size_t i = 0; i < kAssets; ++i) folder.write("art/" + std::to_string(i) + ".obj", floor_obj(5.0 + i));
        REQUIRE(run_batch(folder, {}, "clean").code == 0);
        clean = files_below(folder / "clean");
    }

    void check_nothing_is_partial() const {
        for (const auto& [name, bytes] : files_below(folder / "out")) {
            INFO(name);
            REQUIRE((clean.contains(name) && clean.at(name) == bytes));
        }
    }

    void check_recovery() const {
        check_nothing_is_partial();
        CHECK(run_batch(folder).code == 0);
        CHECK((files_below(folder / "out") == clean));
    }
};

void wait_for_first_line(const Process& process) {
    while (process.err().empty()) std::this_thread::sleep_for(std::chrono::microseconds(200));
}

/// Waits for a worker that runs in this folder.
pid_t worker_in(const std::filesystem::path& folder) {
    while (true) {
        for (const auto& process : std::filesystem::directory_iterator("/proc")) {
            if (std::error_code gone; !equivalent(process.path() / "cwd", folder, gone)) continue;
            std::string arguments;
            std::getline(std::ifstream(process.path() / "cmdline"), arguments);
            if (mentions(arguments, "--internal-worker")) return std::stoi(process.path().filename());
        }
    }
}

}  // namespace

TEST_CASE("a worker that dies fails its own asset and no other") {
    const auto [signal, code, cause] = GENERATE(table<int, int, std::string>(
        {{SIGABRT, 3, "huge.obj: its bake crashed (Aborted)"}, {SIGKILL, 4, "probably for want of memory"}}));
    const Project folder;
    folder.write("art/a.obj", floor_obj(6));
    std::string huge = floor_obj(900);
    for (int i = 0; i < 100'000; ++i) huge += "f 1 2 3\n";
    folder.write("art/huge.obj", huge);

    Process run(folder.path(), navbake_with({"batch", "art", "-o", "out", "--jobs", "1"}));
    kill(worker_in(folder.path()), signal);
    const auto ended = run.wait();
    CHECK(ended.code == code);
    CHECK(mentions(ended.err, cause));
    CHECK(exists(folder / "out/a.nav"));
}

TEST_CASE_METHOD(Mishaps, "a batch survives being killed at any moment") {
    command.emplace_back("--force");
    std::mt19937 random(1);
    for (int round = 0; round < 50; ++round) {
        Process run(folder.path(), command);
        if (round % 5 != 0) wait_for_first_line(run);
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 20'000));
        run.signal(SIGKILL);
        run.wait();
        check_nothing_is_partial();
    }
    check_recovery();
}

TEST_CASE_METHOD(Mishaps, "an interrupted batch leaves no draft and does not report success") {
    // Enough to be still at work when the signal comes.
    for (int i = 0; i < 1000; ++i) folder.write("art/more/" + std::to_string(i) + ".obj", floor_obj(4));
    Process run(folder.path(), command);
    wait_for_first_line(run);
    run.signal(SIGINT);
    CHECK(run.wait().code == 128 + SIGINT);
    for (const auto& [name, bytes] : files_below(folder / "out/.navbake")) CHECK(!mentions(name, "navbake-draft"));
    remove_all(folder / "art/more");
    remove_all(folder / "out/more");
    check_recovery();
}

TEST_CASE_METHOD(Mishaps, "a batch survives writes that fail half way") {
    // A limit on the size of files cuts writes short as a full disk does, and needs no privileges.
    command.insert(command.begin(), {"prlimit", "--fsize=300"});
    CHECK(run_program(folder, command).code == 5);
    check_recovery();
}

TEST_CASE_METHOD(Mishaps, "two batches run at once") {
    Process first(folder.path(), command), second(folder.path(), command);
    CHECK(first.wait().code == 0);
    CHECK(second.wait().code == 0);
    CHECK((files_below(folder / "out") == clean));
    CHECK(run_batch(folder).cached.size() == kAssets);
}

}  // namespace navbake::test
