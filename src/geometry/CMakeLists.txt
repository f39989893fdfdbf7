navbake_library(geometry)
