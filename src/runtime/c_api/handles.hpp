#pragma once
// What the handles of navbake.h are, and how values cross between C and C++.

#include "runtime/c_api/allocator.hpp"
#include "runtime/follower.hpp"
#include "runtime/mapped_file.hpp"
#include "runtime/navbake.h"

struct navbake_blob {
    navbake::runtime::MappedFile file;
    navbake::runtime::Blob blob;
    /// The game's share, which closing gives up. A world that has the blob holds another.
    std::shared_ptr<const navbake_blob> self;
};

struct navbake_query final : navbake::runtime::c_api::GameMemory, navbake::runtime::Query {
    navbake_query(const navbake_allocator* allocator, const navbake::format::Layer& layer,
                  const navbake::runtime::QueryMemory& memory)
        : GameMemory(allocator), Query(layer, {memory.room, memory.nodes, memory.most_nodes, resource()}) {}

    navbake_precision precision = NAVBAKE_PRECISION_DEFAULT;
};

namespace navbake::runtime::c_api {

// Arrays of these cross the boundary without a copy.
static_assert(sizeof(navbake_vec3) == sizeof(Vec3) && sizeof(navbake_box) == sizeof(Box));
static_assert(sizeof(navbake_reached) == sizeof(Reached) && offsetof(navbake_reached, cost) == offsetof(Reached, cost));
static_assert(NAVBAKE_SEARCHING == int(Status::searching) && NAVBAKE_JOIN_AUTHORED == int(JoinKind::authored));
static_assert(NAVBAKE_GRAPH == int(LayerKind::graph) && NAVBAKE_AXIS_Z == int(Axis::z));
static_assert(NAVBAKE_NO_REGION == kNoRegion);

inline Vec3 from_c(navbake_vec3 v) { return {v.x, v.y, v.z}; }
inline const Layer& from_c(const navbake_layer* layer) { return *reinterpret_cast<const Layer*>(layer); }
inline PathOptions from_c(const navbake_path_options* options) {
    if (options == nullptr) return {};
    return {options->snap > 0 ? std::optional(options->snap) : std::nullopt, options->partial, options->smooth};
}

inline navbake_vec3 to_c(Vec3 v) { return {v.x, v.y, v.z}; }
inline const navbake_vec3* to_c(std::span<const Vec3> points) {
    return reinterpret_cast<const navbake_vec3*>(points.data());
}
inline const navbake_layer* to_c(const Layer* layer) { return reinterpret_cast<const navbake_layer*>(layer); }
/// For a string of a blob, each of which ends in a zero byte.
inline const char* to_c(std::string_view text) { return text.empty() ? "" : text.data(); }

}  // namespace navbake::runtime::c_api
