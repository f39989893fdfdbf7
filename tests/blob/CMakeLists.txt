navbake_test(blob navbake_runtime navbake_blob)
