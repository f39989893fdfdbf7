navbake_test(voxel navbake_voxel)
