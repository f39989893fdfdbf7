# The viewer's WebAssembly module: the runtime, and what explains a missing path. ../page.cmake builds it, and names the
# folders FMT and JSON of those libraries' headers.
cmake_minimum_required(VERSION 3.21)
project(navbake_viewer LANGUAGES CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../../..)
add_subdirectory(${root} navbake EXCLUDE_FROM_ALL)
include(${root}/bindings/js/wasm/module.cmake)
navbake_wasm_module(viewer navbake::runtime blob query overlay)

set(src ${root}/src)
file(GLOB explain CONFIGURE_DEPENDS ${src}/inspect/explain/*.cpp)
file(GLOB barriers CONFIGURE_DEPENDS ${src}/annotate/barriers/*.cpp)
list(APPEND explain ${src}/inspect/reachability.cpp ${src}/inspect/regions.cpp ${src}/inspect/source.cpp)
list(APPEND barriers ${src}/annotate/barriers.cpp ${src}/annotate/squares.cpp ${src}/annotate/surface_index.cpp)
set(rest ${src}/blob/read.cpp ${src}/support/error.cpp ${src}/support/json.cpp ${src}/support/parallel.cpp)
foreach(group IN ITEMS explain barriers rest)
    target_sources(viewer PRIVATE ${${group}})
    set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()
target_sources(viewer PRIVATE explain.cpp)
set_target_properties(viewer PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

# The folders above those two hold the host's C library as well.
file(COPY ${FMT} ${JSON} DESTINATION libraries)
target_include_directories(viewer SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/libraries)
target_compile_definitions(viewer PRIVATE FMT_HEADER_ONLY "FMT_STATIC_THOUSANDS_SEPARATOR=0" JSON_NO_IO JSON_HAS_FILESYSTEM=0)
target_compile_options(viewer PRIVATE -Oz -ffp-contract=off)
target_link_options(viewer PRIVATE LINKER:--export=navbake_explain)
# The usual snprintf refuses a long double with a message, for which the module would import WASI's file calls.
target_link_libraries(viewer PRIVATE c-printscan-long-double)
