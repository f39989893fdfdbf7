#include "walk/relief.hpp"

#include "walk/lanes.hpp"

namespace navbake::walk {
namespace {

/// Facets with less area than this, in dots, are sampled most finely.
constexpr double kSmallFacet = 1 << 14, kMostSamples = 1 << 20;
/// In dots. Staying clear of the edges keeps slivers out of the detail.
constexpr double kInset = 0.9;

int stride_for(double area) {
    const int usual = area < kSmallFacet ? 3 : area < 16 * kSmallFacet ? 6 : 9;
    return std::max(usual, ceil_to_int(std::sqrt(area / kMostSamples)));
}

}  // namespace

Relief::Relief(const Polygon& outline, FloorReader floor, const Gait& gait)
    : stride_(stride_for(outline.area_normal().y / 2)), sample_area_(stride_ * gait.dot * stride_ * gait.dot) {
    find_rows(outline);
    int count = 0;
    for (Row& row : rows_) {
        row.end = std::max(row.first, row.end);
        row.shift = count - row.first;
        count += row.end - row.first;
    }
    heights_.resize(count + kLanes);
    level_weights_.resize(count + kLanes);

    float *height = heights_.data(), *weight = level_weights_.data();
    Point start{int(origin_.x), int(origin_.z)};
    for (const Row& row : rows_) {
        floor.along_row(start + Point{row.first * stride_, 0}, stride_, row.end - row.first,
                        [&](FloorMap::Sample sample) {
                            *height++ = float(sample.y - origin_.y);
                            *weight++ = sample.is_level ? float(kLevelWeight) : 0;
                        });
        start.z += stride_;
    }
}

void Relief::find_rows(const Polygon& outline) {
    const Box box = outline.bounds();
    origin_ = {std::floor(box.lo.x / stride_) * stride_, outline[0].y, std::ceil((box.lo.z + 1) / stride_) * stride_};
    rows_.resize(std::max(ceil_to_int(to_samples(box.hi).z), 0));
    const double inset = kInset / stride_;
    for (int edge = 0; edge < outline.size(); ++edge) {
        const Vec3 a = to_samples(outline[edge]), b = to_samples(outline.after(edge));
        if (a.z == b.z) continue;
        const double slope = (b.x - a.x) / (b.z - a.z), inwards = inset * (1 + std::abs(slope));
        const int end = std::min(floor_to_int(std::max(a.z, b.z) + inset) + 1, int(rows_.size()));
        for (int z = std::max(ceil_to_int(std::min(a.z, b.z) - inset), 0); z < end; ++z) {
            const double x = a.x + slope * (z - a.z);
            if (b.z > a.z) rows_[z].first = std::max(rows_[z].first, ceil_to_int(x + inwards));
            if (b.z < a.z) rows_[z].end = std::min(rows_[z].end, floor_to_int(x - inwards) + 1);
        }
    }
}

Relief::Misfit Relief::misfit(const Triangle& triangle) const {
    const Triangle t{to_samples(triangle[0]), to_samples(triangle[1]), to_samples(triangle[2])};
    const Vec3 normal = area_normal(t);
    if (normal.y < tolerance::kClippedArea) return {};
    const Box box = bounds_of(t);
    const int first_row = std::max(ceil_to_int(box.lo.z), 0),
              end_row = std::min(floor_to_int(box.hi.z) + 1, int(rows_.size()));
    const auto rise_x = float(-normal.x / normal.y), rise_z = float(-normal.z / normal.y);
    const auto corner_x = float(t[0].x), corner_y = float(t[0].y), corner_z = float(t[0].z);

    return vectorized([&] {
        Floats area{}, worst_error{}, worst_x{}, worst_z{};
        for (int top = first_row; top < end_row; top += kLanes) {
            Floats from = all(float(box.lo.x)), to = all(float(box.hi.x));
            for (int k = 0; k < 3; ++k) {
                const Vec3 a = t[k], along = t[(k + 1) % 3] - a;
                if (std::abs(along.z) < tolerance::kArithmetic) continue;
                const double slope = along.x / along.z;
                const Floats x = float(a.x + slope * (top - a.z)) + kLaneNumbers * float(slope);
                along.z > 0 ? from = higher(x, from) : to = lower(x, to);
            }
            // Samples lie on whole numbers, and the centres of dots halfway between.
            const Stripes stripes = Stripes::between(from + 0.499F, to + 0.501F, 0, 1e6F);
            for (int z = top; z < std::min(top + kLanes, end_row); ++z) {
                const Row& row = rows_[z];
                const int end = std::min(row.end, stripes.end[z - top]);
                for (int x = std::max(row.first, stripes.first[z - top]); x < end; x += kLanes) {
                    const Floats columns = kLaneNumbers + float(x);
                    const Floats off = (columns - corner_x) * rise_x + (corner_y + (float(z) - corner_z) * rise_z) -
                                       load(&heights_[x + row.shift]);
                    const Floats error = columns < float(end) ? higher(off, -off) : Floats{};
                    const Floats if_level =
                        error > float(kLevelTolerance) ? load(&level_weights_[x + row.shift]) : Floats{};
                    area += error > float(kTolerance) ? all(1.0F) : if_level;
                    worst_x = error > worst_error ? columns : worst_x;
                    worst_z = error > worst_error ? all(float(z)) : worst_z;
                    worst_error = higher(error, worst_error);
                }
            }
        }

        Misfit result;
        int worst = 0;
        for (int lane = 0; lane < kLanes; ++lane) {
            result.area += area[lane] * sample_area_;
            if (worst_error[lane] > worst_error[worst]) worst = lane;
        }
        result.worst = origin_ + Vec3{worst_x[worst], 0, worst_z[worst]} * stride_;
        return result;
    });
}

Vec3 Relief::settle(Vec3 point) {
    const auto index_of = [&](Point at) {
        const bool exists = std::size_t(at.z) < rows_.size() && at.x >= rows_[at.z].first && at.x < rows_[at.z].end;
        return exists ? at.x + rows_[at.z].shift : -1;
    };
    const auto sample = [&](int index) { return FloorMap::Sample{heights_[index], level_weights_[index] > 0}; };
    const Point at{round_to_int(to_samples(point).x), round_to_int(to_samples(point).z)};
    const int own = index_of(at);
    for (const Point side : kSides) {
        const int next = index_of(at + side);
        if (next < 0) continue;
        const auto y = float(ramp_height(sample(own), sample(next)));
        if (y != heights_[own]) {
            heights_[own] = y;
            level_weights_[own] = 0;
        }
    }
    return {point.x, origin_.y + heights_[own], point.z};
}

}  // namespace navbake::walk
