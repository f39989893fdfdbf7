# The two modules of the npm package. build.sh configures this with tools/cmake/toolchains/wasi.cmake.
cmake_minimum_required(VERSION 3.21)
project(navbake_js LANGUAGES CXX)

add_compile_options(-flto -Oz)
add_link_options(-flto)
add_subdirectory(../.. navbake)
# A path spends its time in these two.
foreach(folder IN ITEMS format runtime)
    target_compile_options(navbake_${folder} PRIVATE -O2)
endforeach()

include(wasm/module.cmake)
navbake_wasm_module(queries navbake::runtime blob query)
navbake_wasm_module(live navbake::agents blob query overlay world crowd formation)
