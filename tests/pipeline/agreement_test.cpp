// Random levels with doors, slopes, jumps and ladders. Each way to get a layer must answer as a fresh whole bake does.

#include <fmt/core.h>

#include "kit/catch.hpp"
#include "kit/random.hpp"
#include "layout.hpp"
#include "runtime/overlay.hpp"

namespace navbake::test {
namespace {

constexpr int kLevels = 4, kQuestions = 60;
constexpr double kWideRadius = 0.8;
/// What the guarantee on the ground allows for.
constexpr double kSideSlack = 0.02;

struct Question {
    Vec3 from, to;
    /// Indices into `Level::doors`.
    std::vector<std::size_t> closed;
};

/// From west to east: a room, a wall with two doorways, a yard, a deck with a ramp and a ladder, a gap, and an island.
/// Every passage is well above the wider agent's size, so that no answer hangs on a rounding.
struct Level {
    Layout layout;
    std::vector<Box> doors;
    /// In the world's coordinates.
    std::vector<Box> crates;
    std::vector<Question> questions;

    Level(Random random, std::vector<LayerKind> modes)
        : layout{std::move(modes), random.below(4) == 0 ? 0 : random.between(0, 360),
                 random.within(Box{{}, {}}.grown(50))} {
        const double wall = random.between(5, 8), deck = random.between(1.5, 2.8);
        layout.agent().jump_down = 3;
        layout.agent().jump_across = 2;
        add_west(random, wall, deck);
        add_east(random, deck);
        for (const Vec3 centre : {Vec3{22.3, deck + 2, random.between(6, 10)}, {12, 2, random.between(6, 10)}}) {
            const Vec3 half{random.between(0.3, 0.7), 2, random.between(0.3, 0.7)};
            crates.push_back({layout.to_world(centre) - half, layout.to_world(centre) + half});
        }
        add_questions(random, wall, deck);
    }

    void add_door(Random& random, Vec3 corner, double width) {
        const Box door{corner, corner + Vec3{random.between(0.01, 0.5), 7, width}};
        // A wider agent's links are tested against the bounds of a volume, so a door is made of leaves a metre wide.
        for (int leaf = 0; leaf < int(width); ++leaf) {
            const Vec3 lo = corner + Vec3{0, 0, double(leaf)};
            layout.add_volume(fmt::format("door_{}", doors.size()), {lo, {door.hi.x, door.hi.y, lo.z + 1}});
        }
        doors.push_back(door);
    }

    void add_west(Random& random, double wall, double deck) {
        layout.begin_part("west");
        layout.add_solid({{0, -0.5, 0}, {14, 0, 16}});
        double z = -1;
        for (const double doorway : {random.between(1, 3), random.between(10, 12)}) {
            layout.add_solid({{wall, 0, z}, {wall + 0.3, 7, doorway}});
            add_door(random, {wall, 0, doorway}, 3);
            z = doorway + 3;
        }
        layout.add_solid({{wall, 0, z}, {wall + 0.3, 7, 17}});
        layout.add_link("slide", {26, deck, 14}, {12, 0, 14}, true);
    }

    void add_east(Random& random, double deck) {
        layout.begin_part("east");
        layout.add_solid({{14, -0.5, 0}, {22, 0, 16}});
        layout.add_solid({{22, -0.5, 0}, {29, deck, 16}});
        layout.add_solid({{30.2, -0.5, 0}, {36, deck, 16}});
        layout.add_ramp({random.between(14.5, 17), 0, 0}, {22, deck, 4});
        layout.add_link("ladder", {21.4, 0, 13}, {22.6, deck, 13});
        add_door(random, {random.between(18, 20), 0, -1}, 6);
        add_door(random, {21.9, 0, random.below(2) == 0 ? -1.0 : 7.0}, 18);
        add_door(random, {29.4, 0, random.below(2) == 0 ? -1.0 : 7.0}, 18);
    }

    void add_questions(Random& random, double wall, double deck) {
        const std::array floors{Box{{1.5, 0, 1.5}, {wall - 2, 0, 14.5}}, Box{{15, 0, 7}, {20, 0, 14.5}},
                                Box{{25, deck, 1.5}, {27.5, deck, 14.5}}, Box{{32, deck, 1.5}, {34.5, deck, 14.5}}};
        const auto point = [&] { return random.within(floors[random.below(floors.size())]); };
        for (int i = 0; i < kQuestions; ++i) {
            Question& question = questions.emplace_back(Question{.from = point(), .to = point()});
            for (std::size_t door = 0; door < doors.size(); ++door) {
                if (random.below(3) == 0) question.closed.push_back(door);
            }
        }
    }

    /// The length of each question's path, which must keep `radius` from the closed doors.
    [[nodiscard]] std::vector<double> answers(const format::Layer& layer, double radius) const {
        const Vec3 lift{0, layer.kind == LayerKind::fly ? 1.5 : 0, 0};
        runtime::Query query(layer);
        std::vector<double> lengths;
        for (const Question& question : questions) {
            query.filter.set_volume_open("door", true);
            for (const std::size_t door : question.closed)
                query.filter.set_volume_open(fmt::format("door_{}", door), false);
            const runtime::Path path =
                query.find_path(layout.to_world(question.from + lift), layout.to_world(question.to + lift),
                                {.partial = true, .smooth = lengths.size() % 2 == 0});
            CAPTURE(lengths.size());
            for (const std::size_t door : question.closed) {
                CAPTURE(door);
                CHECK(layout.clearance(layer, path.points, doors[door]) >= radius - kSideSlack);
            }
            lengths.push_back(path.status == runtime::Status::ok ? path.length : kNoPath);
        }
        return lengths;
    }

    void check_agrees(std::string_view what, const format::Layer& layer, const format::Layer& fresh) const {
        CAPTURE(what, layer.name);
        const double radius = fresh.agent.radius;
        const std::vector<double> found = answers(layer, radius), wanted = answers(fresh, radius);
        const bool is_taut = layer.kind == LayerKind::walk;
        for (std::size_t i = 0; i < found.size(); ++i) {
            CAPTURE(i, found[i], wanted[i], to_string(questions[i].from), to_string(questions[i].to),
                    questions[i].closed);
            CHECK((found[i] == kNoPath) == (wanted[i] == kNoPath));
            CHECK(std::abs(found[i] - wanted[i]) <= (is_taut ? 0.1 * wanted[i] + 1 : 0.25 * wanted[i] + 2));
        }
    }
};

}  // namespace

TEST_CASE("waypoints, merges, overlays and wider agents agree with a fresh bake, and keep off closed doors") {
    const int seed = GENERATE(range(0, kLevels));
    CAPTURE(seed);
    Level level(Random(seed), {LayerKind::walk, LayerKind::graph});
    const blob::File whole = level.layout.whole(), merged = level.layout.merged();
    const auto blocked = std::ranges::count(level.answers(whole.layer(), 0), kNoPath);
    REQUIRE((blocked > 0 && blocked < kQuestions));

    level.check_agrees("whole", whole.layer("graph"), whole.layer());
    for (const format::Layer& layer : merged->layers) level.check_agrees("merged", layer, whole.layer());

    Layout wider = level.layout, cluttered = level.layout;
    wider.agent().modes = cluttered.agent().modes = {LayerKind::walk};
    wider.agent().radius = kWideRadius;
    for (const Box& crate : level.crates) cluttered.add_crate(crate);
    const blob::File wide = wider.whole(), with_crates = cluttered.whole();
    for (const blob::File* file : {&whole, &merged}) {
        CAPTURE(file == &merged);
        level.check_agrees("widened", runtime::Overlay(file->layer(), {}, kWideRadius).layer(), wide.layer());
        for (const format::Layer& layer : (*file)->layers)
            level.check_agrees("overlaid", runtime::Overlay(layer, level.crates).layer(), with_crates.layer());
    }
}

TEST_CASE("no flight comes within the radius of a closed door") {
    const int seed = GENERATE(range(kLevels, kLevels + 2));
    CAPTURE(seed);
    Level level(Random(seed), {LayerKind::fly});
    level.layout.agent().cell = 0.5;
    const double radius = *level.layout.agent().radius;
    for (const bool is_merged : {false, true}) {
        CAPTURE(is_merged);
        const blob::File file = is_merged ? level.layout.merged() : level.layout.whole();
        // The sky is open, so there is always a way.
        CHECK(std::ranges::count(level.answers(file.layer(), radius), kNoPath) == 0);
        CHECK(std::ranges::count(level.answers(runtime::Overlay(file.layer(), level.crates).layer(), radius),
                                 kNoPath) == 0);
        const runtime::Overlay widened(file.layer(), {}, kWideRadius);
        CHECK(std::ranges::count(level.answers(widened.layer(), kWideRadius), kNoPath) < kQuestions / 2);
    }
}

}  // namespace navbake::test
