// Prints what crowds cost and how they fare: beside DetourCrowd, by their size, and in a docking tunnel.
// Usage: bench_crowds CORPUS [scenes | growth | ships]

#include <fmt/format.h>

#include <ctime>

#include "agents/crowd.hpp"
#include "agents/scenes.hpp"
#include "blob/file.hpp"
#include "crowd_peer.hpp"
#include "geometry/triangle_tree.hpp"
#include "ground_blob.hpp"
#include "pipeline/bake.hpp"
#include "scene/import.hpp"
#include "world/world.hpp"

namespace navbake::bench {
namespace {

namespace fs = std::filesystem;
using test::Trip;

constexpr Agent kAgent;
constexpr double kSpeed = 3.5, kTick = 0.05;
/// The steps that are timed, from the first on. Few agents arrive within them.
constexpr int kTimedSteps = 400;

template <class Work>
double millis_of(Work&& work) {
    const std::clock_t start = std::clock();
    work();
    return double(std::clock() - start) * 1e3 / CLOCKS_PER_SEC;
}

/// A world of one blob, and a crowd with the default settings.
class OwnCrowd {
public:
    OwnCrowd(const std::shared_ptr<const blob::File>& file, double speed)
        : world_(file->layer()), snapshot_(filled(file)), crowd_(snapshot_), query_(snapshot_.layer()), speed_(speed) {}

    void add(Vec3 from, Vec3 to) { crowd_.set_target(ids_.emplace_back(crowd_.add(from, {.speed = speed_})), to); }
    void step(double seconds) { crowd_.step(seconds); }

    [[nodiscard]] std::vector<Vec3> positions() const {
        std::vector<Vec3> all(ids_.size());
        std::ranges::transform(ids_, all.begin(), [&](agents::AgentId id) { return crowd_.view(id).value().position; });
        return all;
    }

    [[nodiscard]] bool is_off_mesh(Vec3 point) const { return !query_.locate(point); }

private:
    world::Snapshot filled(const std::shared_ptr<const blob::File>& file) {
        std::ignore = world_.add({file, &**file});
        world_.update();
        return world_.snapshot();
    }

    world::World world_;
    world::Snapshot snapshot_;
    agents::Crowd crowd_;
    runtime::Query query_;
    double speed_;
    std::vector<agents::AgentId> ids_;
};

struct Outcome {
    double step_millis = 0, seconds = 0;
    std::size_t arrived = 0;
    test::Overlaps overlaps;
};

/// Runs until all agents are within two radii of their targets at once, or for `limit` seconds. Once half have arrived,
/// two minutes without another end it too.
template <class AnyCrowd, class Watch>
Outcome run(AnyCrowd& crowd, std::span<const Trip> trips, const Agent& agent, double limit, Watch&& watch) {
    for (const Trip& trip : trips) crowd.add(trip.from, trip.to);
    constexpr double kLongestWait = 120;
    Outcome outcome;
    std::size_t most_arrived = 0;
    double deadline = limit;
    for (int step = 0; step < kTimedSteps || (outcome.seconds < deadline && outcome.arrived < trips.size()); ++step) {
        const double millis = millis_of([&] { crowd.step(kTick); });
        if (step < kTimedSteps) outcome.step_millis += millis / kTimedSteps;
        outcome.seconds += kTick;

        const std::vector<Vec3> positions = crowd.positions();
        outcome.overlaps.add(positions, agent.radius, agent.height);
        outcome.arrived = 0;
        for (std::size_t i = 0; i < trips.size(); ++i)
            outcome.arrived += distance(positions[i], trips[i].to) < 2 * agent.radius ? 1 : 0;
        if (outcome.arrived > most_arrived && 2 * outcome.arrived > trips.size()) {
            most_arrived = outcome.arrived;
            deadline = std::min(limit, outcome.seconds + kLongestWait);
        }
        watch(positions);
    }
    return outcome;
}

/// A level, baked by both.
struct Level {
    Level(const IndexedMesh& mesh, int tile_cells)
        : file(bake(triangles_of(mesh))), peer(mesh, kAgent, {.tile_cells = tile_cells}) {}

    static std::shared_ptr<const blob::File> bake(std::vector<Triangle> triangles) {
        scene::Scene scene{.triangles = std::move(triangles)};
        scene.triangle_areas.resize(scene.triangles.size());
        return std::make_shared<const blob::File>(blob::File::of(bake_blob(scene, {.agent = kAgent})));
    }

    /// Trips that both meshes connect. No two start, and no two end, within three radii of each other.
    [[nodiscard]] std::vector<Trip> draw_trips(std::size_t count) const {
        constexpr double kSnap = 1;
        runtime::Query query(file->layer());
        std::vector<Trip> trips;
        for (const RecastPeer::Pair& pair : peer.draw_pairs(3 * count + 6000)) {
            const runtime::Path path = query.find_path(pair.from, pair.to, {.snap = kSnap});
            if (path.status != runtime::Status::ok) continue;
            const Trip trip{path.points.front(), path.points.back()};
            const auto is_near = [&](const Trip& other) {
                return std::min(distance(other.from, trip.from), distance(other.to, trip.to)) < 3 * kAgent.radius;
            };
            if (std::ranges::none_of(trips, is_near)) trips.push_back(trip);
            if (trips.size() == count) break;
        }
        return trips;
    }

    std::shared_ptr<const blob::File> file;
    RecastPeer peer;
};

void compare(std::string_view name, const Level& level, std::span<const Trip> trips, double limit) {
    OwnCrowd own(level.file, kSpeed);
    std::size_t off_mesh = 0;
    const Outcome ours = run(own, trips, kAgent, limit, [&](std::span<const Vec3> positions) {
        off_mesh += std::ranges::count_if(positions, [&](Vec3 point) { return own.is_off_mesh(point); });
    });
    CrowdPeer peer(level.peer, kAgent, kSpeed, trips.size());
    const Outcome theirs = run(peer, trips, kAgent, limit, [](std::span<const Vec3>) {});

    const auto pairs_a_step = [](const Outcome& outcome) {
        return double(outcome.overlaps.pairs) * kTick / outcome.seconds;
    };
    fmt::print("| {} | {} | {:.2f} ({:.2f}) | {} ({}) | {:.0f} ({:.0f}) | {:.2f} ({:.2f}) | {:.2f} ({:.2f}) | {} |\n",
               name, trips.size(), ours.step_millis, theirs.step_millis, ours.arrived, theirs.arrived, ours.seconds,
               theirs.seconds, pairs_a_step(ours), pairs_a_step(theirs), ours.overlaps.deepest, theirs.overlaps.deepest,
               off_mesh);
    std::fflush(stdout);
}

IndexedMesh mesh_of(const test::CrowdScene& scene) {
    IndexedMesh mesh;
    for (const Triangle& triangle : scene.triangles()) {
        const auto first = std::uint32_t(mesh.vertices.size());
        mesh.vertices.insert(mesh.vertices.end(), triangle.begin(), triangle.end());
        mesh.faces.push_back({first, first + 1, first + 2});
    }
    return mesh;
}

Level level_at(const fs::path& corpus, const std::string& name) {
    return {read_plain_obj(corpus / "ground" / (name + ".obj")), 256};
}

void compare_scenes(const fs::path& corpus) {
    constexpr int kAgents = 1000;
    constexpr double kLimit = 900;
    fmt::print(
        "| Scene | Agents | Step, ms | Arrived | Seconds | Overlaps a step | Deepest, m | Off the mesh |\n"
        "|---|---|---|---|---|---|---|---|\n");
    for (const auto& [name, make] : {std::pair{"circle", &test::circle_scene},
                                     {"two streams", &test::streams_scene},
                                     {"door", &test::door_scene}}) {
        const test::CrowdScene scene = make(kAgents, kAgent.radius);
        compare(name, {mesh_of(scene), 256}, scene.trips, kLimit);
    }
    for (const char* name : {"truck_town", "ons_reborn", "gran_paradiso"}) {
        const Level level = level_at(corpus, name);
        compare(name, level, level.draw_trips(kAgents), kLimit);
    }
}

void measure_growth(const fs::path& corpus) {
    fmt::print("| Scene | Step of 1,000, ms | Of 10,000 | Ratio |\n|---|---|---|---|\n");
    const auto step_millis = [](const std::shared_ptr<const blob::File>& file, std::span<const Trip> trips) {
        OwnCrowd crowd(file, kSpeed);
        for (const Trip& trip : trips) crowd.add(trip.from, trip.to);
        return millis_of([&] {
                   for (int step = 0; step < kTimedSteps; ++step) crowd.step(kTick);
               }) /
               kTimedSteps;
    };
    const auto report = [](std::string_view name, double small, double large) {
        fmt::print("| {} | {:.2f} | {:.2f} | {:.1f} |\n", name, small, large, large / small);
    };

    for (const auto& [name, make] : {std::pair{"two streams", &test::streams_scene}, {"door", &test::door_scene}}) {
        const test::CrowdScene small = make(1000, kAgent.radius), large = make(10000, kAgent.radius);
        report(name, step_millis(Level::bake(small.triangles()), small.trips),
               step_millis(Level::bake(large.triangles()), large.trips));
    }
    for (const char* name : {"ons_reborn", "gran_paradiso"}) {
        const Level level = level_at(corpus, name);
        const std::vector<Trip> trips = level.draw_trips(10000);
        if (trips.size() == 10000)
            report(name, step_millis(level.file, std::span(trips).first(1000)), step_millis(level.file, trips));
    }
}

/// The hub's tunnel runs along Y. At its narrowest it is 68 m in radius, which it is at a height of zero.
void fly_through_hub(const fs::path& corpus) {
    constexpr Agent kShip{.radius = 5, .height = 0, .cell = 4};
    constexpr int kFleet = 250, kSide = 7;
    constexpr double kShipSpeed = 30, kSpacing = 22, kTunnelRadius = 68, kLowEnd = -620, kHighEnd = 680, kLimit = 300;

    const fs::path hub = corpus / "space/station_hub_A_coll.dae";
    const pipeline::Settings settings{
        .agents = {{.modes = {LayerKind::fly}, .cell = kShip.cell, .radius = kShip.radius}}};
    const auto file = std::make_shared<const blob::File>(
        blob::File::of(pipeline::bake({.inputs = {hub}, .settings = settings}).blob));
    const scene::Scene scene = scene::import_files({&hub, 1}, {}).scene;
    const TriangleTree walls(scene.triangles);

    std::vector<Trip> trips;
    for (int i = 0; i < kFleet; ++i) {
        const Vec3 place =
            to_vec({i % kSide - kSide / 2, i / (kSide * kSide), i / kSide % kSide - kSide / 2}) * kSpacing;
        const Vec3 low = place + Vec3{0, kLowEnd, 0}, high = place + Vec3{0, kHighEnd, 0};
        trips.insert(trips.end(), {{low, high}, {high, low}});
    }

    OwnCrowd crowd(file, kShipSpeed);
    std::vector<Vec3> before;
    std::vector<bool> has_passed(trips.size());
    std::size_t touches = 0;
    const Outcome outcome = run(crowd, trips, kShip, kLimit, [&](const std::vector<Vec3>& now) {
        for (std::size_t i = 0; i < before.size(); ++i) {
            touches += walls.is_clear(before[i], now[i], kShip.radius) ? 0 : 1;
            if (before[i].y * now[i].y <= 0) has_passed[i] = length(flat(now[i])) < kTunnelRadius;
        }
        before = now;
    });
    fmt::print(
        "| Ships | Step, ms | Arrived | Through the tunnel | Seconds | Moves that touch the hub | Deepest overlap, m "
        "|\n"
        "|---|---|---|---|---|---|---|\n| {} | {:.2f} | {} | {} | {:.0f} | {} | {:g} |\n",
        trips.size(), outcome.step_millis, outcome.arrived, std::count(has_passed.begin(), has_passed.end(), true),
        outcome.seconds, touches, outcome.overlaps.deepest);
}

}  // namespace
}  // namespace navbake::bench

int main(int argc, char** argv) {
    using namespace navbake::bench;
    if (argc < 2) return 2;
    for (const auto& [name, measure] :
         {std::pair{"scenes", &compare_scenes}, {"growth", &measure_growth}, {"ships", &fly_through_hub}}) {
        if (argc > 2 && std::string_view(argv[2]) != name) continue;
        measure(argv[1]);
        fmt::print("\n");
    }
}
