#include "walk/covers.hpp"

#include "walk/scanner.hpp"

namespace navbake::walk {
namespace {

template <bool is_floor>
void draw(Covers& covers, const Field& field, std::uint32_t index, double growth) {
    const Face& face = field.faces[index];
    const Box box = box_in(field, face, growth);
    if (box.lo.x >= box.hi.x || box.lo.z >= box.hi.z) return;
    const Point lo = cell_of({int(box.lo.x), int(box.lo.z)}), hi = cell_of({int(box.hi.x - 0.5), int(box.hi.z - 0.5)});
    const auto has_floor = [&](int z) {
        const std::uint32_t* row = &covers.latest[field.index_of({0, z})];
        return std::any_of(row + lo.x, row + hi.x + 1, [](std::uint32_t cover) { return cover != kNone; });
    };
    int z = lo.z;
    while (!is_floor && z <= hi.z && !has_floor(z)) ++z;
    if (z > hi.z) return;

    const Scanner scanner(face, growth, box);
    for (; z <= hi.z; ++z) {
        const Stripes stripes = scanner.row_of_cells(z);
        std::uint32_t* const row = &covers.latest[field.index_of({0, z})];
        for (auto [x, last] = stripes.cells(); x <= last; ++x) {
            if (!is_floor && row[x] == kNone) continue;
            const Mask dots = stripes.dots_in(x);
            if (dots == 0) continue;
            covers.all.push_back({dots, index, std::exchange(row[x], std::uint32_t(covers.all.size()))});
        }
    }
}

}  // namespace

Covers find_covers(const Field& field, const Gait& gait) {
    Covers covers{std::vector<std::uint32_t>(std::size_t(field.width) * field.width, kNone)};
    covers.all.reserve(3 * covers.latest.size());
    const double growth = gait.growth;
    const auto count = std::uint32_t(field.faces.size());
    vectorized([&] {
        for (std::uint32_t index = 0; index < count; ++index) {
            if (field.faces[index].kind == Face::Kind::floor) draw<true>(covers, field, index, growth);
        }
        for (std::uint32_t index = 0; index < count; ++index) {
            const Face::Kind kind = field.faces[index].kind;
            if (kind == Face::Kind::bevel || kind == Face::Kind::cliff)
                draw<false>(covers, field, index, kind == Face::Kind::bevel ? growth : 0);
        }
    });
    return covers;
}

}  // namespace navbake::walk
