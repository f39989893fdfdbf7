navbake_test(pipeline navbake::inspect navbake::pipeline navbake::runtime)
