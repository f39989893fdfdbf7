#include "geometry/normal_codec.hpp"

namespace navbake {

PackedNormal pack_normal(Vec3 direction) {
    const double sum = std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z);
    if (!(sum > 0)) return 0;
    const Vec3 n = direction * (127 / sum);
    const double fold = std::max(-n.y, 0.0);
    const int u = floor_to_int(n.x < 0 ? n.x - fold : n.x + fold);
    const int v = floor_to_int(n.z < 0 ? n.z - fold : n.z + fold);

    // Rounding each coordinate alone does not always give the nearest direction.
    PackedNormal best = 0;
    double best_fit = -kHuge;
    for (int corner = 0; corner < 4; ++corner) {
        const int low = std::clamp(u + corner % 2, -127, 127), high = std::clamp(v + corner / 2, -127, 127);
        const auto packed = static_cast<PackedNormal>((low & 0xFF) | (high & 0xFF) << 8);
        const double fit = dot(unpack_normal(packed), n);
        if (fit > best_fit) {
            best = packed;
            best_fit = fit;
        }
    }
    return best;
}

}  // namespace navbake
