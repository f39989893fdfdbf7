# A game links the core. The rest sizes a bake's grid, and throws.
navbake_library(voxel_core FOR_GAMES EXCEPT covering.cpp PUBLIC navbake_support_core)
if(has_baker)
    navbake_library(voxel SOURCES covering.cpp PUBLIC navbake_support navbake_voxel_core)
endif()
