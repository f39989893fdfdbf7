/// The points of a height patch that lie in a triangle, in eight rows from `top` on.
Scanlines scan_triangle(const Triangle& t, const Box& box, int top) {
    constexpr float kMostColumns = 1e6F;
    Scanlines scanlines;
    for (int z = 0; z < kBlockSamples; z += kLanes) {
        VecF from = all(float(box.lo.x)), to = all(float(box.hi.x));
        for (int k = 0; k < 3; ++k) {
            const Vec3 a = t[k], along = t[(k + 1) % 3] - a;
            if (std::abs(along.z) < tolerance::kArithmetic) continue;
            const double slope = along.x / along.z;
            const VecF x = all(float(a.x + slope * (top - a.z))) + Iota(kFloats, z) * all(float(slope));
            if (along.z > 0) from = higher(x, from);
            if (along.z < 0) to = lower(x, to);
        }
        // The points lie on whole numbers, half a step from the centres of samples. One on an edge counts as inside.
        scanlines.set(z, from + all(0.499F), to + all(0.501F), 0, kMostColumns);
    }
    return scanlines;
}

HWY_FLATTEN FitError fit_error(const HeightPatch& patch, const Triangle& triangle) {
    const Triangle t{patch.to_patch(triangle[0]), patch.to_patch(triangle[1]), patch.to_patch(triangle[2])};
    const Vec3 normal = area_normal(t);
    if (normal.y < tolerance::kClippedArea) return {};
    const Box box = bounds_of(t);
    const int end_row = std::min(floor_to_int(box.hi.z) + 1, int(patch.rows.size()));
    const auto rise_x = float(-normal.x / normal.y), rise_z = float(-normal.z / normal.y);
    const auto corner_x = float(t[0].x), corner_y = float(t[0].y), corner_z = float(t[0].z);

    // There are eight running totals, whatever the width of a vector.
    std::array<float, kBlockSamples> areas, errors, columns, rows;
    for (int lane = 0; lane < kBlockSamples; lane += kLanes) {
        VecF area = all(0.0F), worst_error = area, worst_x = area, worst_z = area;
        for (int top = std::max(ceil_to_int(box.lo.z), 0); top < end_row; top += kBlockSamples) {
            const Scanlines scanlines = scan_triangle(t, box, top);
            for (int z = top; z < std::min(top + kBlockSamples, end_row); ++z) {
                const HeightPatch::Row& row = patch.rows[z];
                const int end = std::min(row.end, scanlines.end[z - top]);
                for (int x = std::max(row.first, scanlines.first[z - top]) + lane; x < end; x += kBlockSamples) {
                    const VecF xs = counting_from(float(x));
                    const VecF ys = (xs - all(corner_x)) * all(rise_x) + all(corner_y + (float(z) - corner_z) * rise_z);
                    const VecF error =
                        IfThenElseZero(xs < all(float(end)), Abs(ys - load(patch.heights[x + row.shift])));
                    const VecF if_level =
                        IfThenElseZero(error > all(float(kLevelTolerance)), load(patch.level_weights[x + row.shift]));
                    area += IfThenElse(error > all(float(kHeightTolerance)), all(1.0F), if_level);
                    const VecF rank = error + error * if_level * all(float(kLevelBoost));
                    worst_x = IfThenElse(rank > worst_error, xs, worst_x);
                    worst_z = IfThenElse(rank > worst_error, all(float(z)), worst_z);
                    worst_error = higher(rank, worst_error);
                }
            }
        }
        StoreU(area, kFloats, &areas[lane]);
        StoreU(worst_error, kFloats, &errors[lane]);
        StoreU(worst_x, kFloats, &columns[lane]);
        StoreU(worst_z, kFloats, &rows[lane]);
    }

    const auto worst = std::ranges::max_element(errors) - errors.begin();
    FitError result{.worst = patch.origin + Vec3{columns[worst], 0, rows[worst]} * patch.stride};
    for (const float area : areas) result.area += area * patch.point_area;
    return result;
}
