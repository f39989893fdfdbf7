navbake_test(hull navbake::hull navbake::voxel)
