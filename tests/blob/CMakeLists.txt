navbake_test(blob navbake::runtime navbake::blob)
