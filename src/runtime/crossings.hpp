#pragma once
// What a path crosses. Each function takes the latest path of a query, and allocates nothing.

#include "runtime/query.hpp"

namespace navbake::runtime {

/// A jump, a mantle or an authored link on a path. Points are in the input's axes.
struct PathLink {
    JoinKind kind = JoinKind::authored;
    /// Empty unless it is authored. It lasts as long as the layer.
    std::string_view name;
    /// An index into `Layer::areas`.
    std::uint8_t area = 0;
    Vec3 from, to;
    /// The index of `from` among the path's points. `to` is the next.
    std::size_t point = 0;
};

/// A part of a path in one area type. It ends where the type changes, and at each link.
struct Stretch {
    /// An index into `Layer::areas`.
    std::uint8_t area = 0;
    Vec3 from, to;
    /// Along the path.
    double length = 0;
};

/// In order. Portals and bridges are ordinary space, and no links.
NAVBAKE_API void for_each_link(const Query& query, const Path& path, Callback<const PathLink&> visit);

/// In order. Where a path runs along the border of two types, the cheaper one counts.
NAVBAKE_API void for_each_stretch(const Query& query, const Path& path, Callback<const Stretch&> visit);

/// Visits the links and the bridges, each with the index of the point at which the path takes it.
NAVBAKE_API void for_each_join(const Query& query, const Path& path, Callback<const StoredJoin&, std::size_t> visit);

/// A join of `layer` as a link between two points of layer space.
[[nodiscard]] NAVBAKE_API PathLink link_of(const Layer& layer, const Join& join, Vec3 from, Vec3 to);

}  // namespace navbake::runtime
