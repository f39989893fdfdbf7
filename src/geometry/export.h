/* NAVBAKE_API marks what the shared library exports. Its CMake target defines NAVBAKE_SHARED for those who link it. */
#ifndef NAVBAKE_EXPORT_H
#define NAVBAKE_EXPORT_H

#if defined(_WIN32) && defined(NAVBAKE_EXPORTS)
#define NAVBAKE_API __declspec(dllexport)
#elif defined(_WIN32) && defined(NAVBAKE_SHARED)
#define NAVBAKE_API __declspec(dllimport)
#elif defined(NAVBAKE_EXPORTS) || defined(NAVBAKE_SHARED)
#define NAVBAKE_API __attribute__((visibility("default")))
#else
#define NAVBAKE_API
#endif

#endif
