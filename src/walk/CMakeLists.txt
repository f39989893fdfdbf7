navbake_library(walk PUBLIC navbake::blob navbake::scene_data PRIVATE navbake::voxel)
# The loops over blocks gain from the inlining and the vector code.
target_compile_options(navbake_walk PRIVATE $<$<CONFIG:Release>:-O3>)
# Functions that pass vectors are always inlined, so their calling convention cannot matter.
target_compile_options(navbake_walk PRIVATE -Wno-psabi)
