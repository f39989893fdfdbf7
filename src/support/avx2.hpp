#pragma once
// Compiles a piece of work twice, and chooses at run time. Neither version fuses or reorders arithmetic, so that both
// give the same bits.

namespace navbake {

/// Whether the processor has AVX2 and its companions. Setting NAVBAKE_PORTABLE in the environment makes it false.
extern const bool kUseAvx2;

#if defined(__x86_64__)
template <class Work>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] auto call_with_avx2(Work& work) {
    return work();
}
#else
template <class Work>
auto call_with_avx2(Work& work) {
    return work();
}
#endif

/// Calls `work`. All that it calls in the same source file, or in headers, uses AVX2 where there is any.
template <class Work>
auto vectorized(Work&& work) {
    return kUseAvx2 ? call_with_avx2(work) : work();
}

}  // namespace navbake
