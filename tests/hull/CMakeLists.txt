navbake_test(hull navbake_hull navbake_voxel)
