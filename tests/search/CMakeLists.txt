navbake_test(search navbake_world navbake_blob)
target_sources(test_search PRIVATE ../runtime/allocations.cpp)
