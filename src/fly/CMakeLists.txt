navbake_library(fly PUBLIC navbake::voxel)
