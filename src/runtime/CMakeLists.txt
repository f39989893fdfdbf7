navbake_library(runtime FOR_GAMES PUBLIC navbake_format)
target_compile_options(navbake_runtime PRIVATE ${most_speed})
# It includes the system's headers, whose macros must not reach other files.
set_source_files_properties(mapped_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# A Makefile from format 1 names only libnavbake_runtime.a and libnavbake_geometry.a.
target_sources(navbake_runtime PRIVATE $<TARGET_OBJECTS:navbake_format>)
include(${PROJECT_SOURCE_DIR}/tools/cmake/released_headers.cmake)
