# The stages need only the scene's plain data, and so link no importer.
navbake_headers(scene_data HEADERS scene.hpp PUBLIC navbake_support_core)

if(has_baker)
    navbake_library(scene
        PUBLIC navbake_support
        PRIVATE draco::draco FastFloat::fast_float meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
            pugixml::pugixml ZLIB::ZLIB)
endif()
