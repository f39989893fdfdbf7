navbake_library(runtime PUBLIC navbake::format)
target_compile_options(navbake_runtime PRIVATE -fno-exceptions $<$<CONFIG:Release>:-O3>)
# A Makefile from format 1 names only libnavbake_runtime.a and libnavbake_geometry.a.
target_sources(navbake_runtime PRIVATE $<TARGET_OBJECTS:navbake_format>)
include(${PROJECT_SOURCE_DIR}/tools/cmake/released_headers.cmake)
