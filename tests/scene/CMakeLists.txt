# The encoders make the compressed files that the tests read back.
find_package(draco CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

navbake_test(scene navbake_scene draco::draco meshoptimizer::meshoptimizer ZLIB::ZLIB)
