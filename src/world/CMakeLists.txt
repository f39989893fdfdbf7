navbake_library(world PUBLIC navbake::runtime PRIVATE navbake::voxel navbake::walk)
