find_package(draco CONFIG REQUIRED)
find_package(FastFloat CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

# The stages need only the scene's plain data, and so link no importer.
navbake_headers(scene_data HEADERS scene.hpp PUBLIC navbake::support_core)

navbake_library(scene
    PUBLIC navbake::support
    PRIVATE draco::draco FastFloat::fast_float meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
        pugixml::pugixml ZLIB::ZLIB)
