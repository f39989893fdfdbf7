#include "format/occluders.hpp"

#include "geometry/distance.hpp"

namespace navbake::format {

bool Occluders::block(Vec3 from, Vec3 to) const {
    from = to_lattice(from);
    to = to_lattice(to);
    const Box line{min(from, to), max(from, to)};
    const auto corner = [&](std::size_t at) { return to_vec(vertices[corners[at]].value()); };
    for (std::size_t group = 0; group < groups.size(); ++group) {
        if (!to_box(groups[group].value()).touches(line)) continue;
        const std::size_t first = 3 * group * kOccluderGroup;
        for (std::size_t at = first; at < std::min<std::size_t>(first + 3 * kOccluderGroup, corners.size); at += 3) {
            const Triangle triangle{corner(at), corner(at + 1), corner(at + 2)};
            if (dot(area_normal(triangle), from - triangle[0]) > 0 && crossing(from, to, triangle)) return true;
        }
    }
    return false;
}

}  // namespace navbake::format
