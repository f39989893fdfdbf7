# A game links the core: the stages and bake_window. The rest is bake_surface, which explains its failures and throws.
set(baker_only cached_steps.cpp surface.cpp links/islands.cpp regions/preview.cpp)
navbake_library(walk_core FOR_GAMES EXCEPT ${baker_only} simd/
    PUBLIC navbake_blob_data navbake_scene_data PRIVATE navbake_voxel_core)
if(has_baker)
    navbake_library(walk SOURCES ${baker_only} PUBLIC navbake_blob navbake_walk_core PRIVATE navbake_voxel)
endif()
if(NOT NAVBAKE_SANITIZE)
    target_compile_options(navbake_walk_core PRIVATE ${most_speed})
endif()

# Highway's headers are compiled in, and its library is not linked. A cross build takes them only if it is told where.
if(NAVBAKE_HIGHWAY AND NOT CMAKE_CROSSCOMPILING)
    find_path(HWY_INCLUDE_DIR hwy/highway.h)
endif()
if(NAVBAKE_HIGHWAY AND HWY_INCLUDE_DIR)
    target_include_directories(navbake_walk_core SYSTEM PRIVATE ${HWY_INCLUDE_DIR})
    set(kernels simd/targets.cpp)
else()
    set(kernels simd/without_highway.cpp)
endif()
target_sources(navbake_walk_core PRIVATE ${kernels})
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
