navbake_test(blob navbake::blob)
