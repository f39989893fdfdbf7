// The stages that use vectors. Each may use those before it. They are included within a target's namespace, so they
// have no guards and no includes of their own.

// clang-format off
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
// clang-format on
