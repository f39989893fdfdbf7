navbake_test(voxel navbake::voxel)
