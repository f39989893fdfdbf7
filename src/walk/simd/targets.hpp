#pragma once

#include <vector>

namespace navbake::walk {

/// The instruction sets that the inner loops are compiled for. All give the same bits.
enum class SimdTarget { avx2, sse4, neon, fallback };

/// Those that this processor runs, the fastest first. NAVBAKE_PORTABLE in the environment leaves AVX2 out.
[[nodiscard]] std::vector<SimdTarget> supported_simd_targets();

/// Starts as the fastest. Change it only between bakes.
extern SimdTarget simd_target;

}  // namespace navbake::walk
