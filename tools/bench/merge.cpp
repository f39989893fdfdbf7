// Prints the merge figures of docs/benchmarks.md for a corpus folder: each assembly merged, beside its whole bake.

#include <fmt/core.h>

#include <random>

#include "blob/file.hpp"
#include "format/walk_polygon.hpp"
#include "geometry/triangle_tree.hpp"
#include "kit/folders.hpp"
#include "kit_scatter.hpp"
#include "pipeline/bake.hpp"
#include "runtime/query.hpp"
#include "support/stopwatch.hpp"

namespace navbake::bench {
namespace {

namespace fs = std::filesystem;

/// An assembly of parts that are baked beforehand, in a folder of its own.
class Site {
public:
    explicit Site(const pipeline::AgentSettings& agent) : settings_{.agents = {agent}, .part = true} {}

    /// Returns the source's index.
    std::size_t add_source(const fs::path& mesh) {
        folder_.write(fmt::format("{}.nav", meshes_.size()),
                      pipeline::bake({.inputs = {mesh}, .settings = settings_}).blob);
        meshes_.push_back(scene::import_files({&mesh, 1}, {}).scene.triangles);
        return meshes_.size() - 1;
    }

    std::size_t add_source(std::span<const Triangle> triangles) {
        std::string text;
        for (const Triangle& t : triangles) {
            for (const Vec3& p : t) text += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
            text += "f -3 -2 -1\n";
        }
        return add_source(folder_.write(fmt::format("{}.obj", meshes_.size()), text));
    }

    void place(std::size_t source, Vec3 position, Vec3 degrees = {}) {
        text_ += fmt::format("[[part]]\nsource = \"{}.nav\"\nposition = [{}, {}, {}]\nrotation = [{}, {}, {}]\n",
                             source, position.x, position.y, position.z, degrees.x, degrees.y, degrees.z);
        const Transform placement = Transform::translation(position) * Transform::rotation(degrees);
        for (const Triangle& triangle : meshes_[source]) triangles_.push_back(placement(triangle));
    }

    /// Turns the source about the middle of its bounds, since the kit's pivots are far off.
    void place_centre(std::size_t source, Vec3 centre, Vec3 degrees) {
        place(source, centre - Transform::rotation(degrees)(bounds_of(meshes_[source]).centre()), degrees);
    }

    void report(std::string_view name, bool compare = true) {
        const auto [merged, merge_seconds] = build(true);
        fmt::print("| {} | {:.0f} | {} | ", name, merge_seconds * 1e3, merged->bytes.size() / 1024);
        if (!compare) return fmt::print("| | | | | | |\n");
        const auto [whole, whole_seconds] = build(false);
        fmt::print("{:.0f} | {} | {} |\n", whole_seconds * 1e3, whole->bytes.size() / 1024,
                   compare_paths(merged.layer(), whole.layer()));
        std::fflush(stdout);
    }

private:
    std::pair<blob::File, double> build(bool merge) {
        pipeline::Settings settings = settings_;
        settings.part = false;
        settings.ship = merge;
        const Stopwatch watch;
        pipeline::Baked baked =
            pipeline::bake({.inputs = {folder_.write("site.toml", text_)}, .settings = settings, .merge = merge});
        const double seconds = watch.seconds();
        return {blob::File::of(std::move(baked.blob)), seconds};
    }

    /// Ends are spread evenly over what the whole bake found navigable.
    [[nodiscard]] std::string compare_paths(const format::Layer& merged, const format::Layer& whole) const {
        const bool flying = whole.kind == LayerKind::fly;
        const TriangleTree source(triangles_);
        runtime::Query on_merged(merged), on_whole(whole);
        std::mt19937 random(7);
        const auto any_point = [&] {
            for (std::uniform_real_distribution<> unit;;) {
                const Vec3 size = whole.bounds.size(),
                           p = whole.bounds.lo +
                               Vec3{size.x * unit(random), size.y * unit(random), size.z * unit(random)};
                const auto place = runtime::locate(whole, p, flying ? 0 : 0.5);
                if (place && flat(place->point) == flat(p)) return place->point;
            }
        };
        // On the ground, the ball is at the height where the guarantee is checked.
        const Vec3 lift{0, flying ? 0 : whole.agent.climb + 0.45, 0};
        const auto is_unsafe = [&](Vec3 a, Vec3 b) {
            return !source.is_clear(a + lift, b + lift, flying ? whole.agent.radius : 0.1);
        };

        int pairs = 0, connected = 0, unsafe = 0;
        double merged_length = 0, whole_length = 0, worst_ratio = 0;
        std::vector<std::pair<Vec3, Vec3>> ends;
        while (pairs < 400) {
            const Vec3 from = any_point(), to = any_point();
            const runtime::Path reference = on_whole.find_path(from, to);
            if (reference.status != runtime::Status::ok) continue;
            ++pairs;
            ends.emplace_back(from, to);
            const runtime::Path path = on_merged.find_path(from, to);
            if (path.status != runtime::Status::ok) continue;
            ++connected;
            merged_length += path.length;
            whole_length += reference.length;
            worst_ratio = std::max(worst_ratio, path.length / reference.length);
            unsafe +=
                std::adjacent_find(path.points.begin(), path.points.end(), is_unsafe) != path.points.end() ? 1 : 0;
        }
        return fmt::format("{}/{} | {:.4f} | {:.3f} | {:.2f} | {}", connected, pairs, merged_length / whole_length,
                           worst_ratio, seconds_for(on_merged, ends) / seconds_for(on_whole, ends), unsafe);
    }

    /// The sum of each path's best time in five.
    static double seconds_for(runtime::Query& query, std::span<const std::pair<Vec3, Vec3>> ends) {
        double sum = 0;
        for (const auto& [from, to] : ends) {
            double best = kHuge;
            for (int run = 0; run < 5; ++run) {
                const Stopwatch watch;
                std::ignore = query.find_path(from, to);
                best = std::min(best, watch.seconds());
            }
            sum += best;
        }
        return sum;
    }

    test::TempFolder folder_;
    pipeline::Settings settings_;
    std::vector<std::vector<Triangle>> meshes_;
    std::vector<Triangle> triangles_;
    std::string text_;
};

void scatter_kit(const fs::path& corpus, int count) {
    Site site(kit_agent());
    const std::vector<fs::path> files = kit_files(corpus);
    for (const fs::path& file : files) site.add_source(file);
    const std::vector<KitPlace> places = kit_places(count);
    for (std::size_t i = 0; i < places.size(); ++i)
        site.place_centre(i % files.size(), places[i].centre, places[i].degrees);
    site.report(fmt::format("{} kit pieces", count), count <= 200);
}

void hub_and_ring(const fs::path& corpus) {
    Site site({.modes = {LayerKind::fly}, .cell = 8, .radius = 8});
    site.place(site.add_source(corpus / "space/station_hub_A_coll.dae"), {});
    site.place(site.add_source(corpus / "space/station_ring_2-5k_coll.dae"), {});
    site.report("hub and ring");
}

void four_chunks(const fs::path& level) {
    const std::vector<Triangle> triangles = scene::import_files({&level, 1}, {}).scene.triangles;
    const Vec3 middle = bounds_of(triangles).centre();
    Site site({});
    for (const Vec3 side : {Vec3{1, 0, 1}, Vec3{1, 0, -1}, Vec3{-1, 0, 1}, Vec3{-1, 0, -1}}) {
        std::vector<Triangle> chunk;
        for (const Triangle& triangle : triangles) {
            Polygon part(triangle);
            part.clip({{side.x, 0, 0}, side.x * middle.x});
            part.clip({{0, 0, side.z}, side.z * middle.z});
            for (int i = 1; i + 1 < part.size(); ++i) chunk.push_back({part[0], part[i], part[i + 1]});
        }
        site.place(site.add_source(chunk), {});
    }
    site.report(level.stem().string() + " in four chunks");
}

void buildings_on_terrain(const fs::path& corpus) {
    const fs::path terrain = corpus / "ground/undulating.obj";
    Site site({});
    site.place(site.add_source(terrain), {});
    const std::size_t building = site.add_source(corpus / "kit/buildingCorridorOpen.fbx");
    const blob::File ground = blob::File::of(pipeline::bake({.inputs = {terrain}}).blob);
    std::mt19937 random(3);
    for (int i = 0; i < 8; ++i) {
        const Vec3 spot =
            format::WalkPolygon(ground.layer().region(random() % ground.layer().id_count)).outline().centre();
        site.place_centre(building, spot + Vec3{0, 4.5, 0}, {0, 41.0 * i, 0});
    }
    site.report("8 buildings on undulating");
}

}  // namespace
}  // namespace navbake::bench

int main(int argc, char** argv) {
    using namespace navbake::bench;
    if (argc < 2) {
        fmt::print(stderr, "usage: bench_merge CORPUS [ground|flight|scale]\n");
        return 2;
    }
    const fs::path corpus = argv[1];
    const auto wants = [&](std::string_view group) { return argc == 2 || group == argv[2]; };
    try {
        fmt::print(
            "| Assembly | Merge, ms | KiB | Whole bake, ms | KiB | Pairs connected | Length over whole | Worst "
            "| Query time over whole | Unsafe paths |\n"
            "|---|---|---|---|---|---|---|---|---|---|\n");
        if (wants("ground")) {
            for (const char* level : {"dungeon", "silvercity", "truck_town", "ons_reborn"})
                four_chunks(corpus / "ground" / (std::string(level) + ".obj"));
            buildings_on_terrain(corpus);
        }
        if (wants("flight")) {
            scatter_kit(corpus, 200);
            hub_and_ring(corpus);
        }
        if (wants("scale")) scatter_kit(corpus, 2000);
    } catch (const navbake::Error& error) {
        fmt::print(stderr, "{}\n", error.what());
        return static_cast<int>(error.code());
    }
}
