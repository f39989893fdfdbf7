#include "format/validate.hpp"
#include "format/sector.hpp"

namespace navbake::format {
namespace {

/// Keeps every product that a query forms finite.
bool is_sane(double value) { return std::abs(value) < 1e15; }
bool is_sane(Vec3 v) { return is_sane(v.x) && is_sane(v.y) && is_sane(v.z); }
bool is_sane(const Transform& t) { return is_sane(t.x) && is_sane(t.y) && is_sane(t.z) && is_sane(t.origin); }
bool is_sane(const std::array<float, 3>& p) { return is_sane(Vec3{p[0], p[1], p[2]}); }

template <class Range, class Test>
bool all(const Range& range, Test&& test) {
    return std::all_of(range.begin(), range.end(), test);
}

/// Whether there are `count` numbers, each below `limit`.
bool holds(const Numbers& numbers, std::size_t count, std::uint64_t limit) {
    if (numbers.width == 0) return count == 0 || limit > 0;
    if (numbers.size != count) return false;
    for (std::uint32_t i = 0; i < numbers.size; ++i) {
        if (numbers[i] >= limit) return false;
    }
    return true;
}

/// Whether `starts` gives each region a run of between `fewest` and `most` of the `items`.
bool divides(const Numbers& starts, std::uint32_t regions, std::size_t items, std::uint32_t fewest,
             std::uint32_t most) {
    if (!holds(starts, regions + 1, items + 1)) return false;
    for (std::uint32_t i = 0; i < regions; ++i) {
        if (starts[i + 1] < starts[i] + fewest || starts[i + 1] - starts[i] > most) return false;
    }
    return true;
}

bool has_valid_links(const Piece& piece) {
    const std::uint64_t size = piece.links.size;
    if (!holds(piece.link_offsets, piece.regions, size + 1) || !holds(piece.link_counts, piece.regions, size + 1))
        return false;
    for (std::uint32_t i = 0; i < piece.regions; ++i) {
        if (std::uint64_t{piece.link_offsets[i]} + piece.link_counts[i] > size) return false;
    }
    return holds(piece.links, size, std::uint64_t{piece.regions} + 1);
}

bool has_valid_index(const Piece& piece) {
    if (piece.index_leaf == 0) return false;
    std::size_t level = (piece.regions + piece.index_leaf - 1) / piece.index_leaf, total = level;
    while (level > 1) {
        level = (level + kIndexFanOut - 1) / kIndexFanOut;
        total += level;
    }
    return piece.index.size() == total;
}

bool has_valid_polygons(const Piece& piece) {
    if (!divides(piece.corner_starts, piece.regions, piece.corners.size, 3, kMaxCorners) ||
        !holds(piece.corners, piece.corners.size, piece.vertices.size())) {
        return false;
    }
    for (std::uint32_t i = 0; i < piece.regions; ++i) {
        const std::uint32_t corners = piece.corner_starts[i + 1] - piece.corner_starts[i];
        const std::size_t points = corners + piece.detail_points_of(i).size();
        const auto is_placed = [&](const StoredPoint& p) { return p.x < kOnEdge + corners; };
        const auto is_listed = [&](const DetailTriangle& t) { return std::max({t[0], t[1], t[2]}) < points; };
        if (piece.link_counts[i] != corners || points > 256 || !all(piece.detail_points_of(i), is_placed) ||
            !all(piece.detail_triangles_of(i), is_listed)) {
            return false;
        }
    }
    return true;
}

bool is_valid(const Piece& piece, const Layer& layer) {
    const std::uint32_t regions = piece.regions;
    const bool has_shapes = layer.kind == LayerKind::fly     ? piece.boxes.size() == regions
                            : layer.kind == LayerKind::graph ? piece.vertices.size() == regions
                                                             : piece.corners.size >= regions;
    return regions > 0 && has_shapes && has_valid_index(piece) && has_valid_links(piece) &&
           all(piece.boxes, [](const StoredBox& box) { return box.value().has_volume(); }) &&
           divides(piece.cut_starts, regions, piece.cuts.size(), 0, kMaxCuts) &&
           divides(piece.detail_point_starts, regions, piece.detail_points.size(), 0, 256) &&
           divides(piece.detail_triangle_starts, regions, piece.detail_triangles.size(), 0, 512) &&
           holds(piece.areas, regions, layer.areas.size()) &&
           holds(piece.normals, regions, piece.normal_palette.empty() ? 0x10000 : piece.normal_palette.size()) &&
           (layer.kind != LayerKind::walk || has_valid_polygons(piece));
}

template <class Link>
bool joins_regions(std::span<const Link> links, const Layer& layer) {
    const auto exists = [&](RegionId id) { return id < layer.id_count && layer.exists(id); };
    return all(links, [&](const Link& link) { return exists(link.from) && exists(link.to); }) &&
           std::is_sorted(links.begin(), links.end(), [](const Link& a, const Link& b) { return a.from < b.from; });
}

bool has_valid_zones(const Layer& layer) {
    const Zones& zones = layer.zones;
    const std::uint32_t count = std::max(zones.starts.size, 2U) - 1;
    return divides(zones.starts, count, zones.marks.size, 0, UINT32_MAX) &&
           holds(zones.marks, zones.marks.size, 2 * layer.volumes.size()) &&
           holds(zones.of_region, layer.id_count, count) && holds(zones.of_join, layer.joins.size(), count);
}

bool has_valid_costs(const Layer& layer) {
    const auto is_cost = [](float cost) { return cost > 0 && is_sane(cost); };
    const auto fits = [](std::span<const float> costs, std::size_t count) {
        return costs.empty() || costs.size() == count;
    };
    return all(layer.areas, [&](const Area& area) { return is_cost(area.cost); }) &&
           fits(layer.volume_costs, layer.volumes.size()) &&
           all(layer.volume_costs, [&](float cost) { return cost == 0 || is_cost(cost); }) &&
           fits(layer.link_costs, layer.link_names.size()) && all(layer.link_costs, is_cost) &&
           fits(layer.kind_costs, kJoinKinds) && all(layer.kind_costs, is_cost);
}

bool is_valid(const Occluders& occluders) {
    const Numbers& corners = occluders.corners;
    return is_sane(occluders.to_lattice) && corners.size % 3 == 0 &&
           holds(corners, corners.size, occluders.vertices.size());
}

bool has_valid_clusters(const Layer& layer) {
    const Clusters& clusters = layer.clusters;
    if (clusters.empty()) return true;
    const std::size_t words = (std::size_t{layer.id_count} + 31) / 32;
    if (clusters.run_starts.size() != words || clusters.run_starts[0] % 2 == 0 ||
        !holds(clusters.runs_before, words, layer.id_count + 1))
        return false;
    std::uint32_t runs = 0;
    for (std::size_t word = 0; word < words; ++word) {
        if (clusters.runs_before[word] != runs) return false;
        runs += std::popcount(clusters.run_starts[word]);
    }
    const std::uint32_t count = clusters.regions.size;
    const auto is_valid_border = [&](const StoredBorder& border) {
        return border.to < count && (border.join >= kArrival || border.join < layer.joins.size());
    };
    return holds(clusters.of_run, runs, count) && holds(clusters.regions, count, layer.id_count) &&
           divides(clusters.border_starts, count, clusters.borders.size(), 0, UINT32_MAX) &&
           all(clusters.borders, is_valid_border);
}

bool is_valid(const Layer& layer, const Blob& blob) {
    if (!has_valid_clusters(layer) || !has_valid_zones(layer) || !has_valid_costs(layer) || !is_valid(layer.occluders))
        return false;
    if (!holds(layer.join_clearances, layer.joins.size(), std::uint64_t{UINT32_MAX} + 1)) return false;
    const auto is_valid_barrier = [](const StoredBarrier& barrier) {
        return is_sane(barrier.a) && is_sane(barrier.b) && is_sane(barrier.at) && is_sane(barrier.measure) &&
               barrier.cause <= BarrierCause::blocked;
    };
    const auto is_valid_hazard = [](const StoredHazard& hazard) {
        return is_sane(hazard.at) && hazard.scale <= kMostHazardScale;
    };
    if (!all(layer.barriers, is_valid_barrier) || !all(layer.hazards, is_valid_hazard)) return false;
    const auto is_valid_marker = [&](const StoredJoin& link) {
        return link.kind == JoinKind::authored && link.name <= layer.link_names.size() &&
               link.area < layer.areas.size() &&
               std::ranges::all_of(link.points, [](const auto& point) { return is_sane(point); });
    };
    if (!all(layer.link_markers, is_valid_marker)) return false;
    if (layer.surface && !is_valid(*layer.surface, blob)) return false;
    std::vector<bool> checked;
    for (const Frame& frame : layer.frames) {
        if (!is_sane(frame.to_layer) || !is_sane(frame.to_lattice)) return false;
        if (frame.part >= std::max<std::size_t>(blob.parts.size(), 1)) return false;
        checked.resize(std::max<std::size_t>(checked.size(), frame.piece_index + 1));
        if (!checked[frame.piece_index] && !is_valid(frame.piece, layer)) return false;
        checked[frame.piece_index] = true;
    }
    const Agent& agent = layer.agent;
    const std::array sizes{agent.radius,        agent.height,      agent.climb,      agent.slope,
                           agent.cell,          agent.cell_height, gap_of(agent),    ledge_margin_of(agent),
                           layer.landmark_step, layer.spacing,     layer.jumps.down, layer.jumps.across,
                           layer.jumps.mantle};
    const auto is_valid_join = [&](const StoredJoin& join) {
        return join.kind <= JoinKind::authored && join.area < layer.areas.size() &&
               join.name <= layer.link_names.size() && all(join.points, [](const auto& p) { return is_sane(p); });
    };
    return all(sizes, [](double size) { return is_sane(size) && size >= 0; }) && agent.cell > 0 &&
           is_sane(layer.bounds.lo) && is_sane(layer.bounds.hi) && !layer.bounds.empty() &&
           layer.component_count <= layer.id_count &&
           holds(layer.components, layer.id_count, layer.component_count + 1) &&
           (layer.seams.empty() || layer.kind != LayerKind::walk) && joins_regions(layer.seams, layer) &&
           joins_regions(layer.joins, layer) && all(layer.joins, is_valid_join);
}

}  // namespace

bool is_valid(const Blob& blob) {
    const auto is_valid_shape = [&](const Shape& shape) {
        const auto is_in_range = [&](const Volume& volume) {
            return volume.first_triangle <= shape.corners.size / 3 && volume.area >= -1 &&
                   volume.area < std::ssize(blob.areas);
        };
        for (std::uint32_t i = 1; i < shape.object_starts.size; ++i) {
            if (shape.object_starts[i] < shape.object_starts[i - 1]) return false;
        }
        return all(shape.volumes, is_in_range) && is_sane(shape.origin) &&
               all(shape.vertices, [](const auto& p) { return is_sane(p); }) && shape.corners.size % 3 == 0 &&
               holds(shape.corners, shape.corners.size, shape.vertices.size()) &&
               holds(shape.areas, shape.corners.size / 3, blob.areas.size());
    };
    const auto is_valid_part = [&](const Part& part) {
        return part.shape >= -1 && part.shape < std::ssize(blob.shapes) && is_sane(part.to_layer);
    };
    const auto is_valid_volume = [&](const AreaVolume& volume) {
        return volume.area < blob.areas.size() && is_sane(volume.bounds.lo) && is_sane(volume.bounds.hi);
    };
    return has_valid_sector(blob) && all(blob.volumes, is_valid_volume) && blob.format_version > 0 &&
           !blob.layers.empty() && blob.areas.size() <= 256 &&
           all(blob.areas, [](const Area& area) { return area.cost > 0 && is_sane(area.cost); }) &&
           all(blob.layers, [&](const Layer& layer) { return is_valid(layer, blob); }) &&
           all(blob.shapes, is_valid_shape) && all(blob.parts, is_valid_part) &&
           all(blob.notes, [](const Note& note) { return is_sane(note.position); });
}

}  // namespace navbake::format
