navbake_library(voxel PUBLIC navbake::support)
