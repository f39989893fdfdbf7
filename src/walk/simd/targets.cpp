// Highway compiles this file once for each target, and with it the stages that use vectors.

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

HWY_BEFORE_NAMESPACE();
namespace navbake::walk::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
constexpr bool kIsX86 = (HWY_TARGET & (HWY_AVX2 | HWY_SSE4)) != 0;
#include "walk/simd/kernels-inl.hpp"
}  // namespace navbake::walk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navbake::walk {

std::vector<SimdTarget> supported_simd_targets() {
    std::vector<SimdTarget> targets;
#if (HWY_TARGETS & HWY_AVX2) && defined(__GNUC__)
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

#include "walk/simd/entries-inl.hpp"

}  // namespace navbake::walk
#endif
