navbake_library(sectors PUBLIC navbake::blob PRIVATE navbake::voxel)
