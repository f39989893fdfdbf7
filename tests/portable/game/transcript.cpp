// Asks seeded questions of each blob on the command line, and prints a hash of every bit of the answers.
// Every machine and compiler must print the same lines.

#include <bit>
#include <cstdio>

#include "agents/crowd.hpp"
#include "kit/random.hpp"
#include "runtime/mapped_file.hpp"
#include "runtime/overlay.hpp"
#include "runtime/query.hpp"
#include "world/world.hpp"

namespace navbake::test {
namespace {

using format::Blob, format::Layer;
using runtime::Query;

/// One line of the output.
class Topic {
public:
    Topic(const Layer& layer, const char* name) { std::printf("  %s, %s: ", std::string(layer.name).c_str(), name); }
    ~Topic() { std::printf("%u numbers, %08x\n", count_, unsigned(hash_ >> 32)); }
    Topic(const Topic&) = delete;
    Topic& operator=(const Topic&) = delete;

    void add(double value) {
        hash_ = (std::rotl(hash_, 29) ^ std::bit_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15U;
        ++count_;
    }
    void add(Vec3 p) {
        for (const double value : {p.x, p.y, p.z}) add(value);
    }
    void add(const runtime::Path& path) {
        add(double(path.status));
        for (const Vec3& point : path.points) add(point);
    }
    template <class Answer>
    void add(const std::optional<Answer>& answer) {
        if (answer) add(answer->point);
    }

private:
    std::uint64_t hash_ = 0;
    unsigned count_ = 0;
};

/// Middles of regions, moved a little.
std::vector<Vec3> places_in(const Layer& layer, std::size_t count) {
    const Query query(layer);
    std::vector<RegionId> regions;
    layer.for_each_region([&](const format::Region& region) { regions.push_back(region.id()); });
    Random random(18);
    std::vector<Vec3> places(count);
    for (Vec3& place : places) place = query.centre(regions[random.below(int(regions.size()))]);
    for (Vec3& place : places) place += random.direction() * layer.agent.cell;
    return places;
}

void ask_paths(Topic&& topic, const Layer& layer, std::span<const Vec3> places, const runtime::PathOptions& options) {
    Query query(layer);
    for (std::size_t i = 1; i < places.size(); ++i) topic.add(query.find_path(places[i - 1], places[i], options));
}

void ask_surroundings(const Layer& layer, std::span<const Vec3> places) {
    Topic topic(layer, "rays, walls and random points");
    Query query(layer);
    for (std::size_t i = 1; i < places.size(); ++i) {
        topic.add(query.raycast(places[i - 1], places[i]));
        topic.add(query.move_along_surface(places[i - 1], places[i]));
        topic.add(query.nearest_wall(places[i], 5));
        topic.add(query.random_point(places[i], 10, i));
    }
}

void ask_overlay(const Layer& layer, std::span<const Vec3> places) {
    std::vector<Box> crates;
    for (const Vec3& place : places.last(8)) crates.push_back(Box{place, place}.grown(0.7));
    const runtime::Overlay overlay(layer, crates, layer.kind == LayerKind::graph ? 0 : 1.3 * layer.agent.radius);
    ask_paths({layer, "obstacles and a wider agent"}, overlay.layer(), places.first(40), {});
}

void ask_world(const std::shared_ptr<const Blob>& blob, const Layer& layer, std::span<const Vec3> places) {
    Vec3 degrees;
    degrees[int(layer.up)] = 33;
    const Transform turned = Transform::rotation(degrees);
    world::World world(layer);
    Topic topic(layer, "a world");
    topic.add(double(world.add(blob).refusal));
    // A second part overlaps the first, so windows are baked again.
    if (layer.id_count < 2000) topic.add(double(world.add(blob, Transform::translation(places[0]) * turned).refusal));
    for (const Vec3& place : places.last(4)) {
        const auto crate = world::Obstacle::box(Box{{}, {}}.grown(0.8));
        topic.add(double(world.add(crate, Transform::translation(place) * turned).refusal));
    }
    world.update();
    const world::Snapshot snapshot = world.snapshot();
    Query query(snapshot.layer());
    for (std::size_t i = 1; i < 40; ++i) topic.add(query.find_path(places[i - 1], places[i]));
}

void ask_crowd(const Layer& layer, std::span<const Vec3> places) {
    agents::Crowd crowd(layer);
    std::vector<agents::AgentId> agents;
    for (std::size_t i = 0; i < 24; ++i) {
        const auto turn_rate = i % 2 == 0 ? std::optional(120.0) : std::nullopt;
        agents.push_back(crowd.add(places[i], {.turn_rate = turn_rate, .crosses_links = true}));
        crowd.set_target(agents.back(), places[24 + i % 3]);
    }
    Topic topic(layer, "a crowd");
    for (int step = 0; step < 150; ++step) {
        crowd.step(0.05);
        for (const agents::AgentId agent : agents) topic.add(crowd.view(agent).value_or(agents::AgentView{}).position);
    }
}

bool ask_blob(const char* path) {
    const runtime::MappedFile file(path);
    const auto blob = std::make_shared<Blob>();
    const format::OpenError error = blob->open(file.bytes());
    std::printf("%s: %s\n", path, describe(error));
    for (const Layer& layer : blob->layers) {
        const std::vector<Vec3> places = places_in(layer, 150);
        ask_paths({layer, "paths"}, layer, places, {});
        ask_paths({layer, "exact paths"}, layer, std::span(places).first(40), {.exact = true});
        ask_paths({layer, "rough, smooth and partial paths"}, layer, std::span(places).first(40),
                  {.partial = true, .smooth = true, .rough = true});
        ask_surroundings(layer, places);
        ask_overlay(layer, places);
        ask_world(blob, layer, places);
        ask_crowd(layer, places);
    }
    return error == format::OpenError::none;
}

}  // namespace
}  // namespace navbake::test

int main(int argc, char** argv) {
    return argc > 1 && std::all_of(argv + 1, argv + argc, navbake::test::ask_blob) ? 0 : 1;
}
