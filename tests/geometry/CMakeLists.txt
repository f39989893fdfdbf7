navbake_test(geometry navbake::geometry)
