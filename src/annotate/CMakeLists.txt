navbake_library(annotate PUBLIC navbake::blob PRIVATE navbake::runtime navbake::voxel navbake::walk)
target_compile_options(navbake_annotate PRIVATE $<$<CONFIG:Release>:-O3>)
