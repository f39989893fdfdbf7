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

include(after_windows_h.cmake)

if(LIBRARY_HEADERS)
    include(suites.cmake)
endif()
