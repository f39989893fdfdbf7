navbake_library(format FOR_GAMES PUBLIC navbake_geometry)
target_compile_options(navbake_format PRIVATE ${most_speed})
