find_package(assimp CONFIG REQUIRED)
find_package(FastFloat CONFIG REQUIRED)

navbake_library(scene PUBLIC navbake::support PRIVATE assimp::assimp FastFloat::fast_float)
