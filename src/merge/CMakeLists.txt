find_path(NANOFLANN_INCLUDE_DIR nanoflann.hpp REQUIRED)

# Neither the importers nor CGAL, so that a game can link it.
navbake_library(merge PUBLIC navbake::blob PRIVATE navbake::annotate navbake::fly navbake::walk navbake::world)
target_include_directories(navbake_merge SYSTEM PRIVATE ${NANOFLANN_INCLUDE_DIR})
