#pragma once

#include <random>

#include "geometry/box.hpp"

namespace navbake::test {

/// Random numbers that are the same with every standard library.
class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}

    double between(double lo, double hi) { return lo + (hi - lo) * double(engine_()) / 4294967296.0; }
    int below(int count) { return int(engine_() % unsigned(count)); }
    Vec3 within(const Box& box) {
        return {between(box.lo.x, box.hi.x), between(box.lo.y, box.hi.y), between(box.lo.z, box.hi.z)};
    }
    Vec3 direction() { return normalized(within(Box{{}, {}}.grown(1))); }

private:
    std::mt19937 engine_;
};

}  // namespace navbake::test
