#include "support/avx2.hpp"

#include <cstdlib>

namespace navbake {
namespace {

bool has_avx2() noexcept {
#if defined(__x86_64__)
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

}  // namespace

const bool kUseAvx2 = has_avx2() && std::getenv("NAVBAKE_PORTABLE") == nullptr;

}  // namespace navbake
