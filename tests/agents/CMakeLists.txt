find_package(Threads REQUIRED)
navbake_test(agents navbake_agents navbake_pipeline navbake_walk Threads::Threads)
target_sources(test_agents PRIVATE ../runtime/allocations.cpp ../world/flight_kit.cpp ../world/ground_kit.cpp)
