# A project that takes navbake in as a game does. tools/portable.sh builds it for each machine.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

cmake_path(SET navbake NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
include(FetchContent)
FetchContent_Declare(navbake SOURCE_DIR ${navbake})
FetchContent_MakeAvailable(navbake)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(transcript transcript.cpp)
target_include_directories(transcript PRIVATE ${navbake}/tests)
# Its own arithmetic makes the questions.
target_compile_options(transcript PRIVATE -ffp-contract=off)
target_link_libraries(transcript PRIVATE navbake::agents)

add_executable(game_c ${navbake}/tests/compat/format1/programs/game.c)
target_link_libraries(game_c PRIVATE navbake::runtime)

# Every header that is installed follows <windows.h>, and leaves its macros as they were.
file(GLOB_RECURSE headers RELATIVE ${navbake}/src ${navbake}/src/geometry/*.hpp ${navbake}/src/format/*.hpp
    ${navbake}/src/runtime/*.hpp ${navbake}/src/agents/corridor/*.hpp)
list(FILTER headers EXCLUDE REGEX overlay/)
list(APPEND headers world/world.hpp agents/formation.hpp agents/navbake_agents.h)
list(TRANSFORM headers REPLACE ".+" "#include <\\0>")
list(JOIN headers "\n" includes)
file(CONFIGURE OUTPUT installed_headers.hpp CONTENT "${includes}\n")
add_executable(after_windows_h after_windows_h.cpp)
target_include_directories(after_windows_h PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(after_windows_h PRIVATE navbake::agents)

if(LIBRARY_HEADERS)
    include(suites.cmake)
endif()
