navbake_test(fly navbake::fly)
