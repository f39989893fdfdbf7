#include "runtime/worlds.hpp"

#include <map>

#include "blob/write.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::test {
namespace {

constexpr double kStep = 0.05, kTall = 1000;

/// Links the polygons that share an edge.
blob::Layer walk_layer(blob::Piece piece) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, RegionId> owners;
    const auto for_each_edge = [&](RegionId id, const auto& visit) {
        const auto corners = piece.corners[id];
        for (std::size_t i = 0; i < corners.size(); ++i) visit(corners[i], corners[(i + 1) % corners.size()]);
    };
    for (RegionId id = 0; id < piece.corners.size(); ++id)
        for_each_edge(id, [&](auto a, auto b) { owners[{a, b}] = id; });
    for (RegionId id = 0; id < piece.corners.size(); ++id) {
        for_each_edge(id, [&](auto a, auto b) {
            piece.links.items.push_back(owners.contains({b, a}) ? owners[{b, a}] : kNoRegion);
        });
        piece.links.close();
    }
    Box bounds;
    for (const Int3& vertex : piece.vertices) bounds.add(to_vec(vertex) * kStep);
    return {.name = "walk",
            .agent = {.radius = kBakedRadius},
            .bounds = bounds,
            .pieces = {std::move(piece)},
            .frames = {{Transform::scaling(Vec3::all(kStep))}}};
}

/// Boxes of a grid that touch neither each other nor its rim.
std::vector<IntBox> scatter(Random& random, int count, Int3 size, bool upright) {
    std::vector<IntBox> boxes;
    while (int(boxes.size()) < count) {
        const Int3 lo{1 + random.below(size.x - 2), upright ? 0 : 1 + random.below(size.y - 2),
                      1 + random.below(size.z - 2)};
        const IntBox box{
            lo, min(lo + Int3{1 + random.below(5), 1 + random.below(8), 1 + random.below(5)}, size - Int3::all(1))};
        if (std::ranges::none_of(boxes, [&](const IntBox& other) { return other.touches(box); })) boxes.push_back(box);
    }
    return boxes;
}

double depth_in(const Box& box, Vec3 p) {
    const Vec3 depth = min(p - box.lo, box.hi - p);
    return std::min({depth.x, depth.y, depth.z});
}

}  // namespace

blob::File World::baked() const { return blob::File::of(blob::write(model)); }

double World::clearance(Vec3 p) const {
    double least = model.layers[0].open_outside ? 1e9 : depth_in(room, p);
    for (const Box& block : blocks)
        least = std::min(least, block.contains(p) ? -depth_in(block, p) : std::sqrt(distance_squared(block, p)));
    return least;
}

double World::clearance(std::span<const Vec3> line) const {
    double least = 1e9;
    for (std::size_t i = 1; i < line.size(); ++i) {
        // Clearance changes no faster than position, so samples that cannot be a new least are skipped.
        const double run = distance(line[i - 1], line[i]);
        for (double at = 0; at < run;) {
            const double here = clearance(lerp(line[i - 1], line[i], at / run));
            least = std::min(least, here);
            at += std::max(0.02, here - least);
        }
        least = std::min(least, clearance(line[i]));
    }
    return least;
}

double World::free_fraction(Vec3 a, Vec3 b) const {
    double fraction = clip_segment(room, a, b).leave;
    for (const Box& block : blocks) {
        if (const Interval inside = clip_segment(block.grown(-1e-9), a, b); !inside.empty())
            fraction = std::min(fraction, inside.enter);
    }
    return fraction;
}

double World::shortest(Vec3 a, Vec3 b) const {
    std::vector<Vec3> open{flat(a), flat(b)};
    for (const Box& block : blocks) {
        for (const int corner : {0, 1, 4, 5}) open.push_back(flat(block.corner(corner)));
    }
    std::vector<double> costs(open.size(), kHuge);
    std::vector<bool> done(open.size());
    costs[0] = 0;
    for (std::size_t at = 0; at != 1;) {
        done[at] = true;
        std::size_t next = 1;
        for (std::size_t i = 1; i < open.size(); ++i) {
            if (done[i]) continue;
            const double cost = costs[at] + distance(open[at], open[i]);
            if (cost < costs[i] && free_fraction(open[at], open[i]) == 1) costs[i] = cost;
            if (costs[i] < costs[next]) next = i;
        }
        at = next;
    }
    return costs[1];
}

Vec3 World::free_point(Random& random, double least_clearance) const {
    for (;;) {
        const Vec3 p = kind() == LayerKind::walk ? flat(random.within(room)) : random.within(room);
        if (clearance(p) >= least_clearance) return p;
    }
}

World ground_world(std::uint32_t seed, int blocks, double relief) {
    constexpr int kSide = 20;
    Random random(seed);
    std::array<int, kSide + 1> xs{}, zs{};
    for (int i = 1; i <= kSide; ++i) {
        xs[i] = xs[i - 1] + (random.below(3) == 0 ? 2 : 20 + random.below(80));
        zs[i] = zs[i - 1] + (random.below(3) == 0 ? 2 : 20 + random.below(80));
    }
    const auto in_metres = [&](const IntBox& box) {
        return Box{{xs[box.lo.x] * kStep, -kTall, zs[box.lo.z] * kStep},
                   {xs[box.hi.x] * kStep, kTall, zs[box.hi.z] * kStep}};
    };
    World world{in_metres({{}, Int3::all(kSide)})};
    const std::vector<IntBox> holes = scatter(random, blocks, Int3::all(kSide), true);
    for (const IntBox& hole : holes) world.blocks.push_back(in_metres(hole));

    blob::Piece piece;
    for (const int z : zs) {
        for (const int x : xs)
            piece.vertices.push_back(
                {x, round_to_int(relief / kStep * (2 + std::sin(x * 0.02) + std::sin(z * 0.03)) / 4), z});
    }
    for (int z = 0; z < kSide; ++z) {
        for (int x = 0; x < kSide; ++x) {
            const IntBox square{{x, 0, z}, {x + 1, 1, z + 1}};
            if (std::ranges::any_of(holes, [&](const IntBox& hole) { return hole.contains(square); })) continue;
            const std::uint32_t first = z * (kSide + 1) + x;
            std::array corners{first, first + kSide + 1, first + kSide + 2, first + 1};
            std::rotate(corners.begin(), corners.begin() + random.below(2), corners.end());
            piece.corners.add(std::array{corners[0], corners[1], corners[2]});
            piece.corners.add(std::array{corners[0], corners[2], corners[3]});
        }
    }
    world.model.layers = {walk_layer(std::move(piece))};
    return world;
}

World flight_world(std::uint32_t seed, bool open_outside) {
    Random random(seed);
    const IntBox room{{}, {24, 14, 24}};
    World world{to_box(room)};
    blob::Piece piece{.boxes = {room}};
    for (const IntBox& block : scatter(random, 24, room.hi, false)) {
        world.blocks.push_back(to_box(block));
        std::vector<IntBox> rest;
        const auto keep = [&](const IntBox& box) { rest.push_back(box); };
        for (const IntBox& box : piece.boxes)
            intersection(box, block).has_volume() ? runtime::subtract(box, block, keep) : keep(box);
        piece.boxes = rest;
    }
    for (const IntBox& box : piece.boxes) {
        for (RegionId other = 0; other < piece.boxes.size(); ++other) {
            if (share_face(box, piece.boxes[other])) piece.links.items.push_back(other);
        }
        piece.links.close();
    }
    world.model.layers = {{.name = "fly",
                           .kind = LayerKind::fly,
                           .agent = {.radius = kBakedRadius, .cell = 1},
                           .bounds = world.room,
                           .open_outside = open_outside,
                           .pieces = {piece},
                           .frames = {{}}}};
    return world;
}

blob::Model pond_and_island() {
    blob::Piece piece{.areas = {0, 1, 0, 0}};
    for (int x = 0; x <= 1000; x += 200) piece.vertices.insert(piece.vertices.end(), {{x, 0, 0}, {x, 0, 200}});
    for (const std::uint32_t first : {0U, 2U, 4U, 8U})
        piece.corners.add(std::array{first, first + 1, first + 3, first + 2});
    blob::Model model{.areas = {{"default"}, {"water", 3}}, .layers = {walk_layer(piece)}};
    const Vec3 start{29, 0, 2}, end{41, 0, 2};
    model.layers[0].joins = {{2, 3, start, start, end, end, JoinKind::authored, 0, 1}};
    model.layers[0].link_names = {"lift"};
    return model;
}

double flat_length(std::span<const Vec3> line) {
    double sum = 0;
    for (std::size_t i = 1; i < line.size(); ++i) sum += length(flat(line[i] - line[i - 1]));
    return sum;
}

}  // namespace navbake::test
