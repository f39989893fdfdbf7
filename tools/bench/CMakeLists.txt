# Benchmarks beside their peers. tools/bench.sh builds and runs them.

find_package(octomap CONFIG REQUIRED)
add_executable(bench_flight flight.cpp grid_search.cpp octomap_peer.cpp)
target_link_libraries(bench_flight PRIVATE navbake_pipeline navbake_runtime octomap octomath)

find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)

add_library(bench_ground_kit STATIC recast_peer.cpp recast_tiles.cpp ${PROJECT_SOURCE_DIR}/tests/walk/audit.cpp)
target_include_directories(bench_ground_kit PUBLIC ${PROJECT_SOURCE_DIR}/tests/walk)
target_include_directories(bench_ground_kit SYSTEM PUBLIC ${RECAST_INCLUDE_DIR})
target_link_libraries(bench_ground_kit PUBLIC
    navbake_annotate navbake_runtime navbake_scene navbake_voxel navbake_walk ${RECAST_LIBRARY} ${DETOUR_LIBRARY})

add_executable(bench_ground ground.cpp)
target_link_libraries(bench_ground PRIVATE bench_ground_kit)

add_executable(bench_speed speed.cpp)
target_link_libraries(bench_speed PRIVATE bench_ground_kit)

add_executable(bench_runtime runtime.cpp)
target_link_libraries(bench_runtime PRIVATE bench_ground_kit navbake_annotate navbake_graph)

find_library(TILE_CACHE_LIBRARY DetourTileCache REQUIRED)
add_executable(bench_world_ground world_ground.cpp tile_cache_peer.cpp ${PROJECT_SOURCE_DIR}/tests/world/ground_kit.cpp)
target_link_libraries(bench_world_ground PRIVATE
    bench_ground_kit navbake_pipeline navbake_world test_folders ${TILE_CACHE_LIBRARY})

add_executable(bench_rebake rebake.cpp)
target_link_libraries(bench_rebake PRIVATE navbake_pipeline test_folders)

add_executable(bench_merge merge.cpp)
target_link_libraries(bench_merge PRIVATE navbake_pipeline navbake_runtime test_folders)

add_executable(bench_world_flight world_flight.cpp)
target_link_libraries(bench_world_flight PRIVATE navbake_pipeline navbake_world test_folders)

set(towns ${PROJECT_SOURCE_DIR}/tests/search)
add_executable(bench_search search.cpp ${towns}/towns.cpp ${towns}/live_towns.cpp)
target_include_directories(bench_search PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_search PRIVATE navbake_world navbake_blob)

add_executable(bench_sectors sectors.cpp)
target_include_directories(bench_sectors PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_sectors PRIVATE navbake_pipeline navbake_world)

find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)
add_executable(bench_crowds crowds.cpp crowd_peer.cpp ${PROJECT_SOURCE_DIR}/tests/agents/scenes.cpp)
target_include_directories(bench_crowds PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_crowds PRIVATE bench_ground_kit navbake_agents navbake_pipeline ${DETOUR_CROWD_LIBRARY})
