navbake_test(fly navbake_fly)
