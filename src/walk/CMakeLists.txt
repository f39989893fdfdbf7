find_path(HWY_INCLUDE_DIR hwy/highway.h REQUIRED)

# A game links the core: the stages and bake_window. The rest is bake_surface, which explains its failures and throws.
set(baker_only cached_steps.cpp surface.cpp links/islands.cpp regions/preview.cpp)
navbake_library(walk_core EXCEPT ${baker_only} PUBLIC navbake::blob_data navbake::scene_data PRIVATE navbake::voxel_core)
navbake_library(walk SOURCES ${baker_only} PUBLIC navbake::blob navbake::walk_core PRIVATE navbake::voxel)

# Highway's headers are compiled in, and its library is not linked.
target_include_directories(navbake_walk_core SYSTEM PRIVATE ${HWY_INCLUDE_DIR})
set_source_files_properties(simd/targets.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(navbake_walk_core PRIVATE -fno-exceptions)
if(NOT NAVBAKE_SANITIZE)
    # The loops over blocks gain from the inlining and the unrolling.
    target_compile_options(navbake_walk_core PRIVATE $<$<CONFIG:Release>:-O3>)
endif()
