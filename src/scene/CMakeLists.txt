find_package(assimp CONFIG REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(FastFloat CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

# The stages need only the scene's plain data, and so link no importer.
add_library(navbake_scene_data INTERFACE)
add_library(navbake::scene_data ALIAS navbake_scene_data)
navbake_expose(navbake_scene_data INTERFACE scene/scene.hpp)

navbake_library(scene
    PUBLIC navbake::support
    PRIVATE assimp::assimp draco::draco FastFloat::fast_float meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
