navbake_test(graph navbake_graph navbake_walk)
target_sources(test_graph PRIVATE ../runtime/worlds.cpp)
target_include_directories(test_graph PRIVATE ${PROJECT_SOURCE_DIR}/tools)
