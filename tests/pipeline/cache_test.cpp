#include "pipeline/batch/cache.hpp"

#include "kit/catch.hpp"
#include "kit/folders.hpp"
#include "pipeline/batch/output_folder.hpp"
#include "support/files.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

Recipe start_of(const std::string& source) { return {{1, 1}, {2, 2}, {{"a.gltf", digest_of(source)}}}; }

Artifact artifact_of(const std::string& source, const std::string& blob,
                     const std::vector<InputDigest>& side_files = {}) {
    Artifact artifact{{start_of(source), digest_of(blob), {{"odd", Vec3{1, 2, 3}}}}, blob};
    for (const InputDigest& input : side_files) artifact.record.recipe.inputs.push_back(input);
    return artifact;
}

std::string found(const Cache& cache, const std::string& source, Digest side_file = {}) {
    return cache.find(start_of(source), [&](const std::string&) { return side_file; }).value_or(Artifact{}).blob;
}

std::vector<fs::path> entries_in(const fs::path& folder) {
    std::vector<fs::path> entries;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.path().extension() == ".baked") entries.push_back(entry.path());
    }
    return entries;
}

}  // namespace

TEST_CASE("a large file has the digest of its bytes") {
    const test::TempFolder folder;
    const std::string bytes = std::string(200'000, 'x') + "end";
    CHECK(digest_of_file(folder.write("big", bytes)) == digest_of(bytes));
    CHECK(!digest_of_file(folder.write("empty", "")).is_absent());
    CHECK(digest_of_file(folder / "none").is_absent());
}

TEST_CASE("the cache tells bakes apart by their side files") {
    const test::TempFolder folder;
    const Cache cache(folder.path(), true);
    cache.store(artifact_of("s", "first", {{"a.bin", {7, 7}}}));
    cache.store(artifact_of("s", "second", {{"a.bin", {8, 8}}}));
    cache.store(artifact_of("s", "without", {{"a.bin", {}}}));
    CHECK(found(cache, "s", {7, 7}) == "first");
    CHECK(found(cache, "s", {8, 8}) == "second");
    CHECK(found(cache, "s") == "without");
    CHECK(found(cache, "s", {9, 9}).empty());
    CHECK(found(cache, "other", {7, 7}).empty());
}

TEST_CASE("an entry that is cut short or has any byte changed is a miss until it is stored again") {
    const test::TempFolder folder;
    const Cache cache(folder.path(), true);
    cache.store(artifact_of("s", "blob"));
    const fs::path entry = entries_in(folder.path()).at(0);
    const std::string whole = read_file(entry);
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string changed = whole;
        changed[at] ^= 1;
        write_file(entry, changed);
        REQUIRE(found(cache, "s").empty());
        write_file(entry, whole.substr(0, at));
        REQUIRE(found(cache, "s").empty());
    }
    cache.store(artifact_of("s", "blob"));
    CHECK(found(cache, "s") == "blob");
}

TEST_CASE("trimming keeps what was used last, and files that are not entries") {
    const test::TempFolder folder;
    const Cache cache(folder.path(), true);
    const auto foreign = folder.write("ab/notes.txt", std::string(5000, 'n'));
    for (const char* source : {"a", "b", "c"}) cache.store(artifact_of(source, std::string(1000, *source)));
    for (const fs::path& entry : entries_in(folder.path())) {
        last_write_time(entry, last_write_time(entry) - std::chrono::hours(1));
    }
    REQUIRE(!found(cache, "b").empty());
    cache.trim(1500);
    CHECK(entries_in(folder.path()).size() == 1);
    CHECK(!found(cache, "b").empty());
    CHECK(exists(foreign));
}

TEST_CASE("a torn line of the ledger loses no other, and the last run to leave tidies up") {
    const test::TempFolder folder;
    const fs::path ledger = folder / ".navbake/ledger";
    OutputFolder first(folder.path(), true);
    first.write("torn.nav", artifact_of("t", "T"));
    resize_file(ledger, file_size(ledger) - 5);
    first.write("sub/b.nav", artifact_of("b", "B"));
    const auto draft = folder.write(".navbake/drafts/navbake-draft-1", "half");

    OutputFolder second(folder.path(), true);
    CHECK(second.record_of("torn.nav") == nullptr);
    REQUIRE(second.record_of("sub/b.nav") != nullptr);
    CHECK(second.record_of("sub/b.nav")->warnings.at(0).position == Vec3{1, 2, 3});
    second.close();
    CHECK(exists(draft));
    first.close();
    CHECK(!exists(draft));
    CHECK(!test::mentions(read_file(ledger), "torn.nav"));
}

}  // namespace navbake::pipeline
