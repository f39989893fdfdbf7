#include "walk/links.hpp"

namespace navbake::walk {

std::vector<Join> place_links(std::span<const scene::Link> links, const Finder& finder, const Settings& settings,
                              Warnings& warnings) {
    if (links.size() > UINT16_MAX) throw Error(Exit::limit_passed, "a scene can have at most 65535 links; split it");
    std::vector<Join> joins;
    for (std::size_t index = 0; index < links.size(); ++index) {
        const scene::Link& link = links[index];
        const std::optional<Spot> from = finder.under(link.from), to = finder.under(link.to);
        if (from && to) {
            joins.push_back({from->facet, to->facet, from->at, from->at, to->at, to->at, JoinKind::authored, link.area,
                             std::uint16_t(index + 1)});
            if (link.two_way) joins.push_back(joins.back().reversed());
        } else if (const Vec3 end = from ? link.to : link.from; !settings.bounds || settings.bounds->contains(end)) {
            warnings.push_back({"left out the link " + link.name +
                                    ", which has an end off the walk surface; move it nearer to open floor",
                                end});
        }
    }
    return joins;
}

}  // namespace navbake::walk
