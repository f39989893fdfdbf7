# A project of its own, which finds an installed navbake: cmake -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.21)
# The runtime is written in C++, so even a game in C links with the C++ compiler.
project(game LANGUAGES C CXX)

find_package(navbake CONFIG REQUIRED)
add_executable(game game.c)
target_link_libraries(game PRIVATE navbake::runtime)
