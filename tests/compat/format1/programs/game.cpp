// Uses the C++ API of format 1 on yard.nav, through the headers that the manual names.

#include <cstdio>
#include <cstdlib>
#include <runtime/blob.hpp>
#include <runtime/follower.hpp>
#include <runtime/mapped_file.hpp>
#include <runtime/overlay.hpp>
#include <runtime/query.hpp>

#define CHECK(fact) ((fact) ? (void)0 : (std::printf("line %d: %s\n", __LINE__, #fact), std::exit(1)))

using namespace navbake;
using namespace navbake::runtime;

int main(int argc, char** argv) {
    CHECK(argc == 2);
    const MappedFile file(argv[1]);
    Blob blob;
    CHECK(*describe(blob.open(file.bytes().first(64))) != '\0' && blob.layers.empty());
    CHECK(blob.open(file.bytes(), Checks::all) == OpenError::none);
    CHECK(blob.format_version == 1 && blob.layers.size() == 3 && blob.shapes.size() == 1 && blob.up == Axis::y);
    const Layer& layer = *blob.find_layer("human.walk");
    CHECK(layer.kind == LayerKind::walk && layer.agent.radius == 0.4 && layer.link_names.at(0) == "ladder");

    double area = 0;
    layer.for_each_region([&](const Region& region) { area += Floor(region).area(); });
    CHECK(area > 175 && area < 205);
    int ladders = 0;
    for (const StoredJoin& stored : layer.joins) {
        const auto [from, to, start_a, start_b, end_a, end_b, kind, type, name] = layer.join(stored);
        ladders += int(kind == JoinKind::authored && name == 1 && std::abs(start_a.y - end_a.y) > 2.9);
    }
    CHECK(ladders == 2);

    const Vec3 west{2, 0, 6}, east{18, 0, 6};
    Query query(layer, 256);
    const Path path = query.find_path(west, east, {.snap = 1, .partial = false, .smooth = true});
    CHECK(path.status == Status::ok && std::abs(path.length - 16) < 0.01 && distance(path.points.back(), east) < 0.1);
    CHECK(query.raycast(west, east)->is_clear() && query.nearest_wall(west, 1)->distance == 1);
    CHECK(layer.areas[layer.region(query.locate({4, 0, 10})->region).area()].name == "water");
    CHECK(query.filter.set_area_cost("door", Filter::kClosed));
    CHECK(query.find_path(west, east).status == Status::no_path);
    query.filter = Filter(layer);
    query.filter.set_kind_open(JoinKind::jump_down, false);
    CHECK(query.filter.set_link_open("ladder", false) && query.filter.costs[0] == 1);
    CHECK(query.find_path({17, 3, 2}, east).status == Status::no_path);

    const Box crate{{5, 0, 5}, {6, 1, 7}};
    const Overlay crates(layer, {&crate, 1}, 0.5);
    query.use(crates.layer());
    CHECK(query.find_path(west, east).length > 16.3);
    Follower follower(west, {.tolerance = 1, .lead = 2, .budget = 64});
    for (int frame = 0; frame < 60; ++frame) follower.update(query, east, 0.5);
    CHECK(distance(follower.position(), east) < 0.1);

    Query flight(*blob.find_layer("drone"));
    CHECK(flight.find_path({2, 1.5, 2}, {13, 1.5, 2}).length > 11.1);
}
