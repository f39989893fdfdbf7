navbake_library(fly PUBLIC navbake::blob navbake::scene_data navbake::voxel)
