#include "walk/heightfield/coverage.hpp"

#include "walk/heightfield/scan_converter.hpp"

namespace navbake::walk {
namespace {

template <bool is_floor>
void draw(CoverageBuffer& coverage, const Heightfield& field, std::uint32_t index, double growth) {
    const TileFace& face = field.faces[index];
    const Box box = box_in(field, face, growth);
    if (box.lo.x >= box.hi.x || box.lo.z >= box.hi.z) return;
    const Point lo = block_of({int(box.lo.x), int(box.lo.z)}),
                hi = block_of({int(box.hi.x - 0.5), int(box.hi.z - 0.5)});
    const auto has_floor = [&](int z) {
        const std::uint32_t* row = &coverage.latest[field.index_of({0, z})];
        return std::any_of(row + lo.x, row + hi.x + 1, [](std::uint32_t entry) { return entry != kNone; });
    };
    int z = lo.z;
    while (!is_floor && z <= hi.z && !has_floor(z)) ++z;
    if (z > hi.z) return;

    const ScanConverter converter(face, growth, box);
    for (; z <= hi.z; ++z) {
        const Scanlines scanlines = converter.row_of_blocks(z);
        std::uint32_t* const row = &coverage.latest[field.index_of({0, z})];
        for (auto [x, last] = scanlines.blocks(); x <= last; ++x) {
            if (!is_floor && row[x] == kNone) continue;
            const Mask samples = scanlines.samples_in(x);
            if (samples == 0) continue;
            coverage.all.push_back({samples, index, std::exchange(row[x], std::uint32_t(coverage.all.size()))});
        }
    }
}

}  // namespace

CoverageBuffer find_coverage(const Heightfield& field, const GridSettings& grid) {
    CoverageBuffer coverage{std::vector<std::uint32_t>(std::size_t(field.width) * field.width, kNone)};
    coverage.all.reserve(3 * coverage.latest.size());
    const double growth = grid.growth;
    const auto count = std::uint32_t(field.faces.size());
    vectorized([&] {
        for (std::uint32_t index = 0; index < count; ++index) {
            if (field.faces[index].kind == TileFace::Kind::floor) draw<true>(coverage, field, index, growth);
        }
        for (std::uint32_t index = 0; index < count; ++index) {
            const TileFace::Kind kind = field.faces[index].kind;
            if (kind == TileFace::Kind::bevel || kind == TileFace::Kind::cliff)
                draw<false>(coverage, field, index, kind == TileFace::Kind::bevel ? growth : 0);
        }
    });
    return coverage;
}

}  // namespace navbake::walk
