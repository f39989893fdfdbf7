cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

find_package(navbake 0.1 CONFIG REQUIRED)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Werror)
add_executable(game_c game.c)
target_link_libraries(game_c PRIVATE navbake::runtime)
add_executable(game_cpp game.cpp names.cpp)
target_link_libraries(game_cpp PRIVATE navbake::runtime navbake::geometry)
