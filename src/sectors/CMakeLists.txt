navbake_library(sectors PUBLIC navbake_blob PRIVATE navbake_voxel)
