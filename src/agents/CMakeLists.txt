navbake_library(agents FOR_GAMES PUBLIC navbake_world)
target_compile_options(navbake_agents PRIVATE ${most_speed})
