navbake_test(world navbake::world navbake::merge navbake::pipeline navbake::walk)
target_sources(test_world PRIVATE ../walk/audit.cpp)
