# A game links the core, with which a world carves cells.
set(core boxes.cpp lattice_volumes.cpp link_ends.cpp)
navbake_library(fly_core SOURCES ${core} PUBLIC navbake::blob_data navbake::voxel_core)
navbake_library(fly EXCEPT ${core} PUBLIC navbake::blob navbake::fly_core navbake::scene_data navbake::voxel)
target_compile_options(navbake_fly_core PRIVATE -fno-exceptions)
