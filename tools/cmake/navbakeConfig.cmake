# Gives the program navbake::navbake, the library navbake::runtime and the function navbake_add_assets().
include("${CMAKE_CURRENT_LIST_DIR}/navbakeTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/navbake_add_assets.cmake")
