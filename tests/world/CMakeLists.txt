navbake_test(world navbake_world navbake_merge navbake_pipeline navbake_walk)
target_sources(test_world PRIVATE ../walk/audit.cpp)
