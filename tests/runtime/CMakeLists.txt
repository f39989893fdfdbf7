find_package(Threads REQUIRED)
navbake_test(runtime navbake_runtime navbake_blob navbake_graph Threads::Threads)
