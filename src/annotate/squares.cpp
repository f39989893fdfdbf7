#include "annotate/squares.hpp"

#include "format/detail_mesh.hpp"
#include "format/walk_polygon.hpp"
#include "runtime/spatial/walls.hpp"
#include "support/parallel.hpp"

namespace navbake::annotate {
namespace {

/// A square's side, in cells. It doubles until it is this many times the reach.
constexpr double kLeastSide = 128, kReachesInSide = 8;

Box bounds_of(const format::Region& polygon) {
    Box box = outline_of(polygon).bounds();
    const format::DetailMesh detail(polygon);
    if (detail.level()) return box;
    for (const DetailTriangle& points : detail.triangles()) box.add(navbake::bounds_of(detail.triangle(points)));
    return box;
}

}  // namespace

Squares::Squares(const format::Layer& walk_layer, std::span<const SourceMesh> source, double source_reach,
                 double surface_reach)
    : layer(walk_layer),
      source_(source),
      side_(kLeastSide * layer.agent.cell),
      surface_reach_(surface_reach),
      summits_(layer.component_count, -kHuge) {
    while (side_ < kReachesInSide * surface_reach) side_ *= 2;
    for (const SourceMesh& mesh : source) is_moved_.push_back(mesh.to_layer != Transform{});
    list_polygons();
    list_triangles(source_reach);
}

Squares::Place Squares::place_of(Vec3 p) const { return {floor_to_int(p.x / side_), floor_to_int(p.z / side_)}; }

Box Squares::bounds(std::size_t square) const {
    const auto [x, z] = places_[square];
    return {{x * side_, -kHuge, z * side_}, {(x + 1) * side_, kHuge, (z + 1) * side_}};
}

Box Squares::surface_bounds(std::size_t square) const {
    return column_round(bounds(square), surface_reach_, -kHuge, kHuge);
}

void Squares::list_polygons() {
    const std::vector<Box> boxes = parallel_map(layer.id_count, [&](std::size_t id) {
        return layer.exists(RegionId(id)) ? bounds_of(layer.region(RegionId(id))) : Box{};
    });
    std::vector<std::pair<Place, RegionId>> listed;
    for (RegionId id = 0; id < boxes.size(); ++id) {
        if (boxes[id].empty()) continue;
        double& summit = summits_[layer.components[id]];
        summit = std::max(summit, boxes[id].hi.y);
        const Box near = boxes[id].grown(surface_reach_);
        const Place lo = place_of(near.lo), hi = place_of(near.hi);
        for (int x = lo.x; x <= hi.x; ++x) {
            for (int z = lo.z; z <= hi.z; ++z) listed.push_back({{x, z}, id});
        }
    }
    std::ranges::sort(listed, [&](const auto& a, const auto& b) {
        if (a.first != b.first) return a.first < b.first;
        return std::tie(boxes[a.second], a.second) < std::tie(boxes[b.second], b.second);
    });
    for (std::size_t i = 0; i < listed.size(); ++i) {
        polygons_.items.push_back(listed[i].second);
        if (i + 1 < listed.size() && listed[i + 1].first == listed[i].first) continue;
        places_.push_back(listed[i].first);
        polygons_.close();
    }
}

void Squares::list_triangles(double reach) {
    constexpr std::uint32_t kTrianglesInBatch = 8192;
    std::vector<TriangleId> batches;
    for (const bool is_blocked : {false, true}) {
        for (std::uint32_t mesh = 0; mesh < source_.size(); ++mesh) {
            if (source_[mesh].is_blocked != is_blocked) continue;
            for (std::uint32_t first = 0; first < source_[mesh].triangles.size(); first += kTrianglesInBatch)
                batches.push_back({mesh, first});
        }
    }

    const Box all = column_round(layer.bounds, surface_reach_, -kHuge, kHuge);
    using Listed = std::vector<std::pair<std::uint32_t, TriangleId>>;
    const auto list = [&](std::size_t batch) {
        const auto [mesh, first] = batches[batch];
        const SourceMesh& source = source_[mesh];
        const bool is_moved = is_moved_[mesh];
        Listed listed;
        // Most triangles lie well inside the square of the one before.
        Box inside_latest;
        for (std::uint32_t index = first;
             index < std::min<std::size_t>(first + kTrianglesInBatch, source.triangles.size()); ++index) {
            const Triangle& own = source.triangles[index];
            const Box box = navbake::bounds_of(is_moved ? source.to_layer(own) : own);
            if (inside_latest.contains(box)) {
                listed.push_back({listed.back().first, {mesh, index}});
                continue;
            }
            const Box near = intersection(box.grown(reach), all.grown(side_));
            if (near.empty()) continue;
            const Place lo = place_of(near.lo), hi = place_of(near.hi);
            auto place = std::ranges::lower_bound(places_, lo);
            while (place != places_.end() && place->x <= hi.x) {
                if (place->z < lo.z || place->z > hi.z) {
                    place = std::lower_bound(place, places_.end(), Place{place->x + (place->z > hi.z ? 1 : 0), lo.z});
                    continue;
                }
                const auto square = std::uint32_t(place++ - places_.begin());
                listed.push_back({square, {mesh, index}});
                inside_latest = column_round(bounds(square), -2 * reach, -kHuge, kHuge);
            }
        }
        return listed;
    };
    Listed listed;
    for (const Listed& some : parallel_map(batches.size(), list)) listed.insert(listed.end(), some.begin(), some.end());
    triangles_ = Lists<TriangleId>::grouped(places_.size(), listed);
}

Squares::Source Squares::source(std::size_t square) const {
    Source source;
    source.triangles.reserve(triangles_[square].size());
    for (const auto& [mesh, index] : triangles_[square]) {
        const Triangle& own = source_[mesh].triangles[index];
        source.triangles.push_back(in_fixed_order(is_moved_[mesh] ? source_[mesh].to_layer(own) : own));
        if (!source_[mesh].is_blocked) ++source.unblocked;
    }
    return source;
}

Digest Squares::digest(std::size_t square) const {
    std::vector<double> numbers;
    const auto add = [&](std::span<const Vec3> points) {
        for (const Vec3& p : points) numbers.insert(numbers.end(), {p.x, p.y, p.z});
    };
    for (const RegionId id : polygons_[square]) {
        const format::Region polygon = layer.region(id);
        const format::DetailMesh detail(polygon);
        numbers.insert(numbers.end(), {summit(id), double(detail.triangles().size())});
        for (const DetailTriangle& points : detail.triangles()) add(detail.triangle(points));
        runtime::for_each_portal(layer, polygon, [&](const runtime::Edge& edge, RegionId) {
            add({{edge.right, edge.left}});
        });
    }
    const Source near = source(square);
    const std::span<const Triangle> triangles = near.triangles;
    const Box own = bounds(square);
    const std::array parts{digest_of_values(std::span(&own, 1)), digest_of_values(std::span<const double>(numbers)),
                           digest_of_set(triangles.first(near.unblocked)),
                           digest_of_set(triangles.subspan(near.unblocked))};
    return digest_of_values(std::span<const Digest>(parts));
}

}  // namespace navbake::annotate
