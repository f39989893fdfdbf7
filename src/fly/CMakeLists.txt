# A game links the core, with which a world carves cells. The rest runs a whole bake, and throws.
set(baker_only areas.cpp authored_links.cpp flood.cpp plan.cpp subdivide.cpp volume.cpp)
navbake_library(fly_core EXCEPT ${baker_only} PUBLIC navbake::blob_data navbake::scene_data navbake::voxel_core)
navbake_library(fly SOURCES ${baker_only} PUBLIC navbake::blob navbake::fly_core navbake::voxel)
target_compile_options(navbake_fly_core PRIVATE -fno-exceptions)
