#include "walk/detail/height_patch.hpp"
#include "geometry/elementary.hpp"

namespace navbake::walk {
namespace {

/// Polygons of less area, in square samples, get the finest stride; and about the most heights in a patch.
constexpr double kSmallPoly = 1 << 14, kMostHeights = 1 << 20;
/// In samples. Staying clear of the edges keeps slivers out of the detail.
constexpr double kInset = 0.9;

int stride_for(double area) {
    const int usual = area < kSmallPoly ? 3 : area < 16 * kSmallPoly ? 6 : 9;
    return std::max(usual, ceil_to_int(std::sqrt(area / kMostHeights)));
}

}  // namespace

HeightPatch::HeightPatch(const Polygon& outline, FloorReader floor, const GridSettings& grid)
    : stride(stride_for(outline.area_normal().y / 2)),
      point_area(elementary::power(stride * grid.sample_size / grid.scale, 2)),
      scale(grid.scale) {
    find_rows(outline);
    int count = 0;
    for (Row& row : rows) {
        row.end = std::max(row.first, row.end);
        row.shift = count - row.first;
        count += row.end - row.first;
    }
    heights.resize(count + kBlockSamples);
    level_weights.resize(count + kBlockSamples);

    float *height = heights.data(), *weight = level_weights.data();
    const double per_scale = 1 / scale;
    bool has_level = false;
    const auto take = [&](FloorHeight here) {
        has_level |= here.is_level;
        *height++ = float((here.y - origin.y) * per_scale);
        *weight++ = here.is_level ? float(kLevelWeight) : 0;
    };
    Point start{int(origin.x), int(origin.z)};
    for (const Row& row : rows) {
        floor.along_row(start + Point{row.first * stride, 0}, stride, row.end - row.first, take);
        start.z += stride;
    }
    if (has_level)
        weigh_open_floor(std::max(floor_to_int(kNearStep / std::sqrt(point_area) + tolerance::kNegligible), 1));
}

void HeightPatch::weigh_open_floor(int side) {
    int columns = 0;
    for (const Row& row : rows) columns = std::max(columns, row.first < row.end ? row.end : 0);
    // The squares have an empty ring round them.
    const int width = columns / side + 3, depth = int(rows.size()) / side + 3;
    const auto for_each_run = [&](auto&& visit) {
        for (int z = 0; z < int(rows.size()); ++z) {
            const Row& row = rows[z];
            int square = (z / side + 1) * width + row.first / side + 1;
            for (int x = row.first, end = (x / side + 1) * side; x < row.end; x = end, end += side)
                visit(square++, x + row.shift, std::min(end, row.end) + row.shift);
        }
    };

    std::vector<HeightRange> squares(std::size_t(width) * depth);
    for_each_run([&](int square, int first, int end) {
        HeightRange range = squares[square];
        for (int point = first; point < end; ++point) range.add(heights[point]);
        squares[square] = range;
    });
    std::vector<std::uint8_t> is_open(squares.size());
    for (int square = width + 1; square + width + 1 < int(squares.size()); ++square) {
        if (squares[square].size() != 0) continue;
        HeightRange around;
        for (const int row : {square - width, square, square + width}) {
            for (const int near : {row - 1, row, row + 1}) around.add(squares[near]);
        }
        is_open[square] = around.size() <= kLevelTolerance;
    }
    for_each_run([&](int square, int first, int end) {
        if (is_open[square]) std::fill(&level_weights[first], &level_weights[end], 1.0F);
    });
}

void HeightPatch::find_rows(const Polygon& outline) {
    const Box box = outline.bounds();
    origin = {std::floor(box.lo.x / stride) * stride, outline[0].y, std::ceil((box.lo.z + 1) / stride) * stride};
    rows.resize(std::max(ceil_to_int(to_patch(box.hi).z), 0));
    const double inset = kInset / stride;
    for (int edge = 0; edge < outline.size(); ++edge) {
        const Vec3 a = to_patch(outline[edge]), b = to_patch(outline.after(edge));
        if (a.z == b.z) continue;
        const double slope = (b.x - a.x) / (b.z - a.z), inwards = inset * (1 + std::abs(slope));
        const int end = std::min(floor_to_int(std::max(a.z, b.z) + inset) + 1, int(rows.size()));
        for (int z = std::max(ceil_to_int(std::min(a.z, b.z) - inset), 0); z < end; ++z) {
            const double x = a.x + slope * (z - a.z);
            if (b.z > a.z) rows[z].first = std::max(rows[z].first, ceil_to_int(x + inwards));
            if (b.z < a.z) rows[z].end = std::min(rows[z].end, floor_to_int(x - inwards) + 1);
        }
    }
}

Vec3 HeightPatch::vertex_at(Vec3 point) {
    const auto index_of = [&](Point at) {
        const bool exists = std::size_t(at.z) < rows.size() && at.x >= rows[at.z].first && at.x < rows[at.z].end;
        return exists ? at.x + rows[at.z].shift : -1;
    };
    const auto height_at = [&](int index) { return FloorHeight{heights[index], level_weights[index] > 0}; };
    const Point at{round_to_int(to_patch(point).x), round_to_int(to_patch(point).z)};
    const int own = index_of(at);
    for (const Point side : kSides) {
        const int next = index_of(at + side);
        if (next < 0) continue;
        const auto y = float(ramp_height(height_at(own), height_at(next)));
        if (y != heights[own]) {
            heights[own] = y;
            level_weights[own] = 0;
        }
    }
    return {point.x, origin.y + heights[own] * scale, point.z};
}

}  // namespace navbake::walk
