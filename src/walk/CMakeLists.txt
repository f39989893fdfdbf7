navbake_library(walk PUBLIC navbake::support PRIVATE navbake::voxel)
