#include "walk/links/links.hpp"

namespace navbake::walk {

void add_authored_links(PolyMesh& mesh, const PolyLocator& locator, const scene::Scene& scene, const Settings& settings,
                        Warnings& warnings) {
    const std::vector<scene::Link>& links = scene.links;
    if (links.size() > UINT16_MAX) throw Error(Exit::limit_passed, "a scene can have at most 65535 links; split it");
    for (std::size_t index = 0; index < links.size(); ++index) {
        const scene::Link& link = links[index];
        const std::optional<SurfacePoint> from = locator.under(link.from), to = locator.under(link.to);
        if (from && to) {
            mesh.joins.push_back({from->poly, to->poly, from->at, from->at, to->at, to->at, JoinKind::authored,
                                  link.area, std::uint16_t(index + 1)});
            if (link.two_way) mesh.joins.push_back(mesh.joins.back().reversed());
        } else if (const Vec3 end = from ? link.to : link.from; !settings.bounds || settings.bounds->contains(end)) {
            warnings.push_back({"left out the link " + link.name +
                                    ", which has an end off the walk surface; move it nearer to open floor",
                                end});
        }
    }
}

}  // namespace navbake::walk
