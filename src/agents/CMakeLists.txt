navbake_library(agents PUBLIC navbake::world)
target_compile_options(navbake_agents PRIVATE -fno-exceptions $<$<CONFIG:Release>:-O3>)
