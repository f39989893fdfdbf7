navbake_library(inspect PUBLIC navbake::blob navbake::runtime navbake::pipeline navbake::support)
