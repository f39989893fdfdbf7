# Gives the program navbake::navbake, the libraries navbake::runtime and navbake::world, and the function navbake_add_assets().
include("${CMAKE_CURRENT_LIST_DIR}/navbakeTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/navbake_add_assets.cmake")
