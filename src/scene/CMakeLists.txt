find_package(assimp CONFIG REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(FastFloat CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

navbake_library(scene
    PUBLIC navbake::support
    PRIVATE assimp::assimp draco::draco FastFloat::fast_float meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
