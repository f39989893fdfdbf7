navbake_test(inspect navbake::inspect)
