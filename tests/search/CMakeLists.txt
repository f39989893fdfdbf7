navbake_test(search navbake::world navbake::blob)
target_sources(test_search PRIVATE ../runtime/allocations.cpp)
