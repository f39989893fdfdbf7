find_package(Threads REQUIRED)
navbake_test(runtime navbake::runtime navbake::blob navbake::graph Threads::Threads)
