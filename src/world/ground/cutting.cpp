#include "world/ground/cutting.hpp"

#include "format/detail_mesh.hpp"
#include "geometry/convex.hpp"
#include "runtime/overlay/holes.hpp"
#include "world/ground/portals.hpp"

namespace navbake::world::ground {
namespace {

using runtime::Hole;

constexpr std::size_t kMostCutters = 6;
/// In radii and cells. A smaller share would have the same cutters as its halves.
constexpr double kSmallestShare = 4;
/// The cosine of the least angle between two sides of a hole, which so has at most 20.
constexpr double kLeastAngle = 0.95;

void halve(Share share, double smallest, const std::function<void(const Share&)>& visit) {
    const Box bounds = grown(share.outline.bounds(), 0, kHuge);
    std::erase_if(share.cutters, [&](const Cutter& cutter) { return !cutter.range.touches(bounds); });

    const int axis = bounds.size().x > bounds.size().z ? 0 : 2;
    if (share.cutters.size() <= kMostCutters || bounds.size()[axis] < smallest) {
        for (const Cutter& cutter : share.cutters) share.signature = scrambled(share.signature + cutter.serial);
        return visit(share);
    }

    Plane middle{{}, bounds.centre()[axis]};
    middle.normal[axis] = 1;
    for (const bool is_low : {true, false}) {
        const Polygon half = runtime::clipped(share.outline, std::array{is_low ? middle : middle.flipped()});
        if (runtime::has_width(half))
            halve({half, share.cutters, scrambled(share.signature ^ (is_low ? 1 : 2))}, smallest, visit);
    }
}

/// The bounds of the polygon's surface within the sides of `range`.
Box floor_within(const Region& whole, const Box& range) {
    const format::DetailMesh surface(whole);
    const Box column = grown(range, 0, kHuge);
    Box floor;
    for (const DetailTriangle points : surface.triangles()) {
        const Triangle triangle = surface.triangle(points);
        if (!bounds_of(triangle).touches(column)) continue;
        Polygon part(triangle);
        for (const Plane& side : sides_of(range)) part.clip(side);
        floor.add(part.bounds());
    }
    return floor;
}

/// The outward normals of a footprint's longest sides.
std::vector<Vec3> normals_of(std::span<const Vec3> footprint) {
    std::vector<Vec3> sides, normals;
    for (std::size_t i = 0; i < footprint.size(); ++i)
        sides.push_back(footprint[(i + 1) % footprint.size()] - footprint[i]);
    std::ranges::stable_sort(sides, std::greater(), length_squared);
    for (const Vec3& side : sides) {
        const Vec3 normal = side == Vec3{} ? Vec3{1, 0, 0} : normalized({-side.z, 0, side.x});
        if (std::ranges::none_of(normals, [&](Vec3 other) { return dot(other, normal) > kLeastAngle; }))
            normals.push_back(normal);
    }
    return normals;
}

/// The outlines that have the same marks.
using Parts = std::map<Marks, std::vector<Polygon>>;

void remove(const Hole& hole, Parts& parts) {
    for (auto& [marks, outlines] : parts) {
        for (const Polygon& outline : std::exchange(outlines, {})) runtime::subtract(outline, hole, outlines);
    }
}

/// A mark that says inside takes the place of one that says near.
void mark(const Hole& hole, VolumeMark added, Parts& parts) {
    for (const auto& [marks, outlines] : std::exchange(parts, {})) {
        Marks more = marks;
        std::erase(more, VolumeMark{added.volume});
        more.push_back(added);
        for (const Polygon& outline : outlines) {
            if (const Polygon inside = runtime::clipped(outline, hole); runtime::has_width(inside))
                parts[more].push_back(inside);
            runtime::subtract(outline, hole, parts[marks]);
        }
    }
}

}  // namespace

void for_each_share(const Polygon& outline, std::vector<Cutter> cutters, const Agent& agent,
                    const std::function<void(const Share&)>& visit) {
    std::ranges::stable_sort(cutters, {},
                             [](const Cutter& c) { return std::tuple(c.hull != nullptr, c.range, c.serial); });
    halve({outline, std::move(cutters), 0}, kSmallestShare * (agent.radius + agent.cell), visit);
}

std::vector<Remnant> cut(const Deck& deck, const Region& whole, const Share& share) {
    const Agent& agent = deck.agent;
    Parts parts{{{}, {share.outline}}};
    for (const Cutter& cutter : share.cutters) {
        if (cutter.hull == nullptr) {
            const std::array sides = sides_of(cutter.range);
            remove({sides.begin(), sides.end()}, parts);
            continue;
        }

        const Box floor = floor_within(whole, cutter.range);
        if (floor.empty()) continue;
        const std::vector<Vec3> footprint =
            footprint_between(deck.points_of(*cutter.hull), floor.lo.y - agent.cell_height, floor.hi.y + agent.height);
        if (footprint.empty()) continue;

        const std::vector<Vec3> normals = normals_of(footprint);
        const Hole near = runtime::hole_round(footprint, normals, clearance_of(agent));
        if (const std::optional<std::uint32_t> volume = cutter.hull->volume) {
            mark(near, {*volume, false}, parts);
            mark(runtime::hole_round(footprint, normals, same_line_for(agent)), {*volume, true}, parts);
        } else {
            remove(near, parts);
        }
    }

    std::vector<Remnant> remnants;
    for (auto& [marks, outlines] : parts) {
        if (share.cutters.size() > 1) runtime::merge_convex(outlines);
        for (const Polygon& outline : outlines) remnants.push_back({outline, marks});
    }
    return remnants;
}

std::vector<Triangle> surface_within(const Region& whole, const Polygon& outline) {
    const format::DetailMesh detail(whole);
    std::vector<Triangle> surface;
    for (const DetailTriangle points : detail.triangles()) {
        Polygon part(detail.triangle(points));
        for (int edge = 0; edge < outline.size() && !part.empty(); ++edge) {
            const Vec3 along = outline.after(edge) - outline[edge], out{-along.z, 0, along.x};
            part.clip({out, dot(out, outline[edge])});
        }
        for (int i = 1; i + 1 < part.size(); ++i) {
            if (turn(part[0], part[i], part[i + 1]) > tolerance::kExactArea)
                surface.push_back({part[0], part[i], part[i + 1]});
        }
    }
    if (surface.empty()) surface.push_back({outline[0], outline[1], outline[2]});
    return surface;
}

}  // namespace navbake::world::ground
