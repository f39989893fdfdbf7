// Both sides of support/platform pass these: tools/portable.sh runs them for Windows.

#include "kit/catch.hpp"
#include "kit/folders.hpp"
#include "support/files.hpp"
#include "support/platform/files.hpp"
#include "support/platform/programs.hpp"
#include "support/worker.hpp"

namespace navbake::test {
namespace {

using platform::WriteMode;

// NOLINTBEGIN(performance-unnecessary-value-param): the type of a task
const std::size_t kReverse = register_task([](std::string text) { return std::string(text.rbegin(), text.rend()); });
const std::size_t kEnd = register_task([](std::string how) -> std::string {
    if (how == "quit") std::_Exit(7);
    for (const volatile bool spins = true; spins;) {
    }
    return "";
});
// NOLINTEND(performance-unnecessary-value-param)

}  // namespace

TEST_CASE("a file is created once, appended to, overwritten and replaced") {
    const TempFolder folder;
    const auto file = folder / "\u00E9t\u00E9 \u65E5.txt";
    CHECK(!platform::write_bytes(file, "a\n", WriteMode::create_synced));
    CHECK(platform::write_bytes(file, "b", WriteMode::create) == std::errc::file_exists);
    CHECK(!platform::write_bytes(file, "c\r\n", WriteMode::append));
    CHECK(read_file(file) == "a\nc\r\n");
    CHECK(!platform::write_bytes(file, "d", WriteMode::overwrite));
    CHECK(read_file(file) == "d");
    write_file(file, std::string(200'000, 'e'));
    CHECK(read_file(file).size() == 200'000);
    CHECK(mentions(error_of([&] { return read_file(folder.path()); }).what(), "is a folder"));
}

TEST_CASE("a file's change time is the time at which it was written") {
    const TempFolder folder;
    const auto changed = platform::change_time(folder.write("a", "a"));
    REQUIRE(changed);
    CHECK(std::chrono::abs(*changed - std::chrono::system_clock::now()) < std::chrono::hours(1));
    CHECK(!platform::change_time(folder / "absent"));
}

TEST_CASE("a lock is exclusive only once the other holders are gone") {
    const TempFolder folder;
    const platform::FileLock first(folder / "lock");
    {
        const platform::FileLock second(folder / "lock");
        CHECK(!first.try_exclusive());
    }
    CHECK(first.try_exclusive());
}

TEST_CASE("UTF-16 of either byte order becomes UTF-8") {
    using namespace std::string_literals;
    CHECK(platform::utf16_to_utf8("\xFF\xFEv\0\xE9\0"s) == "v\u00E9");
    CHECK(platform::utf16_to_utf8("\xFE\xFF\0v\0\xE9"s) == "v\u00E9");
    CHECK(!platform::utf16_to_utf8("\xFF\xFE\0\xD8v\0"s));
}

TEST_CASE("a child process answers, quits, is stopped, and is replaced") {
    using Cause = platform::Termination::Cause;
    Worker worker;
    CHECK((worker.run(kReverse, std::string(3'000'000, '\n') + 'a', {}).reply == 'a' + std::string(3'000'000, '\n')));
    const platform::Termination quit = worker.run(kEnd, "quit", {}).termination.value();
    CHECK(quit.cause == Cause::exited);
    CHECK(quit.detail == "7");
    CHECK(worker.run(kEnd, "spin", {.seconds = 0.2}).termination.value().cause == Cause::timed_out);
    CHECK(worker.run(kReverse, "ab", {}).reply == "ba");
    CHECK(platform::core_count() > 0);
    CHECK(platform::memory_use().peak_bytes < platform::physical_memory_bytes());
}

TEST_CASE("the output and the exit code of a program come back") {
    const std::string odd = R"(--no "such" flag\)";
    const platform::ProgramResult refused = platform::run_program(std::array{platform::program_path().string(), odd});
    CHECK(refused.exit_code > 0);
    CHECK(mentions(refused.output, "--no"));
    CHECK(platform::run_program(std::array{std::string("navbake-has-no-such-program")}).exit_code == 127);
}

}  // namespace navbake::test
