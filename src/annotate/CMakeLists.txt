navbake_library(annotate PUBLIC navbake::blob PRIVATE navbake::runtime navbake::voxel navbake::walk)
