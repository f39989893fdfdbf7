# A game links the core. The rest sizes a bake's grid, and throws.
navbake_library(voxel_core EXCEPT covering.cpp PUBLIC navbake::support_core)
navbake_library(voxel SOURCES covering.cpp PUBLIC navbake::support navbake::voxel_core)
target_compile_options(navbake_voxel_core PRIVATE -fno-exceptions)
