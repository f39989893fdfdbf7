// Takes the place of targets.cpp where Highway is not installed.

#include <numbers>

#include "walk/detail/height_patch.hpp"
#include "walk/erode/erode.hpp"
#include "walk/simd/one_lane.hpp"

#define HWY_INLINE inline
#define HWY_FLATTEN
#define HWY_NOINLINE
#define DISPATCH(name) scalar::name

namespace navbake::walk {
namespace scalar {
namespace hn = one_lane;
using hn::And, hn::AndNot;
constexpr bool kIsX86 = false;
#include "walk/simd/kernels-inl.hpp"
}  // namespace scalar

#include "walk/simd/entries-inl.hpp"

}  // namespace navbake::walk
