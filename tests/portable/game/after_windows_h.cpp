#ifdef _WIN32
#include <windows.h>
#endif

// Other standard libraries bear the macros below. GCC's does not, so all of it comes first.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#endif

// As Microsoft's headers define them.
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define small char

#include "installed_headers.hpp"

int main() { return max(0, min(0, 1)) + int(navbake::world::Obstacle::box({{}, {1, 1, 1}}).points.empty()); }
