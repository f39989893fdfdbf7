cmake_minimum_required(VERSION 3.21)
project(navbake VERSION 0.1.0 DESCRIPTION "Baker of navigation data for games" LANGUAGES C CXX)

option(NAVBAKE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(NAVBAKE_UNITY "Compile the sources of a folder in groups" ON)
set(NAVBAKE_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")
set(NAVBAKE_UNSANITIZED hull CACHE STRING "Folders of src/ that are built without the sanitizers")

include(tools/cmake/build_rules.cmake)

find_package(fmt CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

add_subdirectory(src)
include(tools/cmake/navbake_add_assets.cmake)
include(tools/cmake/install.cmake)

if(NAVBAKE_TESTS)
    add_subdirectory(tools/fuzz)
    add_subdirectory(tools/samples)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(tools/bench)
endif()
