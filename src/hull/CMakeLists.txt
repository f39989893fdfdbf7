set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE TRUE)
set(CGAL_DATA_DIR unused)
find_package(CGAL CONFIG REQUIRED)

# CGAL is slow to compile and ten times slower to run unoptimized, so its files are built one way in every preset.
navbake_library(hull PUBLIC navbake::scene_data navbake::support PRIVATE navbake::voxel CGAL::CGAL)
set_source_files_properties(boolean.cpp wrap.cpp PROPERTIES COMPILE_OPTIONS "-O2;-g0;-w;-fno-sanitize=all")
