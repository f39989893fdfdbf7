navbake_test(graph navbake::graph navbake::walk)
target_sources(test_graph PRIVATE ../runtime/worlds.cpp)
target_include_directories(test_graph PRIVATE ${PROJECT_SOURCE_DIR}/tools)
