#include "format/hazards.hpp"

namespace navbake::format {
namespace {

constexpr double unit_of(int scale, double cell) { return cell / 16 * double(std::uint64_t{1} << scale); }

/// The largest number of units that every field holds.
constexpr double kMostUnits = INT8_MAX - 1;

/// Rises by a sixteenth or less from one code to the next, so that a large hazard has as exact a radius as a small one.
constexpr double radius_of(int code, double cell) {
    return code == 0 ? 0 : code == UINT8_MAX ? kHuge : (16 + code % 16) * unit_of(code / 16, cell) / 16;
}

/// The largest code for no more than this radius.
int code_of(double radius, double cell) {
    int code = 0;
    while (code < UINT8_MAX && radius_of(code + 1, cell) <= radius) ++code;
    return code;
}

}  // namespace

StoredHazard StoredHazard::of(const Hazard& hazard, Vec3 origin, double cell) {
    const Vec3 wanted = flat(hazard.obstacle.centre()) + Vec3{0, hazard.floor.lo.y, 0} - origin;
    const float height = std::nextafter(float(wanted.y), std::numeric_limits<float>::lowest());
    const std::array position{float(wanted.x), height, float(wanted.z)};
    const Vec3 at = origin + Vec3{position[0], position[1], position[2]};
    const Vec3 half = max(hazard.obstacle.hi - at, at - hazard.obstacle.lo);
    const Box floor = hazard.floor.moved(-at);

    int scale = 0;
    for (const double length : {half.x, half.z, floor.lo.x, floor.lo.z, floor.hi.x, floor.hi.y, floor.hi.z}) {
        while (std::abs(length) < kHuge && std::abs(length) > kMostUnits * unit_of(scale, cell) &&
               scale < kMostHazardScale)
            ++scale;
    }

    const double unit = unit_of(scale, cell);
    const auto offset = [](int units) { return std::int8_t(std::clamp(units, INT8_MIN, INT8_MAX)); };
    const auto size = [](int units) { return std::uint8_t(std::clamp(units, 0, UINT8_MAX)); };
    const Int3 lo = floor_to_int(floor.lo / unit), hi = ceil_to_int(floor.hi / unit);
    return {.at = position,
            .floor_lo = {offset(lo.x), offset(lo.z)},
            .floor_hi = {offset(hi.x), offset(hi.z)},
            .half_size = {size(ceil_to_int(half.x / unit)), size(ceil_to_int(half.z / unit))},
            .floor_height = size(hi.y),
            .least_radius = size(code_of(hazard.least_radius, cell)),
            .most_radius = size(code_of(hazard.most_radius, cell) + 1),
            .scale = std::uint8_t(scale)};
}

Hazard StoredHazard::value(Vec3 origin, double cell) const {
    const double unit = unit_of(scale, cell);
    const auto offset = [&](int units) {
        return units == INT8_MIN ? -kHuge : units == INT8_MAX ? kHuge : units * unit;
    };
    const Vec3 middle = origin + Vec3{at[0], at[1], at[2]}, half{half_size[0] * unit, 0, half_size[1] * unit};
    return {.obstacle = {middle - half, middle + half},
            .floor = {middle + Vec3{offset(floor_lo[0]), 0, offset(floor_lo[1])},
                      middle + Vec3{offset(floor_hi[0]), floor_height * unit, offset(floor_hi[1])}},
            .least_radius = radius_of(least_radius, cell),
            .most_radius = radius_of(most_radius, cell)};
}

}  // namespace navbake::format
