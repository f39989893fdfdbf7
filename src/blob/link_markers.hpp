// Authored links as joins between their markers, before the ends are placed on a layer.

#pragma once

#include "blob/model.hpp"

namespace navbake::blob {

/// A join for each way that a link leads. `Link` is `scene::Link`, and names count from one in the links' order.
template <class Link>
[[nodiscard]] std::vector<Join> link_markers_of(const std::vector<Link>& links) {
    if (links.size() > UINT16_MAX) throw Error(Exit::limit_passed, "a scene can have at most 65535 links; split it");
    std::vector<Join> joins;
    for (const Link& link : links) {
        const auto name = std::uint16_t(&link - links.data() + 1);
        joins.push_back({0, 0, link.from, link.from, link.to, link.to, JoinKind::authored, link.area, name});
        if (link.two_way) joins.push_back(joins.back().reversed());
    }
    return joins;
}

/// Those of a baked part. Format 1 has no markers, so its placed links stand for them.
[[nodiscard]] inline std::vector<Join> link_markers_of(const Layer& layer) {
    if (!layer.link_markers.empty()) return layer.link_markers;
    std::vector<Join> joins = layer.joins;
    std::erase_if(joins, [](const Join& join) { return join.kind != JoinKind::authored; });
    return joins;
}

}  // namespace navbake::blob
