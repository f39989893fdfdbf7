#ifdef _WIN32
#include <windows.h>
#endif

// GCC's standard library removes the macros, and Microsoft's bears them, so the standard headers come first.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <functional>
#include <memory>
#include <memory_resource>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

// As Microsoft's headers define them.
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define small char

#include "installed_headers.hpp"

int main() { return max(0, min(0, 1)) + int(navbake::world::Obstacle::box({{}, {1, 1, 1}}).points.empty()); }
