navbake_test(support)
