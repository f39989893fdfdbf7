navbake_library(annotate PUBLIC navbake_blob PRIVATE navbake_runtime navbake_voxel navbake_walk)
target_compile_options(navbake_annotate PRIVATE ${most_speed})
