# Benchmarks beside their peers. tools/bench.sh builds and runs them.

find_package(octomap CONFIG REQUIRED)
add_executable(bench_flight flight.cpp grid_search.cpp octomap_peer.cpp)
target_link_libraries(bench_flight PRIVATE navbake::pipeline octomap octomath)
