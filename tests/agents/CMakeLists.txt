find_package(Threads REQUIRED)
navbake_test(agents navbake::agents navbake::pipeline navbake::walk Threads::Threads)
target_sources(test_agents PRIVATE ../runtime/allocations.cpp ../world/flight_kit.cpp ../world/ground_kit.cpp)
