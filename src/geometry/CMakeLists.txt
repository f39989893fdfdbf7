navbake_library(geometry FOR_GAMES)
