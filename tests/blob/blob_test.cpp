#include <random>

#include "blob/file.hpp"
#include "blob/link_packer.hpp"
#include "blob/read.hpp"
#include "blob/write.hpp"
#include "format/checksum.hpp"
#include "kit/catch.hpp"
#include "runtime/query.hpp"

namespace navbake::blob {
namespace {

/// A row of cubes, each linked to the next but for a gap after the tenth.
Model row_of_cells(int count) {
    Piece piece;
    for (int i = 0; i < count; ++i) {
        const int x = i % 60'000, y = i / 60'000 * 2;
        piece.boxes.push_back({{x, y, 0}, {x + 1, y + 1, 1}});
        if (x > 0 && i != 10) piece.links.items.push_back(i - 1);
        if (i + 1 < count && x + 1 < 60'000 && i != 9) piece.links.items.push_back(i + 1);
        piece.links.close();
    }
    return {.layers = {{.name = "fly",
                        .kind = LayerKind::fly,
                        .agent = {.cell = 1},
                        .bounds = {{}, {double(count), 3, 1}},
                        .pieces = {piece},
                        .frames = {{}}}}};
}

TEST_CASE("equal, contained and overlapping runs of links are stored once") {
    Lists<std::uint32_t> runs;
    for (const std::vector<std::uint32_t>& run :
         {std::vector<std::uint32_t>{1, 2, 3, 4}, {2, 3}, {1, 2, 3, 4}, {3, 4, 5}, {}})
        runs.add(run);
    CHECK(pack_runs(runs).values == std::vector<std::uint32_t>{1, 2, 3, 4, 5});
}

TEST_CASE("every packed run reads back") {
    std::mt19937 random(1);
    Lists<std::uint32_t> runs;
    for (int i = 0; i < 2000; ++i) {
        for (auto length = random() % 9; length > 0; --length) runs.items.push_back(random() % 3);
        runs.close();
    }
    const PackedRuns packed = pack_runs(runs);
    CHECK(packed.values.size() < runs.items.size() * 3 / 4);
    for (std::size_t i = 0; i < runs.size(); ++i) {
        REQUIRE(packed.offsets[i] + runs[i].size() <= packed.values.size());
        REQUIRE(std::equal(runs[i].begin(), runs[i].end(), packed.values.begin() + packed.offsets[i]));
    }
}

TEST_CASE("a blob keeps its links and components, below and above 16 bits of regions") {
    const int count = GENERATE(40, 70'000);
    const File file = File::of(write(row_of_cells(count)));
    const format::Layer& layer = file.layer();
    CHECK(layer.id_count == std::uint32_t(count));
    CHECK(layer.component_count == (count == 40 ? 2 : 3));
    runtime::Query query(layer);
    CHECK(query.find_path({10.5, 0.5, 0.5}, {39.5, 0.5, 0.5}).length == 29);
    CHECK(query.find_path({0.5, 0.5, 0.5}, {39.5, 0.5, 0.5}).status == runtime::Status::no_path);
    CHECK(query.find_path({0.5, 0.5, 9}, {3.5, 0.5, 0.5}).status == runtime::Status::off_mesh);
}

TEST_CASE("reading a blob and writing it again gives the same bytes") {
    Model model = row_of_cells(40);
    model.parts.push_back({"crate", 0, Transform::rotation({0, 90, 0})});
    model.shapes.push_back(
        {box_triangles({{}, {1, 1, 1}}), std::vector<std::uint8_t>(12), {{box_triangles({{}, {2, 2, 2}})}}});
    model.notes.push_back({"look here", Vec3{1, 2, 3}});
    const std::string bytes = write(model);
    CHECK(write(read(*File::of(bytes))) == bytes);
}

TEST_CASE("a blob that is cut short, extended or changed in any byte is refused") {
    const std::string bytes = write(row_of_cells(40));
    const auto is_refused = [](std::string damaged) {
        return test::error_of([&] { File::of(damaged, "x.nav"); }).code() == Exit::bad_input;
    };
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        std::string changed = bytes;
        changed[at] = static_cast<char>(changed[at] ^ 1 << at % 8);
        REQUIRE(is_refused(changed));
        REQUIRE(is_refused(bytes.substr(0, at)));
    }
    CHECK(is_refused(bytes + '\0'));
}

TEST_CASE("an index out of range is refused although the checksum is right") {
    std::string bytes = write(row_of_cells(40));
    const File sound = File::of(bytes);
    const format::Piece& piece = sound.layer().frames[0].piece;
    for (const format::Numbers& numbers :
         {piece.links, piece.link_offsets, piece.link_counts, sound.layer().components}) {
        std::string changed = bytes;
        changed[static_cast<const std::byte*>(numbers.data) - sound->bytes.data()] = '\x7F';
        REQUIRE(format::seal(std::as_writable_bytes(std::span(changed))));
        CHECK(test::mentions(test::error_of([&] { File::of(changed, "x.nav"); }).what(), "x.nav: the blob is damaged"));
    }
}

TEST_CASE("the checksum is the CRC-32 that other tools compute") {
    const std::string text(
        "123456789\xAA\xBB\xCC\xDD"
        "abcdefghijk",
        24);
    CHECK(format::checksum(std::as_bytes(std::span(text)), 9) == 0x26ADA317U);
}

}  // namespace
}  // namespace navbake::blob
