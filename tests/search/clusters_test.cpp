// The search over clusters against the flat one, in baked and in live layers of each kind.

#include "format/checksum.hpp"
#include "kit/catch.hpp"
#include "runtime/overlay.hpp"
#include "runtime/query.hpp"
#include "search/live_towns.hpp"

using namespace navbake;
using namespace navbake::runtime;
using namespace navbake::test;

namespace {

/// Calls `check(town, layer)` for towns that are large enough to have clusters.
template <class Check>
void for_each_town(Check&& check) {
    for (const LayerKind kind : {LayerKind::walk, LayerKind::fly, LayerKind::graph}) {
        const Town town(kind, kind == LayerKind::fly ? 130 : 220, 7);
        const blob::File file = town.baked();
        LiveTowns live(file.layer());
        live.add_town();
        const auto published = live.mesh.publish();
        for (const Layer* layer : {&file.layer(), published.get()}) {
            CAPTURE(name_of(kind), layer->pages != nullptr);
            REQUIRE_FALSE(ClusterGraph(*layer).empty());
            check(town, *layer);
        }
    }
}

/// Runs a search a node at a time.
std::pair<Path, int> path_and_steps(Query& query, Vec3 from, Vec3 to, const PathOptions& options = {}) {
    query.begin_path(from, to, options);
    for (int steps = 1;; ++steps) {
        if (const Path path = query.continue_path(1); path.status != Status::searching) return {path, steps};
    }
}

/// Calls `visit(point)` every quarter of a metre or less.
template <class Visit>
void sample(const Path& path, Visit&& visit) {
    for (std::size_t i = 1; i < path.points.size(); ++i) {
        const int count = 1 + int(4 * distance(path.points[i - 1], path.points[i]));
        for (int k = 0; k < count; ++k) visit(lerp(path.points[i - 1], path.points[i], double(k) / count));
    }
}

}  // namespace

TEST_CASE("rough paths are free, nearly as short as flat ones, and take fewer steps however they are sliced") {
    for_each_town([](const Town& town, const Layer& layer) {
        constexpr int kPairs = 30;
        Query query(layer);
        Random random(1);
        double ratios = 0;
        int steps = 0, flat_steps = 0;
        for (int pair = 0; pair < kPairs; ++pair) {
            const Vec3 from = town.street_point(random), to = town.street_point(random);
            const auto [flat, taken_flat] = path_and_steps(query, from, to, {.exact = true});
            const auto [sliced, taken] = path_and_steps(query, from, to, {.rough = true});
            const Path path = query.find_path(from, to, {.rough = true});
            REQUIRE(path.status == Status::ok);
            CHECK(path.length == sliced.length);
            int in_walls = 0;
            sample(path, [&](Vec3 p) { in_walls += town.is_free(p) ? 0 : 1; });
            CHECK(in_walls == 0);
            ratios += path.length / flat.length;
            steps += taken;
            flat_steps += taken_flat;
        }
        CHECK(ratios / kPairs < 1.01);
        CHECK(steps < flat_steps);
    });
}

TEST_CASE("clusters honour closed areas, from inside them too") {
    for_each_town([](const Town& town, const Layer& layer) {
        Query query(layer);
        query.filter.set_area_cost("gate", Filter::kClosed);
        query.filter.set_area_cost("water", Filter::kClosed);
        Random random(2);
        int found = 0, refused = 0;
        for (int pair = 0; pair < 30; ++pair) {
            Vec3 from = town.street_point(random);
            while (pair % 3 == 0 && query.area_at(from) != Town::kWater) from = town.street_point(random);
            const Vec3 to = town.street_point(random);
            const Status status = query.find_path(from, to).status;
            CHECK(status == flat_status(query, from, to));
            if (town.is_west(from) != town.is_west(to)) CHECK(status == Status::no_path);
            ++(status == Status::ok ? found : refused);
        }
        CHECK(found > 5);
        CHECK(refused > 5);
    });
}

TEST_CASE("clusters honour costs") {
    for_each_town([](const Town& town, const Layer& layer) {
        Query query(layer);
        Random random(3);
        const auto metres_in_water = [&](const Path& path) {
            int samples = 0;
            sample(path, [&](Vec3 p) { samples += query.area_at(p) == Town::kWater ? 1 : 0; });
            return samples / 4.0;
        };
        // Cheap water draws a path far from the straight line, where only a route that knows the costs will look.
        query.filter.set_area_cost("water", 0.05F);
        double cost = 0, flat_cost = 0;
        for (int pair = 0; pair < 12; ++pair) {
            const Vec3 from = town.street_point(random), to = town.street_point(random);
            for (const bool flat : {false, true}) {
                const Path path = query.find_path(from, to, {.exact = flat, .rough = !flat});
                REQUIRE(path.status == Status::ok);
                (flat ? flat_cost : cost) += path.length - 0.95 * metres_in_water(path);
            }
        }
        CHECK(cost < 1.02 * flat_cost);
    });
}

TEST_CASE("a goal that cannot be reached is refused without flooding the regions") {
    for_each_town([](const Town& town, const Layer& layer) {
        Query query(layer);
        Random random(4);
        Vec3 east = town.street_point(random), west = east;
        while (town.is_west(east)) east = town.street_point(random);
        while (!town.is_west(west)) west = town.street_point(random);
        const Vec3 yard = town.yard_point();
        const auto is_refused_early = [&](Vec3 from, Vec3 to) {
            const auto [path, steps] = path_and_steps(query, from, to);
            return path.status == Status::no_path && steps < int(layer.id_count) / 10;
        };

        CHECK(query.connected(yard, east));
        CHECK(query.find_path(east, yard).status == Status::ok);
        CHECK(is_refused_early(yard, east));
        query.filter.set_link_open("chute", false);
        CHECK(is_refused_early(east, yard));
        query.filter.set_area_cost("gate", Filter::kClosed);
        CHECK(is_refused_early(east, west));

        const Path partial = query.find_path(east, west, {.partial = true});
        REQUIRE(partial.status == Status::partial);
        const double left = distance(partial.points.back(), west);
        CHECK(left ==
              Approx(distance(query.find_path(east, west, {.partial = true, .rough = true}).points.back(), west)));
    });
}

TEST_CASE("an overlay does not search the clusters of its base") {
    const Town town(LayerKind::graph, 220, 7);
    const blob::File file = town.baked();
    const Overlay overlay(file.layer(), std::array{Box{{109, -1, 100}, {112, 2, 120}}});
    Query query(file.layer());
    const Vec3 from{0.5, 0, 110.5}, to{219.5, 0, 110.5};
    CHECK(query.find_path(from, to).status == Status::ok);
    query.use(overlay.layer());
    CHECK(query.find_path(from, to, {.partial = true}).status == Status::partial);
}

TEST_CASE("a blob whose clusters point out of range does not open") {
    const blob::File file = Town(LayerKind::graph, 220, 7).baked();
    const Clusters& clusters = file.layer().clusters;
    const auto opens_with_ones_at = [&](const void* field, std::size_t size) {
        std::vector<std::byte> bytes(file->bytes.begin(), file->bytes.end());
        std::fill_n(bytes.begin() + (static_cast<const std::byte*>(field) - file->bytes.data()), size, std::byte{0xFF});
        seal(bytes);
        return Blob().open(bytes) == OpenError::none;
    };
    CHECK(opens_with_ones_at(&clusters.borders[0].bounds, sizeof(StoredBox)));
    CHECK_FALSE(opens_with_ones_at(&clusters.borders[0].to, 4));
    CHECK_FALSE(opens_with_ones_at(clusters.run_starts.data(), 4));
    for (const Numbers& numbers : {clusters.runs_before, clusters.of_run, clusters.regions, clusters.border_starts})
        CHECK_FALSE(opens_with_ones_at(numbers.data, numbers.width));
}
