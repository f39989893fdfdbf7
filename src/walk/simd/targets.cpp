// Highway compiles this file once for each target, and with it the `-inl.hpp` files: the stages that use vectors.
// They are included here only, within the target's namespace, so they have no guards and no includes of their own.

#include "walk/simd/targets.hpp"

#include <cstdlib>
#include <numbers>

#include "walk/detail/height_patch.hpp"
#include "walk/erode/erode.hpp"

// A row is eight floats, so wider vectors gain nothing. 32-bit ARM only approximates square roots.
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_SSE4 | HWY_NEON * HWY_ARCH_ARM_A64 | HWY_EMU128 | HWY_SCALAR))
#define HWY_COMPILE_ALL_ATTAINABLE
// Highway's assertions call its library.
#define HWY_IS_DEBUG_BUILD 0
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "walk/simd/targets.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Each may use those before it.
// clang-format off
HWY_BEFORE_NAMESPACE();
namespace navbake::walk::HWY_NAMESPACE {
#include "walk/simd/lanes-inl.hpp"
#include "walk/heightfield/coverage-inl.hpp"
#include "walk/heightfield/rasterize-inl.hpp"
#include "walk/erode/dilation-inl.hpp"
#include "walk/erode/footprint-inl.hpp"
#include "walk/erode/contacts-inl.hpp"
#include "walk/erode/ledges-inl.hpp"
#include "walk/erode/rising_ground-inl.hpp"
#include "walk/erode/slices-inl.hpp"
#include "walk/erode/walls-inl.hpp"
#include "walk/detail/fit_error-inl.hpp"
}  // namespace navbake::walk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
// clang-format on

#if HWY_ONCE
namespace navbake::walk {

std::vector<SimdTarget> supported_simd_targets() {
    std::vector<SimdTarget> targets;
#if HWY_TARGETS & HWY_AVX2
    __builtin_cpu_init();
    const bool has_avx2 =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    if (has_avx2 && std::getenv("NAVBAKE_PORTABLE") == nullptr) targets.push_back(SimdTarget::avx2);
    if (__builtin_cpu_supports("sse4.2")) targets.push_back(SimdTarget::sse4);
#endif
    if ((HWY_TARGETS & HWY_NEON) != 0) targets.push_back(SimdTarget::neon);
    targets.push_back(SimdTarget::fallback);
    return targets;
}

SimdTarget simd_target = supported_simd_targets().front();

// HWY_DYNAMIC_DISPATCH would need the shared library, whose version 1.0.3 spends 6 ms on a timer whenever it loads.
#define DISPATCH(name)                                                                                    \
    std::array<decltype(&(name)), 4>{HWY_CHOOSE_AVX2(name), HWY_CHOOSE_SSE4(name), HWY_CHOOSE_NEON(name), \
                                     HWY_CHOOSE_FALLBACK(name)}[int(simd_target)]

bool is_covered(const Heightfield& field, double growth) { return DISPATCH(is_covered)(field, growth); }
void rasterize(Heightfield& field, const GridSettings& grid) { DISPATCH(rasterize)(field, grid); }
void erode_ledges(Heightfield& field, const Discs& discs, const GridSettings& grid) {
    DISPATCH(erode_ledges)(field, discs, grid);
}
void erode_walls(Heightfield& field, const Discs& discs, const GridSettings& grid) {
    DISPATCH(erode_walls)(field, discs, grid);
}
FitError fit_error(const HeightPatch& patch, const Triangle& triangle) { return DISPATCH(fit_error)(patch, triangle); }

}  // namespace navbake::walk
#endif
