navbake_library(world PUBLIC navbake::runtime PRIVATE navbake::fly_core navbake::voxel_core navbake::walk_core)
target_compile_options(navbake_world PRIVATE -fno-exceptions)
