navbake_library(graph PUBLIC navbake::blob navbake::runtime)
