#pragma once
// The fields of each table of schemas/navbake.fbs, in order. A test holds the two together.

#include "format/table.hpp"

namespace navbake::format::fields {

// clang-format off
enum class Numbers : std::uint8_t { u8, u16, u32 };
enum class Piece : std::uint8_t {
    regions, boxes, cut_starts, cuts, vertices, corner_starts, corners, detail_point_starts, detail_points,
    detail_triangle_starts, detail_triangles, normals, normal_palette, areas, link_offsets, link_counts, links, index,
    index_leaf, bearings
};
enum class Occluders : std::uint8_t { to_layer, vertices, corners, groups };
enum class Clusters : std::uint8_t { run_starts, runs_before, of_run, regions, border_starts, borders };
enum class Layer : std::uint8_t {
    name, kind, agent, bounds, open_outside, pieces, frames, seams, joins, link_names, components, component_count,
    landmark_step, zones, join_zones, zone_starts, zone_marks, area_costs, volume_costs, link_costs, kind_costs,
    jump_down, jump_across, mantle, join_clearances, occluders, surface, spacing, barriers, hazards, gap,
    ledge_margin, link_markers, clusters
};
enum class Area : std::uint8_t { name, cost };
enum class AreaVolume : std::uint8_t { name, area, bounds };
enum class Shape : std::uint8_t { origin, vertices, corners, areas, volumes, object_starts, hollow };
enum class Part : std::uint8_t { name, shape, to_layer };
enum class Note : std::uint8_t { text, position };
enum class Exits : std::uint8_t { layer, origin, links, marks };
enum class Sector : std::uint8_t { size, x, z, exits, apart };
enum class Blob : std::uint8_t {
    format_version, checksum, size, up, settings, areas, layers, parts, shapes, notes, volumes, sector
};
// clang-format on

[[nodiscard]] inline Table<Blob> root_of(Bytes& bytes) { return {bytes, bytes.follow(0)}; }

}  // namespace navbake::format::fields
