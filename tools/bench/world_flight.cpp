// Prints what edits of a flight world cost: a kit piece among many, and a crate in a blob without collision geometry.
// Usage: bench_world_flight CORPUS

#include <fmt/format.h>

#include <ctime>

#include "blob/file.hpp"
#include "kit/random.hpp"
#include "kit_scatter.hpp"
#include "pipeline/bake.hpp"
#include "runtime/query.hpp"
#include "support/parallel.hpp"
#include "world/world.hpp"

namespace navbake::bench {
namespace {

namespace fs = std::filesystem;
using SharedBlob = std::shared_ptr<const format::Blob>;

constexpr std::size_t kEdits = 50;

SharedBlob bake(const fs::path& mesh, const pipeline::Settings& settings) {
    const auto file = std::make_shared<const blob::File>(
        blob::File::of(pipeline::bake({.inputs = {mesh}, .settings = settings}).blob));
    return {file, &**file};
}

double processor_seconds() { return double(std::clock()) / CLOCKS_PER_SEC; }

/// Times edits, each until a snapshot shows it.
class EditTimes {
public:
    explicit EditTimes(world::World& world) : world_(world) {}

    template <class... Arguments>
    world::Id add(const Arguments&... arguments) {
        const double start = processor_seconds();
        const world::Id id = world_.add(arguments...).id;
        world_.update();
        adding_.push_back(processor_seconds() - start);
        return id;
    }

    void remove(world::Id id) {
        const double start = processor_seconds();
        world_.remove(id);
        world_.update();
        removing_.push_back(processor_seconds() - start);
    }

    void report(std::string_view edit, std::string_view among) {
        std::ranges::sort(adding_);
        std::ranges::sort(removing_);
        fmt::print("| {} | {} | {:.3f} | {:.3f} |\n", edit, among, adding_[adding_.size() / 2] * 1e3,
                   removing_[removing_.size() / 2] * 1e3);
    }

private:
    world::World& world_;
    std::vector<double> adding_, removing_;
};

void time_pieces(std::span<const SharedBlob> kit, int count) {
    world::World world(kit[0]->layers[0]);
    std::vector<std::pair<world::Id, Transform>> placed;
    for (const KitPlace& place : kit_places(count)) {
        const SharedBlob& piece = kit[placed.size() % kit.size()];
        const Transform pose = Transform::translation(place.centre) * Transform::rotation(place.degrees) *
                               Transform::translation(-piece->layers[0].bounds.centre());
        placed.emplace_back(world.add(piece, pose).id, pose);
    }
    world.update();

    EditTimes times(world);
    for (std::size_t i = 0; i < kEdits; ++i) {
        times.remove(placed[i].first);
        times.add(kit[i % kit.size()], placed[i].second);
    }
    times.report("kit piece", fmt::format("{} pieces", count));
}

/// Each crate is a turned cube of four cells, in a cell that is chosen at random.
void time_crates(const SharedBlob& blob) {
    const format::Layer& layer = blob->layers[0];
    world::World world(layer);
    std::ignore = world.add(blob);
    world.update();

    const world::Obstacle crate = world::Obstacle::box(Box{{}, {}}.grown(2 * layer.agent.cell));
    test::Random random(1);
    EditTimes times(world);
    for (std::size_t i = 0; i < kEdits; ++i) {
        const format::Region cell = layer.region(random.below(int(layer.id_count)));
        const Vec3 centre = cell.frame.to_layer(to_box(cell.piece().boxes[cell.index].value()).centre());
        times.remove(
            times.add(crate, Transform::translation(layer.to_input(centre)) * Transform::rotation({10, 30, 0})));
    }
    times.report("crate", fmt::format("a blob of {} cells", layer.id_count));
}

void run(const fs::path& corpus) {
    std::vector<SharedBlob> kit, plain;
    for (const fs::path& file : kit_files(corpus)) kit.push_back(bake(file, {.agents = {kit_agent()}, .part = true}));
    for (const double cell : {32, 3})
        plain.push_back(
            bake(corpus / "space/station_hub_A_coll.dae", {.agents = {{.modes = {LayerKind::fly}, .cell = cell}}}));

    fmt::print("| Edit | Among | Add, ms | Remove, ms |\n|---|---|---|---|\n");
    with_threads(1, [&] {
        for (const int count : {200, 2000}) time_pieces(kit, count);
        for (const SharedBlob& blob : plain) time_crates(blob);
    });
}

}  // namespace
}  // namespace navbake::bench

int main(int argc, char** argv) {
    if (argc != 2) {
        fmt::print(stderr, "usage: bench_world_flight CORPUS\n");
        return 2;
    }
    try {
        navbake::bench::run(argv[1]);
    } catch (const navbake::Error& error) {
        fmt::print(stderr, "{}\n", error.what());
        return static_cast<int>(error.code());
    }
}
