# `cmake --build --preset release --target samples` rewrites the meshes in data/.
add_library(sample_meshes STATIC EXCLUDE_FROM_ALL level.cpp modules.cpp shapes.cpp station.cpp)
target_include_directories(sample_meshes PUBLIC ..)
target_link_libraries(sample_meshes PUBLIC navbake_support)

add_executable(write_samples main.cpp)
target_link_libraries(write_samples PRIVATE sample_meshes)
add_custom_target(samples COMMAND write_samples ${PROJECT_SOURCE_DIR}/data VERBATIM)
