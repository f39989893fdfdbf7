find_package(hwy CONFIG REQUIRED)
navbake_library(walk PUBLIC navbake::blob navbake::scene_data PRIVATE navbake::voxel hwy::hwy)
# The loops over blocks gain from the inlining and the unrolling.
target_compile_options(navbake_walk PRIVATE $<$<CONFIG:Release>:-O3>)
