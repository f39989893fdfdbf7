# Benchmarks beside their peers. tools/bench.sh builds and runs them.

find_package(octomap CONFIG REQUIRED)
add_executable(bench_flight flight.cpp grid_search.cpp octomap_peer.cpp)
target_link_libraries(bench_flight PRIVATE navbake::pipeline octomap octomath)

find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)

add_executable(bench_ground ground.cpp recast_peer.cpp ${PROJECT_SOURCE_DIR}/tests/walk/audit.cpp)
target_include_directories(bench_ground PRIVATE ${PROJECT_SOURCE_DIR}/tests/walk)
target_include_directories(bench_ground SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
target_link_libraries(bench_ground PRIVATE
    navbake::blob navbake::scene navbake::voxel navbake::walk ${RECAST_LIBRARY} ${DETOUR_LIBRARY})
