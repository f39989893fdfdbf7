# A game links the core, with which a world carves cells. The rest runs a whole bake, and throws.
set(baker_only areas.cpp authored_links.cpp flood.cpp plan.cpp subdivide.cpp volume.cpp)
navbake_library(fly_core FOR_GAMES EXCEPT ${baker_only} PUBLIC navbake_blob_data navbake_scene_data navbake_voxel_core)
if(has_baker)
    navbake_library(fly SOURCES ${baker_only} PUBLIC navbake_blob navbake_fly_core navbake_voxel)
endif()
