# CGAL is slow to compile and ten times slower to run unoptimized, so its files are built one way in every preset.
navbake_library(hull PUBLIC navbake_scene_data navbake_support PRIVATE navbake_voxel CGAL::CGAL)
set_source_files_properties(boolean.cpp wrap.cpp PROPERTIES COMPILE_OPTIONS "-O2;-g0;-w;-fno-sanitize=all")
